import type { Json } from "@/lib/util/json";

/** A line without colour codes or its line ending. The first is number 1. */
export interface Line {
  number: number;
  text: string;
}

interface Placed {
  /** The archive member or worksheet that holds the block, where a file has several. */
  member: string | null;
}

/** The text around a block, up to the neighbouring blocks: titles, headings, banners and footers. */
interface Surrounded {
  before: Line[];
  after: Line[];
}

export interface JsonValue {
  value: Json;
  /** The line that the value starts on; null where it is the whole file. */
  line: number | null;
  /** Set from 2 on, where several values start on one line. */
  ordinal?: number;
}

/** One JSON value, or several back to back. `NaN` and `Infinity` arrive as those numbers. */
export interface JsonBlock extends Placed, Surrounded {
  kind: "json";
  values: JsonValue[];
  /** The last value is an array that was never closed; it holds the elements that were complete. */
  cutOff: { line: number } | null;
  isYaml?: boolean;
}

/** Trimmed text, or a number or boolean where the container is typed. Null is empty. */
export type Cell = string | number | boolean | null;

export interface TableRow {
  line: number;
  /** As many as the header has. */
  cells: Cell[];
}

/** A table from any container: delimited text, Markdown, a worksheet, Parquet, a copied page. */
export interface TableBlock extends Placed, Surrounded {
  kind: "table";
  header: string[];
  rows: TableRow[];
  /** The decimal mark of numbers written as text. */
  decimal: "." | ",";
  /** From a worksheet or Parquet, whose cells are not text that had to be escaped. */
  typed?: true;
  /** For rows aligned with spaces, their header's line. A log may part such rows into several blocks. */
  alignedUnder?: number;
}

/** One labelled value of a line. */
export interface Pair {
  /** The names that it stands under, as `TTFT` over `mean`, and then its own. */
  keys: string[];
  value: string | number[];
  line: number;
  /** Where the value starts, in characters from 1. */
  column?: number;
  /** The kind of a number's unit, where the name leaves it out. It tells `Decode: 4 s` from `Decode: 61 tok/s`. */
  unit?: string;
}

/** A part of a text: what stands under a heading, or one of several like rows or blocks of lines. */
export interface Section {
  kind: "part" | "item";
  line: number;
  heading?: { level: number; title: string };
  /** What a row begins with, such as `run 3` or `[short]`. */
  label?: string;
  pairs: Pair[];
  children: (Section | JsonBlock | TableBlock)[];
}

/** A text's sections, with its tables and JSON in their places. */
export interface Outline {
  root: Section;
  decimal: "." | ",";
}

/** All lines of a text that no other block took. */
export interface TextBlock extends Placed {
  kind: "text";
  lines: Line[];
  /** Its records, where its own figures are to be read. */
  outline?: Outline;
}

export type Block = JsonBlock | TableBlock | TextBlock;

/** What goes before a JSON Pointer into this value. */
export function originOf(block: Placed, { line, ordinal }: JsonValue): string {
  return placeIn(block, line === null ? "" : `line ${line}${ordinal ? `, value ${ordinal}` : ""} `);
}

export function placeIn(block: Placed, place: string): string {
  return block.member === null ? place : `${block.member}: ${place}`;
}
