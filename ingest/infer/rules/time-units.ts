import { median } from "simple-statistics";
import { UNIT_SIZES } from "@/lib/metrics/units";
import { type Field, isCentre, says } from "../fields/field";
import { errorOf, numberOf, type Observation, typical } from "../fields/observation";
import type { KnownFile } from "../resolve/known-file";
import { FACTOR, OF_EXPECTED_TIME, SPEED, TIME_SIZES } from "../vocabulary/thresholds";
import type { Rule } from "./rule";

const UNITS = ["s", "ms", "us", "ns"];

/** The units in which a measure of the records, such as a time over what it should be, lies within a range. */
function unitsWhere(
  records: Observation[],
  measure: (record: Observation) => number,
  least: number,
  most: number,
): string[] {
  const found = typical(records, measure);
  return UNITS.filter(
    (unit) => found * (UNIT_SIZES.s[unit] ?? 1) >= least && found * (UNIT_SIZES.s[unit] ?? 1) <= most,
  );
}

function sizesOf({ subject }: Field): readonly [number, number, number] {
  if (subject === "ttft" || subject === "load") return TIME_SIZES[subject];
  return subject === "prefill"
    ? TIME_SIZES.ttft
    : subject === "tpot" || subject === "itl"
      ? TIME_SIZES.tpot
      : TIME_SIZES.request;
}

function isOfRequest(field: Field): boolean {
  return sizesOf(field) === TIME_SIZES.request;
}

/** Roughly how many seconds the record's speeds and counts say that this time should be. */
function expectedSeconds(field: Field, record: Observation, file: KnownFile): number {
  const speedOf = (isPrompt: boolean): number => {
    const speeds = file.beside(
      record,
      (other) =>
        other.quantity === "rate" &&
        isCentre(other) &&
        (other.subject === "prefill") === isPrompt &&
        (says(other, "tokens") || other.subject !== null),
    );
    const perStream = speeds.map((leaf) => {
      const other = file.fieldAt(leaf);
      const isShared =
        other.scope === "all" ||
        (other.scope === null && (says(other, "throughput") || file.meaningOf(other) === "output_tps"));
      return numberOf(leaf) / ((isShared && record.users) || 1);
    });
    return Math.min(...perStream);
  };
  const sizes = sizesOf(field);
  if (sizes === TIME_SIZES.load) return NaN;
  if (sizes === TIME_SIZES.tpot) return 1 / speedOf(false) || (record.latency - (record.ttft || 0)) / record.output;
  if (sizes === TIME_SIZES.ttft) return record.input / speedOf(true) || NaN;
  const isOfAll = field.stat === null && !says(field, "oneRequest");
  return ((isOfAll && record.total_output_tokens / (record.users || 1)) || record.output) / speedOf(false) || NaN;
}

function unitRule(rule: Omit<Extract<Rule, { decides: string }>, "looksAt" | "decides">): Rule {
  return {
    ...rule,
    looksAt: ["time"],
    decides: "unit",
    propose: (field, records, file) => !field.unit && rule.propose(field, records, file),
  };
}

/** The unit of a time whose name gives none. */
export const TIME_UNIT_RULES: Rule[] = [
  unitRule({
    name: "possible-size",
    reason: "In any other unit it would be impossibly short or long.",
    evidence: "proven",
    propose: (field, records) => {
      const [least, , most] = sizesOf(field);
      const tokensOf = (record: Observation): number =>
        isOfRequest(field) ? record.countedOutput : sizesOf(field) === TIME_SIZES.ttft ? record.input : NaN;
      const [fastest, slowest] = isOfRequest(field)
        ? [SPEED.fastestStream, SPEED.slowestStream]
        : [SPEED.fastestPrefill, 0];
      const isTimed =
        field.stat !== null ||
        says(field, "oneRequest") ||
        !records.some(({ isUnderLoad, requests }) => isUnderLoad || requests > 1);
      const bySpeed = isTimed
        ? unitsWhere(records, (record) => record.value / tokensOf(record), 1 / fastest, 1 / slowest)
        : [];
      const shortest = Math.min(...records.map(({ value }) => value));
      const bySize = unitsWhere(records, ({ value }) => value, least, most).filter(
        (unit) => shortest * (UNIT_SIZES.s[unit] ?? 1) >= least / FACTOR.farApart,
      );
      return bySize.filter((unit) => bySpeed.length === 0 || bySpeed.includes(unit));
    },
  }),
  unitRule({
    name: "unit-from-speeds",
    reason: "The record's tokens and speeds give its unit.",
    evidence: "proven",
    propose: (field, records, file) =>
      unitsWhere(records, (record) => record.value / expectedSeconds(field, record, file), ...OF_EXPECTED_TIME),
  }),
  unitRule({
    name: "unit-from-request-rate",
    reason: "The number of requests and their rate give its unit.",
    evidence: "proven",
    propose: (field, records) => {
      if (field.subject === "ttft")
        return unitsWhere(records, ({ value, users, rps }) => (value * rps) / users, 0, FACTOR.farApart);
      const isOfAll = field.stat === null && !says(field, "oneRequest");
      const measure = ({ value, rps, users, requests }: Observation): number =>
        (value * rps) / (isOfAll ? requests : users);
      return isOfRequest(field) && unitsWhere(records, measure, 1 / FACTOR.farApart, FACTOR.farApart);
    },
  }),
  unitRule({
    name: "unit-from-other-times",
    reason: "A wait cannot outlast its request, nor a figure differ a thousandfold from its twin.",
    evidence: "proven",
    propose: (field, records, file) => {
      const secondsOf = (record: Observation, test: (other: Field) => boolean): number => {
        const [leaf] = file.beside(
          record,
          (other) => test(other) && isCentre(other) && other.unknown.length === 0 && file.secondsPerUnit(other) > 0,
        );
        return leaf ? numberOf(leaf) * file.secondsPerUnit(file.fieldAt(leaf)) : NaN;
      };
      const isTwin = (other: Field): boolean =>
        Boolean(other.unit) && other.subject === field.subject && field.subject !== null;
      const byTwin = unitsWhere(
        records,
        (record) => record.value / secondsOf(record, isTwin),
        1 / FACTOR.farApart,
        FACTOR.farApart,
      );
      if (byTwin.length > 0 || field.subject === "load") return byTwin;
      return isOfRequest(field)
        ? field.subject !== "decode" &&
            unitsWhere(
              records,
              (record) => record.value / secondsOf(record, ({ subject }) => subject === "ttft"),
              1 / FACTOR.noise,
              Infinity,
            )
        : unitsWhere(
            records,
            (record) => record.value / secondsOf(record, (other) => isOfRequest(other) && other.subject !== "decode"),
            0,
            FACTOR.noise,
          );
    },
  }),
  unitRule({
    name: "unit-of-neighbours",
    reason: "The script's other times without a unit are all in this one.",
    evidence: "stated",
    propose: (field, _, file) => {
      const others = file.figures.filter(
        (other) =>
          other.quantity === "time" &&
          !other.unit &&
          other.subject !== field.subject &&
          other.unknown.length === 0 &&
          sizesOf(other) !== TIME_SIZES.tpot,
      );
      const sizes = new Set(others.map((other) => file.secondsPerUnit(other)).filter(Boolean));
      return (
        sizesOf(field) !== TIME_SIZES.tpot &&
        sizes.size === 1 &&
        UNITS.filter((unit) => sizes.has(UNIT_SIZES.s[unit] ?? 0))
      );
    },
  }),
  unitRule({
    name: "usual-unit",
    reason: "Nothing in the file gives its unit.",
    evidence: "guessed",
    propose: (field, records) => {
      const middle = records.length > 0 ? median(records.map(({ value }) => value)) : 1;
      const distance = (unit: string): number => errorOf(middle * (UNIT_SIZES.s[unit] ?? 1), sizesOf(field)[1]);
      return UNITS.toSorted((a, b) => distance(a) - distance(b)).slice(0, 2);
    },
  }),
];
