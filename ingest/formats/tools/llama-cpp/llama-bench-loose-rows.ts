import type { TableBlock, TextBlock } from "@/ingest/decode/block";

const SIZE = /^[\d.]+ [GM]iB$/;
const PARAMS = /^[\d.]+ [BM]$/;
const TEST = /^(pp|tg) ?\d+( ?(\+ ?tg|@ ?d|@pp) ?\d+){0,2}$/;
const SPEED = /^\d+\.\d\d ± \d+\.\d\d$/;
const LONGEST_ROW = 1000;

/** The cells of a line that can be nothing but a row of llama-bench. */
function cellsIn(text: string): string[] | null {
  if (text.length > LONGEST_ROW || !text.includes("±")) return null;
  const all = text.split("|").map((cell) => cell.trim());
  const size = all.findIndex((cell) => SIZE.test(cell));
  const cells = all.slice(size - 1, all.findLastIndex((cell) => SPEED.test(cell)) + 1);
  const isRow = size > 0 && cells.length >= 6 && PARAMS.test(cells[2] ?? "") && TEST.test(cells.at(-2) ?? "");
  return isRow ? cells : null;
}

/**
 * Rows that were pasted or filtered without their heading, as tables. The first four columns and the last two are
 * always the same. Those between are options whose names are lost, and which still keep their rows apart.
 */
export function tablesOfLooseRows({ lines, member }: TextBlock): TableBlock[] {
  const tables: TableBlock[] = [];
  for (const { number, text } of lines) {
    const cells = cellsIn(text);
    if (!cells) continue;
    const last = tables.at(-1);
    if (last?.header.length !== cells.length || last.rows.at(-1)?.line !== number - 1) {
      const options = cells.slice(4, -2).map((_, index) => `column ${index + 5}`);
      const header = ["model", "size", "params", "backend", ...options, "test", "t/s"];
      tables.push({ kind: "table", member, header, rows: [], decimal: ".", before: [], after: [] });
    }
    tables.at(-1)?.rows.push({ line: number, cells });
  }
  return tables;
}
