"use client";

import clsx from "clsx";
import { type ReactNode, useMemo, useState } from "react";
import type { TreeEntry } from "@/lib/api/sources";
import { LazyPanel } from "../ui/lazy-panel";
import { useShowMore } from "../ui/show-more";
import { childrenOf, entryDetail, KIND_LABELS, kindCounts, type TreeNode } from "./tree-nodes";

const FIRST_ROWS = 15;

/** What a page adds to the rows of a tree. */
export interface TreeTools {
  /** Where a file's name leads. */
  href?(entry: TreeEntry): string | undefined;
  /** What a row can unfold, and the button that does so. */
  panel?(node: TreeNode): { label: string; content: ReactNode } | undefined;
  action?(node: TreeNode): ReactNode;
}

export function RowButton({
  label,
  path,
  ...button
}: {
  label: string;
  path: string;
  disabled?: boolean;
  "aria-expanded"?: boolean;
  onClick(): void;
}): ReactNode {
  return (
    <button type="button" className="row-button" aria-label={`${label}: ${path}`} {...button}>
      {label}
    </button>
  );
}

function FolderContent({ node: { path, entries }, tools }: { node: TreeNode; tools: TreeTools }): ReactNode {
  return <TreeRows nodes={useMemo(() => childrenOf(path, entries), [path, entries])} tools={tools} />;
}

function Outcome({ node: { entry, entries } }: { node: TreeNode }): ReactNode {
  if (!entry)
    return kindCounts(entries).map(({ kind, label }, index) => (
      <span key={kind}>
        {index > 0 && " · "}
        <span className={kind === "refused" ? "whitespace-nowrap text-bad" : "whitespace-nowrap"}>{label}</span>
      </span>
    ));
  const tone = { bad: entry.kind === "refused", result: entry.kind === "result" };
  return (
    <>
      <span className={clsx("tag mr-1", tone)}>{KIND_LABELS[entry.kind].one}</span> {entryDetail(entry)}
    </>
  );
}

function TreeRow({ node, tools, alone }: { node: TreeNode; tools: TreeTools; alone: boolean }): ReactNode {
  const { name, path, entry, entries } = node;
  const [open, setOpen] = useState(alone);
  const [unfolded, setUnfolded] = useState(false);
  const [href, panel] = [entry && tools.href?.(entry), tools.panel?.(node)];
  const isOut = entries.every(({ kind }) => kind === "left_out");
  return (
    <li>
      <div className="tree-row">
        <span className={isOut ? "tree-name text-muted line-through" : "tree-name"}>
          {!entry ? (
            <button
              type="button"
              className="text-left font-medium"
              aria-label={`Folder ${path}`}
              aria-expanded={open}
              onClick={() => setOpen(!open)}
            >
              <svg viewBox="0 0 6 10" width="6" height="10" aria-hidden="true">
                <path d="M1 1l4 4-4 4" fill="none" stroke="currentColor" strokeWidth="1.5" />
              </svg>
              {name}/
            </button>
          ) : href ? (
            <a className="link" href={href} aria-label={`Open ${path}`}>
              {name}
            </a>
          ) : (
            name
          )}
        </span>
        <span className="tree-outcome">
          <Outcome node={node} />
        </span>
        <span className="tree-actions">
          {panel && (
            <RowButton
              label={panel.label}
              path={path}
              aria-expanded={unfolded}
              onClick={() => setUnfolded(!unfolded)}
            />
          )}
          {tools.action?.(node)}
        </span>
      </div>
      {panel && (
        <LazyPanel shown={unfolded}>
          <div className="px-2 pb-3 sm:px-3">{panel.content}</div>
        </LazyPanel>
      )}
      {!entry && (
        <LazyPanel shown={open}>
          <FolderContent node={node} tools={tools} />
        </LazyPanel>
      )}
    </li>
  );
}

export function TreeRows({ nodes, tools }: { nodes: TreeNode[]; tools: TreeTools }): ReactNode {
  const [shown, more] = useShowMore(nodes, FIRST_ROWS, "entries");
  return (
    <ul className="tree">
      {shown.map((node, index) => (
        // Files that were sent together may share a name.
        <TreeRow
          key={node.path === shown[index - 1]?.path ? index : `/${node.path}`}
          node={node}
          tools={tools}
          alone={nodes.length === 1}
        />
      ))}
      {more && <li className="py-1 pl-7">{more}</li>}
    </ul>
  );
}
