import { looksNumeric } from "./numbers";

const LONGEST_NAME = 120;
const MAX_WORDS = 10;
/** Marks of a log line, a sentence, a date or code. */
const NOT_IN_A_NAME = /:\*{0,2} |:$|\{|^\d{4}-\d\d-\d\d|^[\w.]+ ?= ?\S+$|^\[[^\]]*\] \S/;
const LEVEL = /^(\w+) ?= ?\d+k?$/i;
/** A decimal amid punctuation, such as `[3]41.5`. */
const MARKED_NUMBER = /^[^\p{L}%]*\d\.\d[^\p{L}%]*$/u;

/** Commas that part the arguments of a call leave its brackets in different cells. */
function isPieceOfCode(cell: string): boolean {
  return /\w\(/.test(cell) && cell.split("(").length > cell.split(")").length;
}

function couldBeName(cell: string): boolean {
  if (cell.length > LONGEST_NAME || cell.split(" ").length > MAX_WORDS || NOT_IN_A_NAME.test(cell)) return false;
  if (MARKED_NUMBER.test(cell)) return false;
  // Whole numbers do head columns: one for each batch size, say.
  return !looksNumeric(cell) || /^\d+$/.test(cell);
}

/** Whether these cells could name a table's columns. A title, padded with empty cells, cannot. */
export function couldBeHeader(cells: string[]): boolean {
  const names = cells.filter((cell) => cell !== "");
  const [first] = names;
  if (first === undefined || names.length < 2 || names.length * 2 <= cells.length || looksNumeric(first)) return false;
  if (names.some(isPieceOfCode) && /\)[\s;,{]*(?:$|\/[/*])/.test(names.at(-1)?.slice(0, LONGEST_NAME) ?? ""))
    return false;
  // One key with several values, as in `ctx=256` and `ctx=512`, heads columns. A log line gives each key once.
  const keys = names.map((name) => LEVEL.exec(name)?.[1]);
  const isLevel = (at: number): boolean => Boolean(keys[at]) && [keys[at - 1], keys[at + 1]].includes(keys[at]);
  return names.filter((name, at) => !couldBeName(name) && !isLevel(at)).length <= names.length / 8;
}
