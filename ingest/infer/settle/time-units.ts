import { median, quantile } from "simple-statistics";
import { UNIT_SIZES } from "@/lib/metrics/units";
import type { Scope } from "../conditions/scope";
import type { ParsedName } from "../names/parse-name";
import type { Leaf } from "../tree/tree";
import { type Family, numberOf, typical, type Witness, witnessesOf } from "./evidence";
import type { Inquiry } from "./inquiry";

export interface UnitFinding {
  unit: string;
  reason: string;
}

/** Seconds since 1970 are above this, and no duration in seconds is. */
export const CLOCK_READING = 1e9;
const UNITS = ["s", "ms", "us", "ns"];
/** Units are a thousand apart, so an estimate this far off still picks one. */
const SLACK = 12;
/** In tok/s. */
const FASTEST_PREFILL = 300_000;

/** Below this, a wait beside a time per token in ms may well be in seconds. */
const SHORTEST_WAIT_IN_MS = 50;

function unitNear(secondsPerUnit: number | undefined, slack = SLACK): string | undefined {
  if (!secondsPerUnit) return undefined;
  return UNITS.find((unit) => Math.abs(Math.log(secondsPerUnit / (UNIT_SIZES.s[unit] ?? 1))) < Math.log(slack));
}

/** Roughly how many seconds the record's speeds and counts say that this time should be. */
function expectedSeconds(
  inquiry: Inquiry,
  { facts, tally, neighbours }: Witness,
  { subject, stat }: ParsedName,
): number | undefined {
  const rate = (isPrompt: boolean): number | undefined => {
    const rates = neighbours.filter((leaf) => {
      const { sense } = inquiry.fieldAt(leaf);
      return (
        sense.quantity === "rate" &&
        !sense.notMeasured &&
        sense.stat !== "sd" &&
        sense.stat !== "n" &&
        (sense.subject === "prefill") === isPrompt
      );
    });
    const slowest = rates.toSorted((a, b) => numberOf(a) - numberOf(b))[0];
    if (!slowest) return undefined;
    const { sense } = inquiry.fieldAt(slowest);
    const isShared = sense.scope === "all" || (sense.scope === null && /throughput|\btput/.test(sense.name));
    return numberOf(slowest) / (isShared ? (facts.concurrency ?? 1) : 1);
  };
  const [prompt, generation] = [(facts.input ?? Number.NaN) / (rate(true) ?? Number.NaN), rate(false) ?? Number.NaN];
  if (subject === "tpot" || subject === "itl") return 1 / generation;
  if (subject === "ttft" || subject === "prefill") return prompt;
  if (subject === "whole" && stat === null && tally.total_output_tokens && !facts.concurrency)
    return tally.total_output_tokens / generation;
  return subject === "load" ? undefined : (facts.output ?? tally.total_output_tokens ?? Number.NaN) / generation;
}

/** A closed loop keeps its streams busy, so a request takes the load over the rate at which requests complete. */
function secondsFromRequests(inquiry: Inquiry, witness: Witness, { subject, stat, name }: ParsedName): number {
  const { facts, tally, neighbours } = witness;
  const requests = tally.completed ?? tally.requests ?? Number.NaN;
  const isCountOverTime = (leaf: Leaf): boolean =>
    [witness.leaf, ...neighbours].some(
      (time) =>
        inquiry.fieldAt(time).sense.quantity === "time" &&
        Math.abs((numberOf(leaf) * numberOf(time)) / requests - 1) < 0.005,
    );
  const rate = neighbours.find((leaf) => {
    const { sense } = inquiry.fieldAt(leaf);
    if (sense.quantity === "request_rate") return sense.unit === null && !sense.notMeasured;
    return sense.name === "throughput" && isCountOverTime(leaf);
  });
  if (!rate) return Number.NaN;
  if (subject === "whole" && stat === null && !name.includes("latency")) return requests / numberOf(rate);
  const isRequestTime = subject === "e2e" || (subject === null && name.includes("latency"));
  return isRequestTime ? (facts.concurrency ?? Number.NaN) / numberOf(rate) : Number.NaN;
}

function bySize({ lead }: Family, witnesses: Witness[]): string | undefined {
  const values = witnesses.map(({ value }) => value);
  if (values.length === 0) return undefined;
  const [low, middle] = [quantile(values, 0.25), median(values)];
  const { subject } = lead.sense;
  if (subject === "tpot" || subject === "itl")
    return middle < 0.5 ? "s" : middle > 3 && middle < 2000 ? "ms" : undefined;
  if (subject === "ttft") {
    const prefillIfMs = typical(witnesses, ({ facts, value }) => (1000 * (facts.input ?? Number.NaN)) / value) ?? 0;
    const isTooShortForMs =
      low < 4 || (lead.sense.stat === "mean" && Math.min(...values) < 1) || (low < 15 && prefillIfMs > FASTEST_PREFILL);
    return isTooShortForMs && !values.every(Number.isInteger) ? "s" : undefined;
  }
  if (subject === "load") return middle < 100 && !values.every(Number.isInteger) ? "s" : undefined;
  // One stream makes between a few and a few hundred tokens a second.
  const speed = typical(
    witnesses,
    ({ facts, tally, value }) =>
      ((subject === "prefill" ? undefined : facts.outputIsLimit ? undefined : tally.output_tokens) ?? Number.NaN) /
      value,
  );
  return (
    unitNear(speed && speed / 30, 25) ??
    (middle < 20 && !values.every(Number.isInteger) && subject !== "prefill" && speed !== undefined ? "s" : undefined)
  );
}

/** The unit of each family of times, from its name, the record's arithmetic, its size or its neighbours. */
export function timeUnitsOf(inquiry: Inquiry, scope: Scope, families: Family[]): Map<Family, UnitFinding> {
  const units = new Map<Family, UnitFinding>();
  const bare = families.filter((family) => {
    const { unit } = family.lead.sense;
    if (unit) units.set(family, { unit, reason: "" });
    return !unit;
  });
  const witnesses = new Map(bare.map((family) => [family, witnessesOf(inquiry, scope, family.lead)]));
  const find = (reason: string, unitOf: (family: Family, witnesses: Witness[]) => string | undefined): void => {
    for (const family of bare.filter((open) => !units.has(open))) {
      const unit = unitOf(family, witnesses.get(family) ?? []);
      if (unit) units.set(family, { unit, reason });
    }
  };
  const likeNeighbours = (_: Family, own: Witness[]): string | undefined => {
    const slots = new Set(own.flatMap(({ neighbours }) => neighbours.map(({ slot }) => slot)));
    const found = new Set(
      bare
        .filter(
          ({ lead }) =>
            slots.has(lead.slot) && lead.sense.unknown.length === 0 && !/tpot|itl/.test(lead.sense.subject ?? ""),
        )
        .flatMap((other) => units.get(other)?.unit ?? []),
    );
    return found.size === 1 ? [...found][0] : undefined;
  };
  find("It is in the unit of its namesake.", ({ lead }, own) => {
    const namesake = families.find(
      (other) =>
        other.lead.sense.unit && other.lead.sense.subject === lead.sense.subject && lead.sense.subject !== null,
    );
    const ratio = typical(own, ({ value, neighbours }) => {
      const twin = neighbours.find(({ slot }) => slot === namesake?.lead.slot);
      return twin && (numberOf(twin) * (UNIT_SIZES.s[namesake?.lead.sense.unit ?? "s"] ?? 1)) / value;
    });
    return unitNear(ratio);
  });
  find("The record's tokens and speeds give its unit.", ({ lead }, own) =>
    unitNear(typical(own, (witness) => (expectedSeconds(inquiry, witness, lead.sense) ?? Number.NaN) / witness.value)),
  );
  find("In seconds it would be longer than its whole request.", ({ lead }, own) => {
    const whole = families.find(
      (other) =>
        units.has(other) &&
        /e2e|latency|total/.test(other.lead.sense.name) &&
        /^(null|whole|e2e)$/.test(String(other.lead.sense.subject)) &&
        other.lead.sense.unknown.length === 0,
    );
    const size = (whole && UNIT_SIZES.s[units.get(whole)?.unit ?? ""]) ?? Number.NaN;
    const share = typical(own, ({ value, neighbours }) => {
      const request = neighbours.find(({ slot }) => slot === whole?.lead.slot);
      return request && value / (numberOf(request) * size);
    });
    return lead.sense.subject === "ttft" && share !== undefined && share > 1.5 && share <= 1000 ? "ms" : undefined;
  });
  find("In seconds it would be longer than the load and the request rate allow.", ({ lead }, own) => {
    const share = typical(own, ({ value, facts, neighbours }) => {
      const rate = neighbours.find((leaf) => inquiry.fieldAt(leaf).sense.quantity === "request_rate");
      return rate && (value * numberOf(rate)) / (facts.concurrency ?? Number.NaN);
    });
    return lead.sense.subject === "ttft" && share !== undefined && share > 3 && share <= 1000 ? "ms" : undefined;
  });
  find("The requests and their rate give its unit.", ({ lead: { sense } }, own) =>
    unitNear(
      typical(own, (witness) => secondsFromRequests(inquiry, witness, sense) / witness.value),
      3,
    ),
  );
  find("Only one unit suits its size.", bySize);
  find("It is in the unit of the times beside it.", likeNeighbours);
  find("It is in the unit of the time per token beside it.", ({ lead }, own) => {
    const isInMs = bare.some(
      (other) => /tpot|itl/.test(other.lead.sense.subject ?? "") && units.get(other)?.unit === "ms",
    );
    const isLong = own.length > 0 && own.every(({ value }) => value >= SHORTEST_WAIT_IN_MS);
    return isInMs && isLong && lead.sense.subject === "ttft" ? "ms" : undefined;
  });
  find("It is in the unit of the same figure elsewhere.", ({ lead }) => {
    const [value = 0] = lead.numbers;
    const same = bare.find(
      (other) =>
        units.has(other) &&
        lead.sense.subject === "ttft" &&
        other.lead.sense.subject === "ttft" &&
        value >= Math.min(...other.lead.numbers) &&
        value <= Math.max(...other.lead.numbers),
    );
    return same && units.get(same)?.unit;
  });
  return units;
}
