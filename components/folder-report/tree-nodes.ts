import type { TreeEntry } from "@/lib/api/sources";
import type { OutcomeKind } from "@/lib/source/outcome";
import { formatCount, plural } from "@/lib/text/format";
import { joinLabel } from "@/lib/text/labels";
import { groupBy } from "@/lib/util/collections";

/** A file, or a folder or archive with all the files below it. */
export interface TreeNode {
  /** A folder that holds only another is named with it, as `a/b`. */
  name: string;
  path: string;
  /** Null for a folder. */
  entry: TreeEntry | null;
  entries: TreeEntry[];
}

/** In the order in which counts are listed. */
export const KIND_LABELS: Record<OutcomeKind, { one: string; many: string }> = {
  result: { one: "result", many: "results" },
  copy: { one: "copy", many: "copies" },
  sidecar: { one: "sidecar", many: "sidecars" },
  passed_over: { one: "passed over", many: "passed over" },
  refused: { one: "refused", many: "refused" },
  left_out: { one: "left out", many: "left out" },
};

export function fileNode(entry: TreeEntry, name: string = entry.path): TreeNode {
  return { name, path: entry.path, entry, entries: [entry] };
}

/** What lies directly in a folder, subfolders first. The root is "". */
export function childrenOf(folder: string, entries: TreeEntry[]): TreeNode[] {
  const start = folder ? folder.length + 1 : 0;
  const subfolderOf = ({ path }: TreeEntry): string => path.slice(0, Math.max(0, path.indexOf("/", start)));
  const groups = groupBy(entries, subfolderOf);
  const folders = [...groups].flatMap(([path, own]): TreeNode[] => {
    if (path === "") return [];
    const deepest = innermostFolder(path, own);
    return [{ name: deepest.slice(start), path: deepest, entry: null, entries: own }];
  });
  return [...folders, ...(groups.get("") ?? []).map((entry) => fileNode(entry, entry.path.slice(start)))];
}

function innermostFolder(folder: string, entries: TreeEntry[]): string {
  const first = entries[0]?.path ?? "";
  const inner = first.slice(0, first.indexOf("/", folder.length + 1) + 1);
  // An archive keeps its own row, since it is corrected as a whole.
  const isArchive = /\.(zip|tar|tgz|gz)$/i.test(folder);
  const holdsAll = inner !== "" && !isArchive && entries.every(({ path }) => path.startsWith(inner));
  return holdsAll ? innermostFolder(inner.slice(0, -1), entries) : folder;
}

export function kindCounts(entries: TreeEntry[]): { kind: OutcomeKind; label: string }[] {
  const byKind = groupBy(entries, ({ kind }) => kind);
  return (Object.keys(KIND_LABELS) as OutcomeKind[]).flatMap((kind) => {
    const count = byKind.get(kind)?.length;
    return count ? { kind, label: `${formatCount(count)} ${KIND_LABELS[kind][count === 1 ? "one" : "many"]}` } : [];
  });
}

/** What became of a file, beside its kind. */
export function entryDetail({ kind, detail, measurements, copy_of, questions, versions }: TreeEntry): string {
  const originals = copy_of.length > 2 ? `${copy_of[0]} and others` : copy_of.join(" and ");
  if (kind === "copy") return `of ${originals}`;
  if (kind !== "result") return detail === "removed" ? "" : (detail ?? "");
  if (detail === "crash-log") return "the log of a run that failed";
  return joinLabel(
    plural(measurements, "measurement"),
    detail,
    questions > 0 && plural(questions, "question"),
    versions > 1 && plural(versions, "version"),
    originals && `the rest repeats ${originals}`,
  );
}
