import { FIGURE_KINDS, type Field, isCentre, isRound, isUnder, says } from "../fields/field";
import { errorOf, numberOf, roundingOf, typical } from "../fields/observation";
import { hasLooseNumber } from "../names/parse-name";
import type { KnownFile } from "../resolve/known-file";
import { spread } from "../tree/tree";
import { CUES } from "../vocabulary/cues";
import { LENGTH, SAMPLE, TOLERANCE, UNIX_SECONDS } from "../vocabulary/thresholds";
import type { Rule } from "./rule";

function hasTwin(field: Field, file: KnownFile, test: (other: Field) => boolean): boolean {
  return file.fields.some((other) => other !== field && other.quantity === field.quantity && test(other));
}

function isSince1970({ unit, numbers }: Field): boolean {
  const positive = numbers.filter((number) => number > 0);
  const areDates = (scale: number): boolean =>
    positive.every((number) => number > scale * UNIX_SECONDS[0] && number < scale * UNIX_SECONDS[1]);
  // Nanoseconds are whole numbers, and differ by more than the seconds of one day do.
  const isOneDay = positive.length > 1 && Math.max(...positive) - Math.min(...positive) < 86_400;
  return (
    unit !== "ns" &&
    positive.length > 0 &&
    (areDates(1000) || (areDates(1) && (isOneDay || !positive.every(Number.isInteger))))
  );
}

/** Numbers that are named like a figure and are none. */
export const EXCLUSION_RULES: Rule[] = [
  {
    name: "not-measured",
    reason: "By its name it is a score, a ratio, a limit, a point in time or something else that is not stored.",
    evidence: "stated",
    looksAt: [...FIGURE_KINDS],
    propose: (field) => field.notMeasured !== null && "ignore",
  },
  {
    name: "forecast",
    reason: "It is a forecast, beside the figure that was measured.",
    evidence: "stated",
    looksAt: [...FIGURE_KINDS],
    propose: (field, _, file) =>
      says(field, "estimate") && hasTwin(field, file, (other) => says(other, "measured")) && "ignore",
  },
  {
    name: "typed-limit",
    reason: "It is a round number in a configuration, a lone maximum or a column of limits, so somebody typed it.",
    evidence: "stated",
    looksAt: [...FIGURE_KINDS],
    propose: (field, _, file) => {
      if (field.numbers.length === 0 || !field.numbers.every((number) => Number(number.toPrecision(2)) === number))
        return null;
      const isLadder =
        field.quantity === "time" &&
        field.unknown.length > 0 &&
        field.sample.every((leaf) => leaf.entry.leaves[0] === leaf);
      if (field.varies) return isLadder && "ignore";
      const isLoneExtreme =
        (field.stat === "min" || field.stat === "max") &&
        (field.quantity === "rate" || field.quantity === "time") &&
        !hasTwin(field, file, (other) => other.subject === field.subject && isCentre(other));
      return (isUnder(field, "configuration") || isLoneExtreme) && "ignore";
    },
  },
  {
    name: "other-rate",
    reason: "It is a rate of something other than tokens or all requests.",
    evidence: "stated",
    looksAt: ["speed"],
    propose: (field) => {
      if (field.quantity === "request_rate")
        return !field.unknown.every((word) => CUES.achieved.test(word)) && "ignore";
      const isShare =
        field.unknown.length > 0 && !says(field, "tokens") && field.numbers.every((number) => number <= 1);
      const isTyped =
        !says(field, "tokens") &&
        field.subject === "prefill" &&
        field.numbers.every((number) => number <= 8 && isRound(number));
      return (
        ((says(field, "bareRate") && !says(field, "bareRequestRate")) ||
          isShare ||
          isTyped ||
          field.subject === "load") &&
        "ignore"
      );
    },
  },
  {
    name: "one-trial",
    reason: "It is one numbered trial of a figure whose statistics are given.",
    evidence: "stated",
    looksAt: ["speed", "time"],
    propose: (field, _, file) =>
      hasLooseNumber(field) &&
      hasTwin(field, file, (other) => other.subject === field.subject && other.stat !== null) &&
      "ignore",
  },
  {
    name: "clock-reading",
    reason: "It is a date, or lies just after a start time, so it is a reading of a clock.",
    evidence: "proven",
    looksAt: ["time", "speed"],
    propose: (field, records, file) => {
      const reach = field.unit ? 1.01 : 1.2;
      const isAfterStart = ({ value, leaf }: (typeof records)[number]): boolean =>
        value > 100 &&
        leaf.entry.leaves.some(
          (other) =>
            other !== leaf &&
            says(file.fieldAt(other), "start") &&
            value >= numberOf(other) &&
            value < reach * numberOf(other),
        );
      return (isSince1970(field) || (records.length > 0 && records.every(isAfterStart))) && "ignore";
    },
  },
  {
    name: "share-of-request",
    reason: "It is a fixed share of the request's time, so it was not measured.",
    evidence: "proven",
    looksAt: ["time"],
    propose: (field, records, file) => {
      if (field.subject !== "ttft" || records.length < (says(field, "estimate") ? 1 : 2)) return null;
      const isShare = (share: number): boolean =>
        errorOf(share, Number(share.toPrecision(2))) < 1e-9 && share >= 0.01 && share < 0.99;
      const isFixed = (record: (typeof records)[number]): boolean =>
        roundingOf(record.leaf) < 1e-5 &&
        file
          .beside(record, ({ quantity, subject }) => quantity === "time" && subject !== "ttft")
          .some((time) => isShare(record.value / numberOf(time)));
      return records.every(isFixed) && "ignore";
    },
  },
  {
    name: "includes-the-wait",
    reason: "It is the whole request's time over its tokens, so it includes the wait for the first.",
    evidence: "proven",
    looksAt: ["time"],
    propose: (field, records, file) => {
      if (field.subject !== "tpot" && field.subject !== "itl") return null;
      // Where the wait is a sliver of the request, both formulas give the same number.
      const error = typical(records, ({ value, leaf, countedOutput, latency, ttft }) =>
        ttft < 0.02 * latency
          ? 1
          : errorOf(value * file.secondsPerUnit(field), latency / countedOutput) -
            Math.min(roundingOf(leaf), TOLERANCE.exact),
      );
      return error < TOLERANCE.exact / 3 && "ignore";
    },
  },
  {
    name: "prompt-over-whole-time",
    reason: "It is the prompt's tokens over the whole time, generation included, which is no prefill speed.",
    evidence: "proven",
    looksAt: ["speed"],
    propose: (field, records) => {
      if (field.subject !== "prefill") return null;
      const error = typical(records, (record) => {
        const { value, leaf, input, output, requests, users, duration, latency, ttft, rps, total, sum } = record;
        const tokens = record.total_input_tokens || input * (requests || users || 1);
        const time = duration || latency;
        const overTime =
          output > LENGTH.fewestTimed && !(ttft > 0.9 * time) ? [tokens / time, input / latency, rps * input] : [];
        // Some scripts add up the speeds of the two phases, and then they name this one.
        return (
          errorOf(value, ...overTime, says(field, "prefill") ? NaN : total - sum) -
          Math.min(roundingOf(leaf), TOLERANCE.averaged)
        );
      });
      return error < (says(field, "overall") ? TOLERANCE.summed : TOLERANCE.exact) && "ignore";
    },
  },
  {
    name: "repeated-headline",
    reason: "It repeats one value of a longer list, without that value's workload.",
    evidence: "proven",
    looksAt: ["speed", "time"],
    propose: (field, records, file) => {
      if (!says(field, "headline") && !field.context.some((name) => CUES.headline.test(name))) return null;
      const lists = file.figures.filter(
        (other) =>
          other.quantity === field.quantity && other.sample.length > records.length && !says(other, "headline"),
      );
      const isIn = ({ sample }: Field): boolean =>
        records.every(({ leaf, value }) =>
          sample.some(
            (twin) =>
              twin.entry !== leaf.entry &&
              errorOf(value, numberOf(twin)) <= Math.min(roundingOf(leaf), TOLERANCE.averaged),
          ),
        );
      return records.length > 0 && spread(lists, SAMPLE.fields).some(isIn) && "ignore";
    },
  },
];
