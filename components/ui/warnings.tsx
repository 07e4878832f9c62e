import type { ReactNode } from "react";
import type { Unread, Warning } from "@/lib/results/reading";
import { Table } from "./table";

export function Warnings({ warnings }: { warnings: Warning[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <ul aria-label="Warnings" className="notice warn grid gap-1">
      {warnings.map(({ message, source }) => (
        <li key={message}>
          {message} {source && <code className="text-muted">{source.at}</code>}
        </li>
      ))}
    </ul>
  );
}

export function UnreadFields({ unread }: { unread: Unread[] }): ReactNode {
  return (
    <Table
      label="Fields that were not read"
      rows={unread}
      columns={[
        { key: "Field", cell: ({ path }) => <code className="wrap-anywhere">{path}</code> },
        { key: "Values", numeric: true, cell: ({ count }) => count },
        { key: "Such as", className: "text-muted", cell: ({ samples }) => samples.join(", ") },
      ]}
    />
  );
}
