import { METRICS } from "@/lib/metrics/metrics";
import type { FieldReport, Role } from "@/lib/results/mapping";
import type { Question, Unread } from "@/lib/results/reading";
import { CONDITION_LABELS } from "@/lib/workload/conditions";
import { nameOf } from "./names/words";
import type { Verdict } from "./settle/inquiry";
import { isFilled, type Leaf, type Slot, sourceOf } from "./tree/tree";
import { SENTENCE } from "./vocabulary/values";

const SAMPLES = 3;
const LONGEST_SAMPLE = 60;
const WRITTEN_TEXT =
  /\b(prompts?|response|output|answer|text|content|messages?|completion|question|reply|preview|sample|reasoning|thinking|generated)\b/;

/** Prompts and generated text are private, so only their length is shown. */
function sampleOf(leaf: Leaf, role: Role | null): string {
  const { written } = sourceOf(leaf);
  if (typeof leaf.value !== "string" || leaf.amount) return written.slice(0, LONGEST_SAMPLE);
  const isName = role?.as === "condition" && /^(model|hardware)$/.test(role.condition);
  const isUnused = role === null || role.as === "ignore";
  const isProse =
    (isUnused && WRITTEN_TEXT.test(nameOf(leaf.slot.keys.slice(-2).join(" ")))) || (!isName && SENTENCE.test(written));
  return isProse || written.length > (isName ? 200 : LONGEST_SAMPLE) ? `text of ${written.length} characters` : written;
}

function samplesOf(slot: Slot, role: Role | null): string[] {
  const samples = new Set<string>();
  for (const leaf of slot.leaves.filter(isFilled).slice(0, 200)) {
    if (samples.size < SAMPLES) samples.add(sampleOf(leaf, role));
  }
  return [...samples];
}

function labelOf(role: Role): string {
  if (role.as === "metric") return `${METRICS[role.metric].label} (${role.unit})`;
  if (role.as === "condition") return CONDITION_LABELS[role.condition] + (role.unit ? ` (${role.unit})` : "");
  return role.as === "setting" ? "A setting" : "None of these: ignore it";
}

/** Questions first, then figures, conditions, settings and what was ignored. */
export function fieldReports(verdicts: Map<Slot, Verdict>): FieldReport[] {
  const order = ({ role, answers }: Verdict): number =>
    answers ? -2 : ["metric", "condition", "setting", "ignore"].indexOf(role?.as ?? "");
  return [...verdicts]
    .sort(([, a], [, b]) => order(a) - order(b))
    .map(([slot, { role, reason, evidence = "stated" }]) => ({
      path: slot.pattern,
      samples: samplesOf(slot, role),
      role,
      reason,
      rule: "by-name",
      evidence,
    }));
}

export function questionsIn(verdicts: Map<Slot, Verdict>): Question[] {
  return [...verdicts].flatMap(([slot, { answers, reason }]) => {
    if (!answers) return [];
    const roles: Role[] = [...answers, { as: "ignore" }];
    return {
      code: "field" as const,
      message: `What is ${slot.pattern} (${samplesOf(slot, null).join(", ")})? ${reason}`,
      path: slot.pattern,
      answers: roles.map((role) => ({ label: labelOf(role), role })),
    };
  });
}

/** The numeric fields among these. */
export function unreadAmong(slots: Slot[]): Unread[] {
  return slots.flatMap((slot) => {
    const numeric = slot.kind === "value" ? slot.leaves.filter((leaf) => leaf.amount || leaf.list) : [];
    const samples = numeric.slice(0, SAMPLES).map((leaf) => sampleOf(leaf, null));
    return numeric.length > 0 ? [{ path: slot.pattern, count: numeric.length, samples }] : [];
  });
}
