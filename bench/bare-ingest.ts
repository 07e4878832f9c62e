// What ingest is held against: parse a CSV and insert its rows into one table with no index.
import { readFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { parse } from "csv-parse/sync";

const [csv = "", database] = process.argv.slice(2);
const [header = [], ...rows] = parse(readFileSync(csv));
const sqlite = new Sqlite(database);
sqlite.exec(`CREATE TABLE bare (${header.join()})`);
const insert = sqlite.prepare(`INSERT INTO bare VALUES (${header.map(() => "?").join()})`);
sqlite.transaction(() => {
  for (const row of rows) insert.run(row);
})();
