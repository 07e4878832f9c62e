import clsx from "clsx";
import type { ReactNode } from "react";

export interface Column<Row> {
  key: string;
  /** Left out: the key. */
  head?: ReactNode;
  numeric?: boolean;
  className?: string;
  /** On a phone it goes on a line of its own under the row, rather than out of sight. */
  folds?: boolean;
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
  const classOf = ({ numeric, folds, className }: Column<Row>): string => clsx({ num: numeric, folds }, className);
  return (
    <Scroller label={label}>
      <table className={columns.some(({ folds }) => folds) ? "grid-table folding" : "grid-table"} aria-label={label}>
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
                <td
                  key={column.key}
                  className={classOf(column)}
                  data-label={column.folds && column.numeric ? column.key : undefined}
                >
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
