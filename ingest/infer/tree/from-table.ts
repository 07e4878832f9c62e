import { placeIn, type TableBlock, type Cell as TableCell, type TableRow } from "../../decode/block";
import { amountIn, plainText } from "../names/amount";
import { numberHint } from "../names/hint";
import { looksLikeEngine, looksLikeModel } from "../names/label";
import { cachedByText, nameOf } from "../names/words";
import { stepOf } from "../names/workload";
import { TEXT_NAMES } from "../vocabulary/conditions";
import { COMPARISON_COLUMN, PAIR_HEADER, REMARK_COLUMN, UNIT_COLUMN } from "../vocabulary/structure";
import { figuresUnderKeys } from "./keyed-columns";
import { isVocabulary, namesFigure, namesSpeed } from "./keys";
import { type LongColumns, longColumnsOf } from "./long-form";
import { addCells, type Cell, splitCell } from "./records";
import { type Entry, spread, type Tree } from "./tree";

/** A table with what its surroundings add to its columns' names. */
export interface PlacedTable {
  block: TableBlock;
  parent: Entry;
  /** Words of the title that say what was measured, such as "prefill tps". */
  topic: string;
  /** Keeps a column apart from one of the same name in a table of another layout. */
  suffix: string;
}

function textOf(cell: TableCell | undefined): string {
  return plainText(String(cell ?? "").slice(0, 200));
}

/** A flattened record names its columns by their paths, as in `config.batch_size`. */
const stepsOf = cachedByText((name): string[] => {
  const isPath = /^[a-z_][\w-]*(\.[a-z_][^.]*)+$/i.test(name) && !looksLikeEngine(name) && !looksLikeModel(name);
  return isPath ? name.split(".") : [name];
});

function cellOf(table: PlacedTable, row: TableRow, column: number, name: string, key = name): Cell {
  const { block, topic, suffix } = table;
  const at = placeIn(block, `line ${row.line}, column ${column + 1}`);
  const place = {
    pattern: stepOf(name) + suffix,
    keys: topic ? [topic, ...stepsOf(name)] : stepsOf(name),
    key,
    at,
    decimal: block.decimal,
  };
  return { place, value: row.cells[column] ?? null };
}

function cellsOf(table: PlacedTable, row: TableRow, column: number, name: string): Cell[] {
  return splitCell(name, row.cells[column] ?? null).map(([part, value]) => ({
    ...cellOf(table, row, column, part, name),
    value,
  }));
}

function addKey(tree: Tree, table: PlacedTable, parent: Entry, key: string, at: string, corner: string): Entry {
  const entry = tree.addEntry(parent, at, "item");
  tree.addLeaf(entry, { pattern: `{column}${table.suffix}`, keys: [corner], key: "column", at, kind: "key" }, key);
  return entry;
}

function isNumeric(block: TableBlock, column: number): boolean {
  return spread(block.rows, 20).some(({ cells }) => amountIn(textOf(cells[column]), block.decimal) !== null);
}

function addWide(tree: Tree, table: PlacedTable, header: string[]): void {
  const { block } = table;
  const numeric = header.map((name, column) => (column > 0 && isNumeric(block, column) ? name : null));
  const keyed = figuresUnderKeys(numeric, table.topic);
  for (const row of block.rows) {
    const entry = tree.addEntry(table.parent, placeIn(block, `line ${row.line}`), "item");
    addCells(
      tree,
      entry,
      header.flatMap((name, column) => (keyed[column] === null ? cellsOf(table, row, column, name) : [])),
    );
    keyed.forEach((figure, column) => {
      if (figure === null) return;
      const name = header[column] ?? "";
      const cell = cellOf(table, row, column, `* ${namesFigure(figure) ? figure : ""}`.trim(), name);
      const key = namesFigure(figure) ? name.replace(figure, "").trim() : name;
      addCells(tree, addKey(tree, table, entry, key, cell.place.at, table.topic), [cell]);
    });
  }
}

function addLong(tree: Tree, table: PlacedTable, header: string[], long: LongColumns): void {
  const others = header.flatMap((_, column) =>
    column === long.name || column === long.unit || long.values.includes(column) ? [] : [column],
  );
  const describing = others.filter((column) => REMARK_COLUMN.test(nameOf(header[column] ?? "")));
  const conditions = others.filter((column) => !describing.includes(column));
  const open = new Map<string, { entry: Entry; names: Set<string> }>();
  for (const row of table.block.rows) {
    const name = `${textOf(row.cells[long.name])} ${textOf(row.cells[long.unit])}`.trim();
    const id = JSON.stringify(conditions.map((column) => row.cells[column]));
    let record = open.get(id);
    // A metric that comes again under the same conditions begins the next trial.
    if (!record || record.names.has(name)) {
      record = {
        entry: tree.addEntry(table.parent, placeIn(table.block, `line ${row.line}`), "item"),
        names: new Set(),
      };
      open.set(id, record);
      addCells(
        tree,
        record.entry,
        conditions.map((column) => cellOf(table, row, column, header[column] ?? "")),
      );
    }
    record.names.add(name);
    const titled = (column: number): string =>
      long.values.length > 1 || !/value|result/i.test(header[column] ?? "") ? `${name} ${header[column]}` : name;
    addCells(
      tree,
      record.entry,
      long.values.flatMap((column) => cellsOf(table, row, column, titled(column))),
    );
  }
}

/** Each row is a field, and each column after the first a record. */
function addTurned(tree: Tree, table: PlacedTable, header: string[]): void {
  const { block } = table;
  const unit = header.findIndex((name) => UNIT_COLUMN.test(nameOf(name)));
  const title = (row: TableRow): string => `${textOf(row.cells[0])} ${textOf(row.cells[unit])}`.trim();
  header.forEach((name, column) => {
    if (column === 0 || column === unit || COMPARISON_COLUMN.test(nameOf(name))) return;
    const at = placeIn(block, `line ${block.rows[0]?.line ?? 1}, column ${column + 1}`);
    const entry =
      header.length === 2 && isVocabulary(name)
        ? tree.addEntry(table.parent, at, "item")
        : addKey(tree, table, table.parent, name, at, header[0] ?? "");
    addCells(
      tree,
      entry,
      block.rows.flatMap((row) => cellsOf(table, row, column, title(row))),
    );
  });
}

function namesCondition(text: string): boolean {
  return numberHint(text) !== null || TEXT_NAMES.some(([, spelling]) => spelling.test(nameOf(text)));
}

export function addTable(tree: Tree, table: PlacedTable): void {
  const { block } = table;
  const header = block.header.map((name, column) => plainText(name) || (column === 0 ? "" : `column ${column + 1}`));
  const firstCells = spread(block.rows, 40).map((row) => textOf(row.cells[0]));
  const isFieldList = !header.slice(1).some(namesSpeed) && new Set(firstCells).size > firstCells.length / 2;
  const speeds = firstCells.filter(namesSpeed).length;
  const long = longColumnsOf(header);
  const isPairs =
    header.length === 2 &&
    (PAIR_HEADER.test(header.map(nameOf).join(" ")) || firstCells.filter(namesCondition).length >= 2);
  if (isPairs && isFieldList && speeds === 0) {
    addCells(
      tree,
      table.parent,
      block.rows.map((row) => cellOf({ ...table, topic: "", suffix: "" }, row, 1, textOf(row.cells[0]))),
    );
  } else if (long) addLong(tree, table, header, long);
  else if (
    isFieldList &&
    speeds > 0 &&
    speeds + firstCells.filter((cell) => namesFigure(cell) || namesCondition(cell)).length >= firstCells.length / 2
  )
    addTurned(tree, table, header);
  else
    addWide(
      tree,
      table,
      header.map((name) => name || "label"),
    );
}
