import { LimitError } from "@/ingest/read-error";
import { LIMITS } from "@/lib/api/limits";
import { formatCount } from "@/lib/text/format";
import { checkRows } from "../tables/row-limit";

/** A full export: as many rows as a file may have measurements, with every column. */
const MAX_CELLS = 50 * LIMITS.measurements_per_file;

/** What one file may still unpack to, shared by all the containers within it. */
export class Budget {
  bytes: number = LIMITS.file_bytes;
  private members: number = LIMITS.archive_members;
  private cells = MAX_CELLS;
  private rows = 0;

  spendBytes(bytes: number): void {
    this.bytes -= Math.max(0, bytes);
    if (this.bytes < 0)
      throw new LimitError(`The file unpacks to more than ${LIMITS.file_bytes / 2 ** 20} MiB. Split it`);
  }

  spendMembers(members: number): void {
    this.members -= members;
    if (this.members < 0) {
      throw new LimitError(`The archive holds more than ${formatCount(LIMITS.archive_members)} files. Split it`);
    }
  }

  /** For the tables that state their size, and so need not be read to be counted. */
  spendRows(rows: number): void {
    this.rows += Math.max(0, rows);
    checkRows(this.rows);
  }

  spendCells(cells: number): void {
    this.cells -= Math.max(0, cells);
    if (this.cells < 0) {
      throw new LimitError(`The file's tables span more than ${formatCount(MAX_CELLS)} cells. Split it`);
    }
  }
}
