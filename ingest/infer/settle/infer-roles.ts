import type { MetricId } from "@/lib/metrics/metrics";
import type { Role } from "@/lib/results/mapping";
import { looksLikeModel } from "../names/label";
import type { Slot, Tree } from "../tree/tree";
import { BOOKKEEPING, KNOB_NAMES } from "../vocabulary/conditions";
import { DESCRIPTIVE_SECTION, OTHER_KIND_OF_FILE, TELLING_METRICS } from "../vocabulary/figures";
import { completeSenses, isNamedLikeFigure, objectionTo, withExtremes } from "./candidates";
import { settleVersion } from "./engine-version";
import { metricRole } from "./figure-roles";
import { type Field, fieldsOf, Inquiry, type Verdict } from "./inquiry";
import { hintOf, mostly, ownName, settleNamedConditions } from "./named-conditions";
import { settleRates } from "./rates";
import { settleResources } from "./resources";
import { settleRepeats, settleRivals } from "./rivals";
import { withStreamRecords } from "./streams";
import { settleTimes } from "./times";
import { settleLabels, settleVariants } from "./variants";
import { settleWorkload } from "./workload";

export interface Inference {
  verdicts: Map<Slot, Verdict>;
  /** Whether the file holds a result, or something that a person could confirm as one. */
  isBenchmark: boolean;
}

const MOST_CRYPTIC = 8;

function namesModel(inquiry: Inquiry): boolean {
  return [...inquiry.withCondition("model"), ...inquiry.withCondition("label")].some((field) =>
    mostly(field, looksLikeModel),
  );
}

function countsTokens(inquiry: Inquiry): boolean {
  const isInQuestion = ({ answers }: Verdict): boolean =>
    answers?.length === 1 && answers[0]?.as === "condition" && answers[0].condition === "output_tokens";
  if ([...inquiry.verdicts.values()].some(isInQuestion)) return true;
  return (["input_tokens", "output_tokens", "total_output_tokens"] as const).some((condition) =>
    inquiry.withCondition(condition).some(({ sense }) => /tokens|eval|prefill|predict/.test(sense.name)),
  );
}

function holdsResults(inquiry: Inquiry): boolean {
  if (
    inquiry.fields.some((field) => OTHER_KIND_OF_FILE.test(ownName(field))) &&
    !inquiry.figures.some(({ sense }) => /ttft|decode|prefill/.test(sense.subject ?? ""))
  )
    return false;
  const isAboutModels = namesModel(inquiry) || countsTokens(inquiry);
  const metricsOf = ({ slot }: Field): MetricId[] => {
    const verdict = inquiry.verdicts.get(slot);
    return [verdict?.role, ...(verdict?.answers ?? [])].flatMap((role) => (role?.as === "metric" ? [role.metric] : []));
  };
  const isTimedPhase =
    (["prefill_time", "decode_time", "duration"] as const).some((time) => inquiry.withCondition(time).length > 0) &&
    countsTokens(inquiry);
  return (
    isTimedPhase ||
    inquiry.figures.some((field) => {
      const isOfTokens =
        /\b(tps|ttft|tpot|itl|tokens|tg)\b/.test(field.sense.name) ||
        (field.sense.quantity !== null && /\b(prefill|decode)\b/.test(field.sense.name));
      const isOwn = (metric: MetricId): boolean =>
        (TELLING_METRICS.has(metric) && isOfTokens) || (isAboutModels && /_(tps|s|rps)$/.test(metric));
      return field.sample.length > 0 && metricsOf(field).some(isOwn);
    })
  );
}

/** Measured-looking numbers under names that say nothing, in a file that is about models. */
function askAboutCryptic(inquiry: Inquiry): boolean {
  const isMeasured = (field: Field): boolean =>
    field.slot.kind === "value" &&
    field.isNumeric &&
    !field.sense.notMeasured &&
    field.sense.quantity === null &&
    !hintOf(field) &&
    !BOOKKEEPING.test(ownName(field)) &&
    !KNOB_NAMES.test(ownName(field)) &&
    !field.sense.context.some((name) => DESCRIPTIVE_SECTION.test(name)) &&
    field.numbers.some((number) => !Number.isInteger(number) && number > 1) &&
    field.numbers.every((number) => number >= 0);
  const hasWorkload =
    countsTokens(inquiry) || inquiry.withCondition("concurrency").length + inquiry.withCondition("hardware").length > 0;
  const cryptic = inquiry.unsettled().filter((field) => isMeasured(field) && (field.varies || hasWorkload));
  const isScored = inquiry.fields.some(
    ({ sense }) => sense.notMeasured?.includes("score") || /\b(price|cost|usd)\b/.test(sense.name),
  );
  if (
    !(namesModel(inquiry) || countsTokens(inquiry)) ||
    (isScored && !hasWorkload) ||
    inquiry.fields.some((field) => OTHER_KIND_OF_FILE.test(ownName(field)))
  )
    return false;
  for (const field of cryptic.slice(0, MOST_CRYPTIC)) {
    const rates = (["decode_tps", "e2e_tps", "prefill_tps", "output_tps"] as const).map((metric) =>
      metricRole(field, metric),
    );
    const unit = Math.max(...field.numbers) > 60 ? "ms" : "s";
    inquiry.ask(field, "It looks measured, but its name does not say what.", [
      ...rates,
      metricRole(field, "ttft_s", unit),
      metricRole(field, "e2e_s", unit),
    ]);
  }
  return cryptic.length > 0;
}

/** A tree's fields with what their names say, which no given role changes. */
export function sensedFields(tree: Tree): Field[] {
  return withStreamRecords(withExtremes(completeSenses(fieldsOf(tree))));
}

/** Works out each field's role. The `given` roles are taken as true and serve as evidence for the rest. */
export function inferRoles(tree: Tree, fields: Field[], given: Map<Slot, Role>): Inference {
  const named = fields.filter(isNamedLikeFigure);
  const objections = new Map(named.map((field) => [field, objectionTo(field, fields)]));
  const figures = fields.filter((field) => objections.get(field) === null || given.get(field.slot)?.as === "metric");
  const inquiry = new Inquiry(tree, fields, figures);
  const pinned = new Set(fields.filter(({ slot }) => given.has(slot)));
  for (const field of pinned) inquiry.settle(field, given.get(field.slot) as Role, "");
  settleNamedConditions(inquiry);
  settleVersion(inquiry);
  settleRivals(inquiry, pinned);
  settleWorkload(inquiry, pinned);
  // Labels hold lengths and loads that the arithmetic needs, but only settled figures show which of them are variants.
  const labels = settleLabels(inquiry);
  for (const field of inquiry.unsettled(named)) {
    const objection = objections.get(field);
    if (objection) inquiry.ignore(field, objection);
  }
  settleResources(inquiry);
  settleTimes(inquiry);
  settleRates(inquiry, pinned);
  settleRepeats(inquiry, pinned);
  settleRivals(inquiry, pinned);
  const isBenchmark = holdsResults(inquiry) || askAboutCryptic(inquiry);
  if (isBenchmark) settleVariants(inquiry, labels);
  return { verdicts: inquiry.verdicts, isBenchmark };
}
