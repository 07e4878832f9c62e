import type { Role } from "@/lib/results/mapping";
import type { RecordState } from "../conditions/conditions";
import { statesFailure } from "../conditions/read-conditions";
import { nameOf } from "../names/words";
import { meaningOf } from "../resolve/verdict";
import { type Entry, isFilled, type Leaf, type Slot } from "../tree/tree";
import { TEXT } from "../vocabulary/thresholds";
import { FAILURE, SKIPPED } from "../vocabulary/values";

type RoleOf = (slot: Slot) => Role | null;

function namesModel({ leaves }: Entry, roleOf: RoleOf): boolean {
  return leaves.some(({ slot }) => meaningOf(roleOf(slot)) === "model");
}

/** Why a record has no figures, if it failed: by its status, by "OOM" in any cell, or with no request that succeeded. */
export function failureOf(
  entry: Entry,
  { counts }: RecordState,
  roleOf: RoleOf,
  isResult: boolean,
): string | undefined {
  if (!isResult && !namesModel(entry, roleOf)) return undefined;
  const isName = ({ slot }: Leaf): boolean =>
    slot.kind !== "value" || roleOf(slot)?.as === "setting" || meaningOf(roleOf(slot)) === "model";
  const cell = entry.leaves.find(
    (leaf) =>
      statesFailure(leaf) && !isName(leaf) && (entry.children.length === 0 || roleOf(leaf.slot)?.as === "metric"),
  );
  const noneSucceeded = counts.completed === 0 && (counts.failed ?? counts.requests ?? 0) > 0;
  return (
    counts.failure ??
    (cell ? String(cell.value).slice(0, TEXT.name) : noneSucceeded ? "No request succeeded" : undefined)
  );
}

/** What to tell of a record that gave neither a figure nor a failed run: a skipped or empty row, or a listed error. */
export function skipOf(entry: Entry, roleOf: RoleOf): { leaf: Leaf; message: string } | null {
  const says =
    (words: RegExp) =>
    (leaf: Leaf): boolean =>
      leaf.value !== false &&
      isFilled(leaf) &&
      leaf.amount?.number !== 0 &&
      [
        typeof leaf.value === "string" ? leaf.value : "",
        leaf.value === true ? leaf.key : "",
        leaf.slot.keys.at(-2) ?? "",
      ].some((text) => text.length <= TEXT.label && words.test(nameOf(text)));
  const [skipped, failed] = [SKIPPED, FAILURE].map((words) => entry.leaves.find(says(words)));
  if (entry.children.length > 0) return null;
  if (skipped) return { leaf: skipped, message: "was skipped, and has no figures." };
  if (failed) return { leaf: failed, message: "reports a failure, and has no figures." };
  const isEmpty =
    entry.kind === "item" &&
    entry.leaves.some((leaf) => roleOf(leaf.slot)?.as === "metric") &&
    entry.leaves[0]?.slot.kind === "value";
  const leaf = isEmpty ? entry.leaves.find(isFilled) : undefined;
  return leaf ? { leaf, message: "has no figures." } : null;
}
