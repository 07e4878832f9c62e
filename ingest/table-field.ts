import type { Source } from "@/lib/results/reading";
import type { Json } from "@/lib/util/json";
import { placeIn, type TableBlock, type TableRow } from "./decode/block";
import { type DecimalMark, plainNumber } from "./decode/tables/numbers";
import { Field, foldKey, mayHoldNumber, type Usage } from "./field";

interface ColumnPlace extends Pick<TableBlock, "member"> {
  index: number;
  key: string;
}

/** What the fields of one table share. */
class Table {
  records: Field[] = [];
  readonly places: ColumnPlace[];
  private readonly columns = new Map<string, number | undefined>();
  private untaken = { taken: -1, columns: [] as number[] };

  constructor(
    readonly block: TableBlock,
    readonly usage: Usage,
  ) {
    this.places = block.header.map((key, index) => ({ member: block.member, index, key }));
  }

  columnOf(key: string): number | undefined {
    if (!this.columns.has(key)) {
      const { header } = this.block;
      const column = header.includes(key) ? header.indexOf(key) : header.map(foldKey).indexOf(foldKey(key));
      this.columns.set(key, column < 0 ? undefined : column);
    }
    return this.columns.get(key);
  }

  untakenColumns(): number[] {
    const { usage, block } = this;
    if (this.untaken.taken !== usage.size)
      this.untaken = { taken: usage.size, columns: block.header.flatMap((name, at) => (usage.has(name) ? [] : at)) };
    return this.untaken.columns;
  }
}

abstract class TableField extends Field {
  constructor(
    protected readonly table: Table,
    protected readonly row: TableRow,
  ) {
    super();
  }

  get peers(): Field[] {
    return this.table.records;
  }

  get pattern(): string {
    return this.key;
  }

  protected get usage(): Usage {
    return this.table.usage;
  }

  protected override get decimal(): DecimalMark {
    return this.table.block.decimal;
  }
}

function cellPlace(block: Pick<TableBlock, "member">, line: number, column: number | undefined): string {
  // Joined text is one piece, where a template's is a chain of three times the size.
  return placeIn(block, (column === undefined ? ["line ", line] : ["line ", line, ", column ", column + 1]).join(""));
}

/** Words its place when asked, by when the table's rows have left memory. */
class CellSource implements Source {
  constructor(
    private readonly column: ColumnPlace,
    private readonly line: number,
    readonly written: string,
  ) {}

  get at(): string {
    return cellPlace(this.column, this.line, this.column.index);
  }

  get key(): string {
    return this.column.key;
  }
}

class CellField extends TableField {
  readonly value: Json | undefined;

  constructor(
    table: Table,
    row: TableRow,
    private readonly column: number | undefined,
    readonly key: string,
  ) {
    super(table, row);
    this.value = column === undefined ? undefined : (row.cells[column] ?? null);
  }

  get at(): string {
    return cellPlace(this.table.block, this.row.line, this.column);
  }

  override compactSource(): Source {
    const place = this.table.places[this.column ?? -1];
    return place ? new CellSource(place, this.row.line, String(this.value ?? "")) : this.source();
  }

  /** A spreadsheet's separators are dropped from a number, or `2,048` and `2048` would be two settings. */
  override text(): string | null {
    const text = super.text();
    return typeof this.value === "string" && text ? (plainNumber(text, this.decimal) ?? text) : text;
  }

  keys(): string[] {
    return [];
  }

  untaken(): Field[] {
    return [];
  }

  protected child(key: string | number): Field {
    return new CellField(this.table, this.row, undefined, String(key));
  }
}

/** It holds nothing of its own, since a table may have a million. */
class RowField extends TableField {
  get value(): Json {
    return this.row.cells;
  }

  get key(): string {
    return "";
  }

  override get isNested(): boolean {
    return true;
  }

  get at(): string {
    return placeIn(this.table.block, `line ${this.row.line}`);
  }

  keys(): string[] {
    return this.table.block.header;
  }

  untaken(): Field[] {
    const columns = this.table.untakenColumns().filter((column) => mayHoldNumber(this.row.cells[column]));
    return columns.map((column) => this.child(column));
  }

  protected child(key: string | number): Field {
    const column = typeof key === "number" ? key : this.table.columnOf(key);
    const written = column === undefined ? undefined : this.table.block.header[column];
    return new CellField(this.table, this.row, column, written ?? String(key));
  }
}

export function tableRecords(block: TableBlock, usage: Usage): Field[] {
  const table = new Table(block, usage);
  table.records = block.rows.map((row) => new RowField(table, row));
  return table.records;
}
