import { folderOf } from "@/lib/source/paths";
import { groupBy, unique } from "@/lib/util/collections";
import { classOf, contextOf, levelOf } from "@/lib/workload/workload";
import type { PathParts } from "../paths/path-evidence";
import type { PlacedRun } from "../source";

/** Whether these files are one sweep: of the same lengths, and each at loads of its own. */
function isOneSweep(runs: PlacedRun[]): boolean {
  const points = runs.flatMap(({ run, document }) => run.points.map((point) => ({ point, path: document.path })));
  const filesOf = (own: typeof points): number => unique(own.map(({ path }) => path)).length;
  const byLoad = groupBy(points, ({ point }) => levelOf(point));
  const lengths = [...groupBy(points, ({ path }) => path).values()].map((own) =>
    unique(own.map(({ point }) => [classOf(contextOf(point)), classOf(point.output_tokens)].join()))
      .sort()
      .join(" "),
  );
  return [...byLoad.values()].every((own) => filesOf(own) === 1) && unique(lengths).length === 1;
}

/** Results that name no model are of one model only within a file, or across files that differ in nothing but their load. */
export function separateUnnamed(runs: PlacedRun[], partsOf: PathParts): void {
  const hasLoad = ({ document }: PlacedRun): boolean =>
    partsOf(document).some(({ text, withoutLoad }) => text !== withoutLoad);
  // From the most files that could be one sweep to the fewest.
  const scopes: ((placed: PlacedRun) => string)[] = [
    (placed) =>
      hasLoad(placed)
        ? partsOf(placed.document)
            .map(({ labels, model }) => `${model ?? ""}${labels.map(({ key }) => key)}`)
            .join("/")
        : `${folderOf(placed.document.path)}/`,
    ({ document }) =>
      partsOf(document)
        .map(({ withoutLoad }) => withoutLoad)
        .join("/"),
    ({ document }) => document.path,
  ];
  const place = (own: PlacedRun[], depth: number, above: string): void => {
    for (const [scope, group] of groupBy(own, scopes[depth] ?? (() => ""))) {
      const isOneFile = unique(group.map(({ document }) => document.path)).length === 1;
      if (depth < scopes.length - 1 && (isOneFile || !isOneSweep(group))) place(group, depth + 1, above);
      else for (const { run } of group) run.unnamed_model = `${above}@${scope}`;
    }
  };
  const unnamed = runs.filter(({ run }) => run.unnamed_model !== null);
  for (const [key, own] of groupBy(unnamed, ({ run }) => run.unnamed_model ?? "")) {
    if (key.startsWith("format:")) place(own, 0, key);
    else for (const { run, document } of own) run.unnamed_model = document.member ? `${key}@${document.path}` : key;
  }
}
