import { unitNamed } from "@/lib/metrics/units";

/** A stretch of a line. `to` is exclusive. */
export interface Stretch {
  from: number;
  to: number;
  text: string;
}

const FIGURE =
  /^[~≈+-]?\.?\d[\d.,]*(?:e[+-]?\d+)? ?[a-zµ°%/]{0,8}(?: ?(?:±|\+\/-|\/) ?[\d.,]+ ?[a-z/]{0,8})?(?: ?\(.*\)|\*)?$/i;

export function isFigure(text: string): boolean {
  return FIGURE.test(text);
}

function stretchesOf(text: string, pattern: RegExp): Stretch[] {
  return Array.from(text.matchAll(pattern), (match) => ({
    from: match.index,
    to: match.index + match[0].length,
    text: match[0],
  }));
}

/** The parts of a line between gaps of two spaces or more. */
export function chunksIn(text: string): Stretch[] {
  return stretchesOf(text, /\S+(?:\s\S+)*/g);
}

export function wordsIn(text: string): Stretch[] {
  return stretchesOf(text, /\S+/g);
}

function joined(first: Stretch, second: Stretch): Stretch {
  return { from: first.from, to: second.to, text: first.text + " ".repeat(second.from - first.to) + second.text };
}

/** Words, with a number's unit, deviation and remark kept on it: `12 ms`, `4.1 ±  0.2`, `131 (est.)`. */
export function valuesIn(text: string): Stretch[] {
  const values: Stretch[] = [];
  for (const word of wordsIn(text)) {
    const last = values.at(-1);
    const isSuffix = last?.to === word.from - 1 && (word.text.startsWith("(") || unitNamed(word.text) !== null);
    const continues =
      last && (/(±|\+\/-)$/.test(last.text) || /^(±|\+\/-)/.test(word.text) || (isSuffix && isFigure(last.text)));
    if (continues) values[values.length - 1] = joined(last, word);
    else values.push(word);
  }
  return values;
}

function overlaps(a: Stretch, b: Stretch): boolean {
  return a.from < b.to && b.from < a.to;
}

/** Whether every row has values under both words, which line up with one of them. */
function headsTwoColumns(left: Stretch, right: Stretch, rows: Stretch[][]): boolean {
  return rows.every((values) => {
    const after = values.findIndex(({ from }) => from > left.to);
    const [first, second] = [values[after - 1], values[after]];
    if (!first || !second || first.to > left.to || !overlaps(first, left) || !overlaps(second, right)) return false;
    return first.to === left.to || second.from === right.from;
  });
}

/** A header's names. A single space parts two of them only where the rows below show it. */
export function columnsOver(header: string, rows: string[]): Stretch[] {
  const values = rows.map(valuesIn);
  const columns: Stretch[] = [];
  for (const word of wordsIn(header)) {
    const last = columns.at(-1);
    if (last?.to === word.from - 1 && !headsTwoColumns(last, word, values))
      columns[columns.length - 1] = joined(last, word);
    else columns.push(word);
  }
  return columns;
}

/** Each value goes under the one name that it touches. One that touches none belongs to the word beside it. */
export function cellsByPosition(text: string, columns: Stretch[]): string[] | null {
  const cells = columns.map((): Stretch | null => null);
  let column = 0;
  let waiting: Stretch | null = null;
  for (const word of valuesIn(text)) {
    if (waiting && waiting.to < word.from - 1) return null;
    const value: Stretch = waiting ? joined(waiting, word) : word;
    const begun = cells[column];
    let under = column;
    while ((columns[under]?.to ?? Infinity) <= value.from) under += 1;
    const [own, next] = [columns[under], columns[under + 1]];
    if (next && overlaps(value, next)) return null;
    const isPlaced = own !== undefined && overlaps(value, own);
    waiting = null;
    if (begun?.to === value.from - 1 && (!isPlaced || under === column)) cells[column] = joined(begun, value);
    else if (!isPlaced) waiting = value;
    else if (cells[under]) return null;
    else [cells[under], column] = [value, under];
  }
  return waiting ? null : cells.map((cell) => cell?.text ?? "");
}

/** A line's cells; null if it does not fit. Position comes before counting words, since a cell may be empty. */
export function cellsUnder(text: string, columns: Stretch[]): string[] | null {
  const counted = (parts: Stretch[]): string[] | null =>
    parts.length === columns.length ? parts.map((part) => part.text) : null;
  const [chunks, values] = [counted(chunksIn(text)), counted(valuesIn(text))];
  // A long name pushes the rest of its row out of line.
  return (chunks && values) ?? cellsByPosition(text, columns) ?? chunks ?? values;
}
