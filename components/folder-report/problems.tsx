"use client";

import type { ReactNode } from "react";
import type { TreeEntry } from "@/lib/api/sources";
import type { WarningGroup } from "@/lib/source/report";
import { plural } from "@/lib/text/format";
import { useShowMore } from "../ui/show-more";

const FIRST_PROBLEMS = 3;

export function RefusedFiles({ tree }: { tree: TreeEntry[] }): ReactNode {
  const [shown, more] = useShowMore(
    tree.filter(({ kind }) => kind === "refused"),
    FIRST_PROBLEMS,
    "refused files",
  );
  if (shown.length === 0) return null;
  return (
    <ul id="refused" aria-label="Refused files" className="notice bad grid gap-1">
      {shown.map(({ path, detail }, index) => (
        <li key={index}>
          <code>{path}</code> is refused. {detail}
        </li>
      ))}
      {more && <li>{more}</li>}
    </ul>
  );
}

function Example({ path, message }: WarningGroup["examples"][number]): ReactNode {
  return (
    <>
      {message} <code className="text-muted">{path}</code>
    </>
  );
}

export function WarningGroups({ groups }: { groups: WarningGroup[] }): ReactNode {
  const [shown, more] = useShowMore(groups, FIRST_PROBLEMS, "kinds of warning");
  if (shown.length === 0) return null;
  return (
    <ul aria-label="Warnings" className="notice warn grid gap-2">
      {shown.map(({ code, count, examples: [first, ...others] }) => (
        <li key={code}>
          {first && <Example {...first} />}
          {others.length > 0 && (
            <details className="text-[13px]">
              <summary className="w-fit py-0.5 text-muted">{plural(count - 1, "more warning")} of this kind</summary>
              <ul className="grid gap-1 pl-4">
                {others.map((example, index) => (
                  <li key={index}>
                    <Example {...example} />
                  </li>
                ))}
                {count - 1 > others.length && <li className="text-muted">These are the first {others.length}.</li>}
              </ul>
            </details>
          )}
        </li>
      ))}
      {more && <li>{more}</li>}
    </ul>
  );
}
