import { type Column, getTableColumns, getTableName, inArray, type SQL, sql } from "drizzle-orm";
import type { SQLiteInsertValue, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Db } from "./connection";

/** A query that is built once per connection. Building one costs more than SQLite takes to run it. */
export function prepared<Query>(db: Db, name: string, build: () => Query): Query {
  if (!db.queries.has(name)) db.queries.set(name, build());
  return db.queries.get(name) as Query;
}

/** For rows that come by the thousand. Drizzle would write a placeholder's null into a JSON column as text, so nulls are left out. */
export function insertRow<Table extends SQLiteTable>(db: Db, table: Table, row: Table["$inferInsert"]): void {
  const columns = Object.keys(row).filter((column) => (row as Record<string, unknown>)[column] != null);
  const values = (): SQLiteInsertValue<Table> =>
    Object.fromEntries(columns.map((column) => [column, sql.placeholder(column)])) as SQLiteInsertValue<Table>;
  prepared(db, `insert ${getTableName(table)} ${columns}`, () => db.orm.insert(table).values(values()).prepare()).run(
    row,
  );
}

/** Takes any number of values, where `inArray` fails past SQLite's limit on variables. */
export function isAmong(column: Column, values: Iterable<string | number>): SQL {
  return inArray(column, sql`(SELECT value FROM json_each(${JSON.stringify([...values])}))`);
}

/** The same for a prepared query, whose placeholder is given the values as JSON. */
export function isAmongGiven(column: Column, placeholder: string): SQL {
  return inArray(column, sql`(SELECT value FROM json_each(${sql.placeholder(placeholder)}))`);
}

type NewRow<Table extends SQLiteTable> = Omit<Table["$inferSelect"], "key">;

/**
 * For rows that are needed at once; it returns each one's key. Drizzle writes the statement and encodes the values,
 * but they are bound here: filling its placeholders takes longer than SQLite's insert.
 */
export function inserter<Table extends SQLiteTable>(
  db: Db,
  table: Table,
  onConflict?: "replace",
): (row: NewRow<Table>) => number {
  return prepared(db, `inserter ${getTableName(table)} ${onConflict}`, () => {
    const columns = Object.entries(getTableColumns(table)).filter(([name]) => name !== "key");
    const placeholders = Object.fromEntries(columns.map(([name]) => [name, sql.placeholder(name)]));
    const query = db.orm
      .insert(table)
      .values(placeholders as SQLiteInsertValue<Table>)
      .toSQL().sql;
    const insert = db.sqlite.prepare(onConflict ? query.replace("insert", "insert or replace") : query);
    return (row: Record<string, unknown>) => {
      const values = columns.map(([name, column]) => (row[name] === null ? null : column.mapToDriverValue(row[name])));
      return Number(insert.run(...values).lastInsertRowid);
    };
  });
}
