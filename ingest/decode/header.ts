import { looksNumeric } from "./numbers";

const LONGEST_NAME = 120;
const MOST_WORDS = 10;
/** Marks of a log line, a sentence, a date or code. */
const NOT_IN_A_NAME = /: |:$|\{|^\d{4}-\d\d-\d\d|^[\w.]+ ?= ?\S+$|^\[[^\]]*\] \S/;

function couldBeName(cell: string): boolean {
  if (cell.length > LONGEST_NAME || cell.split(" ").length > MOST_WORDS || NOT_IN_A_NAME.test(cell)) return false;
  // Whole numbers do head columns: one for each batch size, say.
  return !looksNumeric(cell) || /^\d+$/.test(cell);
}

/** Whether these cells could name a table's columns. A title, padded with empty cells, cannot. */
export function couldBeHeader(cells: string[]): boolean {
  const names = cells.filter((cell) => cell !== "");
  const [first] = names;
  if (first === undefined || names.length < 2 || names.length * 2 <= cells.length || looksNumeric(first)) return false;
  return names.filter((name) => !couldBeName(name)).length <= names.length / 8;
}
