import { type Column, getTableColumns, getTableName, max, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteInsertValue, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Db } from "../connection";
import { prepared } from "../prepared";

export interface BatchInserter<Table extends SQLiteTable> {
  /** Returns the key that the row will have. */
  add(row: Omit<Table["$inferSelect"], "key">): number;
  /** Nothing may read or write the table until this has been called. */
  flush(): void;
}

/** SQLite inserts so many rows at once in under two thirds of the time. More gain nothing. */
const BATCH_ROWS = 50;

function statementFor(db: Db, table: SQLiteTable, rows: number): { run(...values: unknown[]): unknown } {
  return prepared(db, `insert ${rows} into ${getTableName(table)}`, () => {
    const row = Object.fromEntries(Object.keys(getTableColumns(table)).map((name) => [name, sql.placeholder(name)]));
    const values: SQLiteInsertValue<SQLiteTable>[] = Array(rows).fill(row);
    // To undo one failed statement, SQLite would copy each page that it touches. The transaction is undone anyway.
    return db.sqlite.prepare(db.orm.insert(table).values(values).toSQL().sql.replace("insert", "insert or fail"));
  });
}

function lastKey(db: Db, table: SQLiteTable, key: SQLiteColumn | undefined): number {
  if (!key) return 0;
  const query = prepared(db, `last key of ${getTableName(table)}`, () =>
    db.orm
      .select({ last: max(key) })
      .from(table)
      .prepare(),
  );
  return Number(query.get()?.last ?? 0);
}

/** For rows that come by the million, within a transaction. Drizzle writes the statement and encodes the values. */
export function batchInserter<Table extends SQLiteTable>(db: Db, table: Table): BatchInserter<Table> {
  const columns: Record<string, SQLiteColumn> = getTableColumns(table);
  const names = Object.keys(columns);
  const isEncoded = ({ dataType }: Column): boolean => dataType === "json" || dataType === "boolean";
  const encoded = Object.values(columns).map((column) => (isEncoded(column) ? column : null));
  const [batch, values]: [ReturnType<typeof statementFor>, unknown[]] = [statementFor(db, table, BATCH_ROWS), []];
  let [key, filled] = [lastKey(db, table, columns.key), 0];
  return {
    add(row: Record<string, unknown>) {
      key += 1;
      for (let at = 0; at < names.length; at += 1) {
        const [name, column] = [names[at] as string, encoded[at]];
        const value = name === "key" ? key : row[name];
        values[filled++] = column && value !== null ? column.mapToDriverValue(value) : value;
      }
      if (filled === BATCH_ROWS * names.length) {
        batch.run(...values);
        filled = 0;
      }
      return key;
    },
    flush() {
      const single = statementFor(db, table, 1);
      for (let at = 0; at < filled; at += names.length) single.run(...values.slice(at, at + names.length));
      filled = 0;
    },
  };
}
