import { failedFormula, notANumber, type RowError } from "@/ingest/decode/tables/bad-rows";
import type { Role } from "@/lib/results/mapping";
import { countOf, statesFailure } from "../conditions/read-conditions";
import { type Entry, type Leaf, type Slot, sourceOf } from "../tree/tree";

const WORKLOAD = /^(concurrency|request_rate|(nominal_)?(input_|output_|depth_)?tokens)$/;
/** Words that stand for no fixed value, and ranges, which give none. */
const OPEN_VALUE = /^[+-]?(inf|infinity|∞|unlimited|max|auto|default|mixed|var\w*|all|full|off)$|\d\D+\d|^[<>≤≥]|\+$/i;

/** A condition that cannot be read would leave a row's figures under the wrong load or setup. */
export function faultOf(entry: Entry, roleOf: (slot: Slot) => Role | null | undefined): RowError | null {
  if (entry.kind === "part") return null;
  const isGarbled = (leaf: Leaf): boolean =>
    typeof leaf.value === "string" &&
    !leaf.amount &&
    countOf(leaf) === undefined &&
    !OPEN_VALUE.test(leaf.value) &&
    !statesFailure(leaf);
  for (const leaf of entry.leaves) {
    if (!leaf.error && (leaf.amount || typeof leaf.value !== "string")) continue;
    const role = roleOf(leaf.slot);
    const condition = role?.as === "condition" ? role.condition : "";
    const isWorkload = WORKLOAD.test(condition) && leaf.slot.kind === "value";
    // Elsewhere, #N/A is how a spreadsheet says that a cell does not apply.
    const matters =
      isWorkload ||
      condition === "model" ||
      (leaf.error !== "#N/A" && (role?.as === "setting" || /quant|host|hardware|engine$/.test(condition)));
    if (leaf.error && matters) return failedFormula(sourceOf(leaf));
    if (isWorkload && isGarbled(leaf)) return notANumber(sourceOf(leaf));
  }
  return null;
}
