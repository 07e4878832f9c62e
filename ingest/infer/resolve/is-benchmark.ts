import { isMetric } from "@/lib/metrics/metrics";
import { isScore } from "@/lib/metrics/scores";
import { type Field, isRound, mostly, says } from "../fields/field";
import type { ParsedFile } from "../fields/parse-file";
import { looksLikeEngine, looksLikeModel } from "../names/label";
import { CUES } from "../vocabulary/cues";
import { TELLING_METRICS } from "../vocabulary/figures";
import type { Meaning } from "./verdict";
import { meaningOf, type Verdicts } from "./verdict";

/** Whether a file holds a result of a language model, or something that a person could confirm as one. */
export function isBenchmark({ fields, prose }: ParsedFile, verdicts: Verdicts): boolean {
  const meaningAt = ({ slot }: Field): Meaning | undefined => meaningOf(verdicts.get(slot)?.role);
  const having = (...meanings: Meaning[]): Field[] =>
    fields.filter((field) => field.sample.length > 0 && meanings.includes(meaningAt(field) ?? "unknown"));
  const timed = fields.flatMap((field) => {
    const metric = meaningAt(field) ?? "";
    return isMetric(metric) && /_(tps|s|rps)$/.test(metric) && field.sample.length > 0 ? { field, metric } : [];
  });
  if (timed.some(({ field }) => verdicts.get(field.slot)?.evidence === "confirmed")) return true;
  const hasPhases = timed.some(({ field }) => /ttft|decode|prefill|output/.test(field.subject ?? ""));
  const isOfOtherKind = (other: Field): boolean =>
    CUES.otherKindOfFile.test(other.key) &&
    other.sample.length > 0 &&
    !other.numbers.includes(0) &&
    other.context.length < 2;
  if (!hasPhases && fields.some(isOfOtherKind)) return false;
  const countsTokens = having("input_tokens", "nominal_input_tokens", "output_tokens", "total_output_tokens").some(
    (field) => says(field, "ofLanguageModel"),
  );
  const isAboutModels = countsTokens || having("model", "label").some((field) => mostly(field, looksLikeModel));
  const namesEngines =
    having("engine").some((field) => mostly(field, looksLikeEngine)) ||
    (having("concurrency").length > 0 && prose.some((text) => CUES.aboutModels.test(text)));
  const namesQuants = having("quant").length > 0;
  const hasScore = fields.some((field) => {
    const meaning = meaningAt(field) ?? "";
    // Any classifier has an accuracy.
    return isScore(meaning) && (isAboutModels || namesQuants || meaning !== "accuracy");
  });
  return (
    hasScore ||
    timed.some(
      ({ field, metric }) =>
        isAboutModels ||
        namesEngines ||
        (TELLING_METRICS.has(metric) &&
          (field.quantity !== null || !field.numbers.every(isRound)) &&
          says(field, "ofLanguageModel")),
    ) ||
    (countsTokens && having("prefill_time", "decode_time", "duration").length > 0) ||
    (isAboutModels && [...verdicts.values()].some(({ role }) => role === null))
  );
}
