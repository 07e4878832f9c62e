import type { Cell, TableRow } from "../block";
import { looksNumeric } from "../tables/numbers";

const FREE_TEXT = /(?:^|[\s_-])(?:notes?|comments?|remarks?|description|details?|reason|message|error|caveats?)$/i;
const SAMPLE_ROWS = 50;

type Kind = "number" | "text" | "either";

function isNumber(cell: Cell | undefined): boolean {
  return typeof cell === "string" && looksNumeric(cell.trim());
}

/** Judges the rows of a delimited table that have more cells than its header, by those that fit. */
export class LongRows {
  private readonly kinds: Kind[];

  constructor(
    private readonly header: string[],
    fitting: TableRow[],
    private readonly delimiter: string,
  ) {
    this.kinds = header.map((_, column) => {
      const cells = fitting.slice(0, SAMPLE_ROWS).flatMap((row) => row.cells[column] ?? []);
      const numbers = cells.filter(isNumber).length;
      if (cells.length === 0) return "either";
      return numbers === cells.length ? "number" : numbers === 0 ? "text" : "either";
    });
  }

  /** The row's cells, if its surplus can only be empty cells or separators in a last column of free text. */
  mend(written: string[]): string[] | null {
    const last = this.header.length - 1;
    const [cells, tail] = [written.slice(0, last), written.slice(last)];
    const endsInText = FREE_TEXT.test(this.header[last] ?? "");
    // Half of `61,4` would land in the notes.
    if (endsInText && this.kinds[last - 1] !== "text" && /^\d+$/.test(tail[0] ?? "")) return null;
    if (tail.slice(1).every((cell) => cell.trim() === "")) return [...cells, tail[0] ?? ""];
    const isInPlace = (cell: string, column: number): boolean =>
      cell.trim() === "" || this.kinds[column] !== (isNumber(cell) ? "text" : "number");
    if (!endsInText || isNumber(tail[0]) || !cells.every(isInPlace)) return null;
    // After a column of text, only the space that follows a comma in prose shows that nothing moved.
    const isProse = tail.slice(1).every((piece) => piece.startsWith(" ")) && !written[last]?.startsWith(" ");
    const followsNumber = this.kinds[last - 1] === "number" && isNumber(cells.at(-1));
    return isProse || followsNumber ? [...cells, tail.join(this.delimiter)] : null;
  }
}
