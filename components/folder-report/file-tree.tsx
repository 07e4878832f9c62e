"use client";

import clsx from "clsx";
import { memo, type ReactNode, useDeferredValue, useMemo, useState } from "react";
import type { TreeEntry } from "@/lib/api/sources";
import type { OutcomeKind } from "@/lib/source/outcome";
import { passedOverLabel } from "@/lib/source/report";
import { plural } from "@/lib/text/format";
import { childrenOf, fileNode, kindCounts } from "./tree-nodes";
import { TreeRows, type TreeTools } from "./tree-row";

const MIN_FILES_TO_FILTER = 6;

const KIND_NOTES: Record<OutcomeKind, string> = {
  result: "These files hold results.",
  copy: "These repeat results that other files hold, which count once.",
  sidecar: "These describe the results beside and below them.",
  passed_over: "These hold no result and are not stored",
  refused: "These could not be read and are not stored.",
  left_out: "Nothing in these counts.",
};

/** What became of each file: a folded tree or, while a kind or a search is chosen, a flat list. */
export const FileTree = memo(function FileTree({ tree, tools }: { tree: TreeEntry[]; tools: TreeTools }): ReactNode {
  const [chosen, setChosen] = useState<OutcomeKind | null>(null);
  const [typed, setTyped] = useState("");
  const search = useDeferredValue(typed).trim().toLowerCase();
  const [roots, counts] = useMemo(() => [childrenOf("", tree), kindCounts(tree)] as const, [tree]);
  // The last file of the chosen kind may have been left out since, and its button gone with it.
  const kind = counts.length > 1 && counts.some((count) => count.kind === chosen) ? chosen : null;
  const found = useMemo(
    () =>
      kind || search
        ? tree
            .filter((entry) => (!kind || entry.kind === kind) && entry.path.toLowerCase().includes(search))
            .map((entry) => fileNode(entry))
        : null,
    [tree, kind, search],
  );
  return (
    <section aria-label="Files" className="mt-2 grid grid-cols-1 gap-2">
      <div className="flex flex-wrap items-center gap-1.5">
        <h2 className="mr-2 max-sm:w-full">{plural(tree.length, "file")}</h2>
        {tree.length >= MIN_FILES_TO_FILTER && (
          <>
            {counts.length > 1 &&
              counts.map((count) => (
                <button
                  key={count.kind}
                  type="button"
                  className={clsx(
                    "button font-normal text-[13px]",
                    count.kind === kind ? "active" : count.kind === "refused" && "danger",
                  )}
                  aria-pressed={count.kind === kind}
                  onClick={() => setChosen(count.kind === kind ? null : count.kind)}
                >
                  {count.label}
                </button>
              ))}
            <input
              type="search"
              className="input max-sm:w-full sm:ml-auto"
              aria-label="Find a file"
              placeholder="Find a file"
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
            />
          </>
        )}
      </div>
      {kind && (
        <p className="text-[13px] text-muted">
          {KIND_NOTES[kind] + (kind === "passed_over" ? `: ${passedOverLabel(tree)}.` : "")}
        </p>
      )}
      <div className="panel overflow-clip">
        <div hidden={found !== null}>
          <TreeRows nodes={roots} tools={tools} />
        </div>
        {found && <TreeRows nodes={found} tools={tools} />}
        {found?.length === 0 && <p className="px-4 py-3 text-muted">No path has this in it. Try a part of a name.</p>}
      </div>
    </section>
  );
});
