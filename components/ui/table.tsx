import type { ReactNode } from "react";

export interface Column<Row> {
  key: string;
  /** Left out: the key. */
  head?: ReactNode;
  numeric?: boolean;
  className?: string;
  cell(row: Row): ReactNode;
}

interface TableProps<Row> {
  label: string;
  columns: Column<NoInfer<Row>>[];
  rows: Row[];
}

/** Scrolls sideways by itself on a narrow screen, by keyboard too. */
export function Scroller({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
    <section aria-label={label} tabIndex={0} className="panel scroller">
      {children}
    </section>
  );
}

export function Table<Row>({ label, columns, rows }: TableProps<Row>): ReactNode {
  const classOf = ({ numeric, className = "" }: Column<Row>): string => `${numeric ? "num" : ""} ${className}`;
  return (
    <Scroller label={label}>
      <table className="grid-table" aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.key} scope="col" className={classOf(column)}>
                {column.head ?? column.key}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map((column) => (
                <td key={column.key} className={classOf(column)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
