import { groupBy, unique } from "@/lib/util/collections";
import { soleModelIn } from "../names/label";
import type { Entry } from "../tree/tree";
import type { Recorded } from "./summaries";

/** A table without a column of models, cards or quants leaves them to the rest of the file, where that gives only one. */
function shareName(recorded: Recorded[], name: "model" | "hardware" | "quant"): void {
  const named = recorded.filter(({ run }) => run[name]);
  const [value, other] = unique(named.map(({ run }) => run[name]));
  const fields = new Set(named.map(({ leaf }) => leaf?.slot));
  for (const { run, leaf } of other ? [] : recorded) if (!fields.has(leaf?.slot)) run[name] ??= value;
}

function mentionedAbove(entry: Entry | null): string | undefined {
  return entry ? (entry.mentioned ?? mentionedAbove(entry.parent)) : undefined;
}

/** Fills the gaps in the records' names from the file's other records, and then from its text. */
export function fillMissingNames(recorded: Recorded[], prose: string[]): void {
  for (const name of ["model", "hardware"] as const) shareName(recorded, name);
  const named = new Set(recorded.flatMap(({ run, entry }) => (run.model ? entry.parent : [])));
  const mentioned = named.size > 0 ? undefined : soleModelIn(prose);
  for (const { run, entry } of recorded) if (!named.has(entry.parent)) run.model ??= mentioned ?? mentionedAbove(entry);
  for (const [model, own] of groupBy(recorded, ({ run }) => run.model)) if (model) shareName(own, "quant");
}
