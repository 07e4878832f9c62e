import { ReadError } from "@/ingest/read-error";
import type { Source, Warning } from "@/lib/results/reading";

const MAX_ROWS_NAMED = 20;

/** A fault that concerns one row or record. It refuses the file only where nothing catches it. */
export class RowError extends ReadError {
  readonly source: Source;

  constructor(
    readonly fault: string,
    source: Source | string,
  ) {
    super(fault, typeof source === "string" ? source : source.at);
    this.source =
      typeof source === "string"
        ? { at: source, key: "", written: "" }
        : { ...source, written: source.written.slice(0, 40) };
  }
}

/** What a formula that failed leaves in its cell. */
export function isSpreadsheetError(value: unknown): value is `#${string}` {
  return (
    typeof value === "string" && value.startsWith("#") && /^#(?:[\p{Lu}_]{2,12}(?:\/0)?[!?]|N\/[AD]|NV)$/u.test(value)
  );
}

export function notANumber(source: Source): RowError {
  return new RowError(`"${source.key}" should be a number but is "${source.written.slice(0, 40)}"`, source);
}

export function failedFormula(source: Source): RowError {
  return new RowError(`"${source.key}" holds the spreadsheet error ${source.written}`, source);
}

/** The rows of one table or list that had to be left out. */
export class BadRows {
  private readonly first: RowError[] = [];
  count = 0;

  add(error: RowError): void {
    this.count += 1;
    if (this.first.length <= MAX_ROWS_NAMED) this.first.push(error);
  }

  /** The row's reading, or null if the row is bad. */
  attempt<Result>(read: () => Result): Result | null {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      this.add(error);
      return null;
    }
  }

  /** Where most rows are bad, the fault is the table's, and the others cannot be trusted either. */
  refuseIfMostOf(total: number): void {
    if (this.first[0] && this.count * 2 > total) throw this.first[0];
  }

  warnings(): Warning[] {
    return this.first.map(({ fault, source }, index) => {
      const more = index === MAX_ROWS_NAMED ? this.count - index - 1 : 0;
      const others = more > 0 ? ` So were ${more.toLocaleString("en")} more rows.` : "";
      return { code: "bad-row", message: `The row at ${source.at} was left out. ${fault}.${others}`, source };
    });
  }
}
