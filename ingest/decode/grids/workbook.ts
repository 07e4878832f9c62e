import AdmZip from "adm-zip";
import readExcelFile from "read-excel-file/node";
import { LimitError, ReadError } from "@/ingest/read-error";
import { formatCount } from "@/lib/text/format";
import type { Cell } from "../block";
import type { Budget } from "../containers/budget";
import type { ArchiveEntry } from "../containers/zip";
import { typedCell } from "./typed-cell";

/** The library copies its list of rows after every chunk of XML, which past this takes minutes. */
const MAX_SHEET_ROWS = 300_000;
const CELL_ADDRESS = /\br\s?=\s?["']([A-Z]{0,9})(\d{1,12})["']/g;

/** One cell far down and to the right makes the reader fill in all those before it. */
function checkSize(sheet: Uint8Array, budget: Budget): void {
  let [rows, columns, filledRows, last] = [0, 1, 0, 0];
  for (const [, letters = "", row] of Buffer.from(sheet).toString("latin1").matchAll(CELL_ADDRESS)) {
    if (letters && Number(row) !== last) filledRows += 1;
    if (letters) last = Number(row);
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  budget.spendCells(rows * columns);
  budget.spendRows(filledRows);
  if (filledRows > MAX_SHEET_ROWS)
    throw new LimitError(`A worksheet has more than ${formatCount(MAX_SHEET_ROWS)} rows. Save it as CSV`);
}

/** The library takes a failed formula for an empty cell. As text, it is seen and reported. */
function withErrorsAsText(part: Uint8Array): Uint8Array {
  const bytes = Buffer.from(part.buffer, part.byteOffset, part.length);
  return bytes.includes(' t="e"')
    ? Buffer.from(bytes.toString("latin1").replaceAll(' t="e"', ' t="str"'), "latin1")
    : part;
}

function storedZip(parts: (readonly [path: string, bytes: Uint8Array])[]): Buffer {
  const zip = new AdmZip();
  for (const [path, bytes] of parts) zip.addFile(path, Buffer.from(bytes)).header.method = 0;
  return zip.toBuffer();
}

export async function readWorkbook(
  entries: ArchiveEntry[],
  budget: Budget,
): Promise<{ name: string; grid: Cell[][] }[]> {
  // The library unpacks without a bound, so it gets an archive that has been unpacked within one.
  const parts = entries
    .filter(({ path }) => /\.(xml|rels)$/i.test(path))
    .map((entry) => [entry.path, withErrorsAsText(entry.read())] as const);
  for (const [path, bytes] of parts) if (/worksheets\//i.test(path)) checkSize(bytes, budget);
  try {
    const sheets = await readExcelFile(storedZip(parts));
    return sheets.map(({ sheet, data }) => ({ name: sheet, grid: data.map((row) => row.map(typedCell)) }));
  } catch (error) {
    throw new ReadError(`The workbook is damaged: ${(error as Error).message.slice(0, 100)}`);
  }
}
