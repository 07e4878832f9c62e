import type { Role } from "@/lib/results/mapping";
import type { Condition } from "@/lib/workload/conditions";
import { numberHint } from "../names/hint";
import { looksLikeModel, readLabel } from "../names/label";
import { nameOf } from "../names/words";
import { KNOB_NAMES } from "../vocabulary/conditions";
import { NUMBERED_LEVEL } from "../vocabulary/values";
import { hasAggregate } from "./evidence";
import { conditionRole, type Field, type Inquiry } from "./inquiry";
import { mostly, textsOf } from "./named-conditions";
import { CLOCK_READING } from "./time-units";

/** The name of the object whose keys these are. An item of a list has none. */
function parentName({ slot }: Field): string {
  return slot.pattern.endsWith("/*/{key}") ? "" : nameOf(slot.keys.at(-1) ?? "");
}

function keyCondition(inquiry: Inquiry, field: Field): Condition | "setting" | null {
  const parent = parentName(field)
    .replace(/\b(results?|by|per|vs|sweep|scaling|tests?|curve|levels?|data|stats)\b/g, "")
    .trim();
  const hint = numberHint(parent)?.hint;
  const [least, most] = [Math.min(...field.numbers), Math.max(...field.numbers)];
  if (KNOB_NAMES.test(parent)) return "setting";
  if (/concurren|parallel|users|streams/.test(parent) || (hint === "maybe_concurrency" && least < 32))
    return "concurrency";
  if (hint === "depth_tokens" || hint === "request_rate") return hint;
  if (hint === "output_tokens" || hint === "nominal_output_tokens") return "nominal_output_tokens";
  if (hint === "maybe_concurrency") return "setting";
  if (/context|prompt|input|prefill/.test(parent) && most >= 64) return "nominal_input_tokens";
  if (
    least >= 64 &&
    (most >= 1000 || inquiry.withCondition("input_tokens").some(({ varies }) => varies) || /ttft/.test(parent))
  )
    return "nominal_input_tokens";
  const isLadder = least <= 4 && most <= 512 && !(most - least + 1 === new Set(field.numbers).size && most > 2);
  return isLadder && field.numbers.every(Number.isInteger) && least > 0 && hasAggregate(inquiry) ? "concurrency" : null;
}

function settleNumberedLevels(inquiry: Inquiry, field: Field): void {
  const isOfStreams = ({ sense }: Field): boolean =>
    sense.quantity === "rate" && /\b(agg|aggregate|perstream)\b/.test(`${sense.name} ${sense.context.join(" ")}`);
  if (inquiry.withCondition("concurrency").length === 0 && inquiry.figures.some(isOfStreams))
    inquiry.settle(field, conditionRole("concurrency"), "The keys number the levels of a test of several streams.");
}

/** Settles what the keys of an object are values of, where that is plain. The rest are read as labels. */
export function settleKey(inquiry: Inquiry, field: Field): void {
  if (!field.sample.some(({ entry }) => inquiry.layout.holdsResults(entry))) return;
  if (field.varies && textsOf(field).every((text) => NUMBERED_LEVEL.test(text))) {
    settleNumberedLevels(inquiry, field);
    return;
  }
  if (!field.isNumeric) {
    const isNamedInside = field.sample.some(({ entry }) =>
      inquiry.withCondition("model").some(({ slot }) => entry.leaves.some((leaf) => leaf.slot === slot)),
    );
    const isModel =
      /^(by |per )?models?$/.test(parentName(field)) ||
      (mostly(field, looksLikeModel) &&
        textsOf(field).every((text) => !/[\s|,]/.test(text) && !readLabel(text).engine));
    if (isModel && !isNamedInside) inquiry.settle(field, conditionRole("model"), "The keys name models.");
    else if (/^(by |per )?(host|machine|node)s?$/.test(parentName(field)))
      inquiry.settle(field, conditionRole("host"), "The keys name hosts.");
    return;
  }
  const isRepeated = field.sample.every(({ entry, amount }) =>
    entry.leaves.some(
      (leaf) => leaf.slot !== field.slot && leaf.amount?.number === amount?.number && inquiry.roleOf(leaf.slot),
    ),
  );
  const isIndex =
    Math.min(...field.numbers) <= 1 &&
    new Set(field.numbers).size > 2 &&
    Math.max(...field.numbers) <= new Set(field.numbers).size;
  const condition = keyCondition(inquiry, field);
  const answers: Role[] = [
    conditionRole("concurrency"),
    conditionRole("nominal_input_tokens"),
    conditionRole("nominal_output_tokens"),
    { as: "setting" },
  ];
  if (Math.min(...field.numbers) > CLOCK_READING) inquiry.ignore(field, "The keys are points in time.");
  else if (isRepeated) inquiry.ignore(field, "The records repeat it under a name.");
  else if (condition)
    inquiry.settle(
      field,
      condition === "setting" ? { as: "setting" } : conditionRole(condition),
      "By its parent's name and the size of the keys.",
      40,
    );
  else if (isIndex && !hasAggregate(inquiry)) inquiry.ignore(field, "The keys only number the records.");
  else inquiry.ask(field, "The records are keyed by numbers that nothing explains.", answers);
}
