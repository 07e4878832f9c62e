import { hasOnlyGuesses } from "@/lib/results/guesses";
import type { Run } from "@/lib/results/reading";
import { plural } from "@/lib/text/format";
import { groupBy, unique } from "@/lib/util/collections";
import { classOf, contextOf } from "@/lib/workload/workload";
import { isSpeedOrLatency } from "./copies/results";
import { hasRealName, setupKey } from "./naming";
import type { PlacedRun, ResultDocument } from "./source";

// What a folder shows about files that no format knows, and that one such file by itself cannot.

function withoutVariant({ variant: _, ...settings }: Run["settings"]): Run["settings"] {
  return settings;
}

/** Headings such as "Story" and "Long summary" name prompts, not setups, where no two of them are of one length. */
export function dropPromptNames(runs: PlacedRun[]): void {
  const headed = runs.filter(
    ({ run, document }) => document.reading.mapping && run.settings.variant && !run.origins?.settings,
  );
  const votes = [
    ...groupBy(headed, ({ run }) => setupKey({ ...run, settings: withoutVariant(run.settings) })).values(),
  ].flatMap((own) => {
    const points = own.flatMap(({ run }) =>
      run.points.map((point) => ({ variant: run.settings.variant, length: classOf(contextOf(point)) })),
    );
    const variants = unique(points.map(({ variant }) => variant));
    const isPrompt = [...groupBy(points, ({ length }) => length)].every(
      ([length, alike]) => length !== null && unique(alike.map(({ variant }) => variant)).length === 1,
    );
    return variants.length > 1 ? variants.map((variant) => ({ variant, isPrompt })) : [];
  });
  const prompts = new Set(
    [...groupBy(votes, ({ variant }) => variant)].flatMap(([variant, own]) =>
      own.filter(({ isPrompt }) => isPrompt).length * 2 > own.length ? [variant] : [],
    ),
  );
  for (const { run } of headed) {
    const isMeasured = run.points.every((point) => contextOf(point) !== null);
    if (prompts.has(run.settings.variant) && isMeasured) run.settings = withoutVariant(run.settings);
  }
}

function hasSpeed({ points }: Run): boolean {
  return points.some(({ measurements }) => measurements.some(isSpeedOrLatency));
}

/** A write-up sums up its results in tables by size or by kind. Beside named results, its rows of no model or no speed are no results. */
export function dropCommentary(documents: ResultDocument[], followers: Set<Run>): void {
  const isNamedResult = (run: Run): boolean => run.model !== null && !hasOnlyGuesses(run);
  if (!documents.some(({ isProse, reading }) => !isProse && reading.runs.some(isNamedResult))) return;
  for (const { reading } of documents.filter(
    ({ isProse, reading }) => isProse && reading.formats.every((format) => format === "inferred"),
  )) {
    reading.runs = reading.runs.filter((run) => followers.has(run) || run.points.length === 0 || hasSpeed(run));
    const isNamed = (run: Run): boolean =>
      followers.has(run) || run.model_described || hasRealName(run) || Boolean(run.origins?.model);
    const unnamed = reading.runs.filter((run) => !isNamed(run));
    if (!unnamed[0]) continue;
    reading.runs = reading.runs.filter(isNamed);
    const message = `${plural(unnamed.length, "row")} of this write-up left out, for naming no model. To keep them, give the file a model.`;
    reading.warnings.push({ code: "commentary", message, source: { at: unnamed[0].at, key: "", written: "" } });
  }
}
