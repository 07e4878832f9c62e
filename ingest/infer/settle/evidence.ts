import { mean, median } from "simple-statistics";
import type { MetricId } from "@/lib/metrics/metrics";
import { factorOf } from "../apply/measurements";
import type { Statement } from "../conditions/conditions";
import type { Scope } from "../conditions/scope";
import { type Leaf, spread } from "../tree/tree";
import { FILLER_WORDS, STAT_WORDS } from "../vocabulary/figures";
import type { Field, Inquiry } from "./inquiry";

/** The fields that give one figure: its value, its statistics, its trials. They are settled together. */
export interface Family {
  /** The member that best stands for the figure. */
  lead: Field;
  members: Field[];
  name: string;
}

/** One value of a figure, with the record around it. */
export interface Witness extends Statement {
  leaf: Leaf;
  value: number;
  /** Another figure of the same record, in its metric's unit. */
  figure: (metric: MetricId) => number | undefined;
  /** The record's other speeds of generation, settled or not. */
  speeds: number[];
  /** A sum over streams that is named as decode, so that a share of it leaves out the wait. */
  decodeSum: number | undefined;
  /** The record's other leaves that may be figures of the same test. */
  neighbours: Leaf[];
}

const WITNESSES = 40;
/** Bounds the work for one field where records are very wide. */
const MOST_LEAVES = 5000;
const SAME_FIGURE = 0.15;
export const CENTRES = [null, "mean", "p50"];

export function numberOf(leaf: Leaf): number {
  return leaf.list ? mean(leaf.list) : (leaf.amount?.number ?? 0);
}

/** The relative error that rounding may have left in a number as written. */
export function roundingOf(leaf: Leaf): number {
  const number = leaf.list?.[0] ?? leaf.amount?.number ?? 0;
  const decimals = /\.(\d+)$/.exec(String(number))?.[1]?.length ?? 0;
  return number > 0 ? (0.5 * 10 ** -decimals) / number : 0;
}

/** `tps` beside a very different `avg_tps` is another figure: often the sum over streams beside one stream's speed. */
function disagrees({ sense, sample }: Field, family: Family | undefined): boolean {
  if (!family || sense.stat !== null || sample[0]?.list || !CENTRES.includes(family.lead.sense.stat)) return false;
  return sample.some((leaf) => {
    const centre = leaf.entry.leaves.find(({ slot }) => slot === family.lead.slot);
    return centre && numberOf(centre) > 0 && Math.abs(numberOf(leaf) / numberOf(centre) - 1) > SAME_FIGURE;
  });
}

export function familiesOf(fields: Field[]): Family[] {
  const families = new Map<string, Family>();
  const centreRank = ({ sense, sample }: Field): number =>
    (CENTRES.includes(sense.stat) ? 0 : 2) + (sample[0]?.list ? 1 : 0) + (sample.length > 0 ? 0 : 4);
  const isBare = ({ sense, sample }: Field): boolean => sense.stat === null && !sample[0]?.list;
  for (const field of [...fields.filter((other) => !isBare(other)), ...fields.filter(isBare)]) {
    const { name: full, context, subject, stat } = field.sense;
    const words = full
      .split(" ")
      .filter(
        (word) =>
          word === "perdevice" ||
          !(STAT_WORDS.has(word) || FILLER_WORDS.has(word) || (stat === "n" && /^(n|count)$/.test(word))),
      );
    // Gaps between chunks and between tokens share their words.
    const kind = subject === "itl" && /chunk/i.test(field.slot.pattern) ? "chunks" : subject;
    const name = `${kind} ${[...new Set(words)].sort().join(" ")}`;
    const table = /( \[.*\])?( \(table \d+\))?$/.exec(field.slot.pattern)?.[0];
    const shared = `${name}|${context.filter((above) => !STAT_WORDS.has(above))}|${table}`;
    const key = disagrees(field, families.get(shared)) ? `${shared}|bare` : shared;
    const family = families.get(key) ?? { lead: field, members: [], name };
    families.set(key, family);
    family.members.push(field);
    if (centreRank(field) < centreRank(family.lead)) family.lead = field;
  }
  return [...families.values()];
}

function isGenerationSpeed({ sense }: Field): boolean {
  return sense.quantity === "rate" && !sense.notMeasured && sense.subject !== "prefill" && CENTRES.includes(sense.stat);
}

function isDecodeSum(field: Field): boolean {
  return isGenerationSpeed(field) && field.sense.scope === "all" && /\bdecode\b/.test(field.sense.name);
}

export function witnessesOf(inquiry: Inquiry, scope: Scope, field: Field, most = WITNESSES): Witness[] {
  const { stat, phase, unknown } = field.sense;
  const isOfSameTest = (other: Leaf): boolean => {
    const { sense } = inquiry.fieldAt(other);
    const isOtherVariant = sense.unknown.length > 0 && unknown.length > 0 && sense.unknown.join() !== unknown.join();
    return (
      other.slot !== field.slot &&
      numberOf(other) > 0 &&
      (sense.phase ?? "warm") === (phase ?? "warm") &&
      !isOtherVariant
    );
  };
  const affordable = Math.max(3, Math.floor(MOST_LEAVES / (field.sample[0]?.entry.leaves.length ?? 1)));
  return spread(
    field.sample.filter((leaf) => numberOf(leaf) > 0),
    Math.min(most, affordable),
  ).map((leaf) => {
    const neighbours = leaf.entry.leaves.filter(isOfSameTest);
    const figure = (metric: MetricId): number | undefined => {
      const found = neighbours.flatMap((other) => {
        const role = inquiry.roleOf(other.slot);
        const isCentre = role?.as === "metric" && role.metric === metric && CENTRES.includes(role.stat ?? null);
        return isCentre
          ? [{ stat: role.stat ?? null, value: numberOf(other) * (factorOf({ leaf: other, role }) ?? 0) }]
          : [];
      });
      return (found.find((centre) => centre.stat === stat) ?? found[0])?.value;
    };
    const speeds = neighbours.filter((other) => isGenerationSpeed(inquiry.fieldAt(other))).map(numberOf);
    const sum = neighbours.find((other) => isDecodeSum(inquiry.fieldAt(other)));
    const decodeSum = sum && numberOf(sum);
    return { ...scope.of(leaf.entry), leaf, value: numberOf(leaf), figure, speeds, decodeSum, neighbours };
  });
}

/** The median of what the witnesses give; undefined if fewer than a third give anything. */
export function typical(witnesses: Witness[], measure: (witness: Witness) => number | undefined): number | undefined {
  const found = witnesses.map(measure).filter((value): value is number => Number.isFinite(value));
  return found.length > 0 && found.length >= witnesses.length / 3 ? median(found) : undefined;
}

/** How a value at the higher levels of an axis compares with that at the lowest, within one setup. */
export function trendAlong(
  witnesses: Witness[],
  levelOf: (witness: Witness) => number | undefined,
): { highest: number; last: number } | null {
  const setups = new Map<string, Map<number, number[]>>();
  for (const witness of witnesses) {
    const level = levelOf(witness);
    if (!level) continue;
    const { model, quant, engine, host, hardware } = witness.facts;
    const id = JSON.stringify([model, quant, engine, host, hardware]);
    const levels = setups.get(id) ?? new Map<number, number[]>();
    setups.set(id, levels.set(level, [...(levels.get(level) ?? []), witness.value]));
  }
  const trends = [...setups.values()].flatMap((levels) => {
    const [first = 0, ...rest] = [...levels].sort(([a], [b]) => a - b).map(([, values]) => median(values));
    return rest.length > 0 ? [{ highest: Math.max(...rest) / first, last: (rest.at(-1) ?? 0) / first }] : [];
  });
  return trends.length > 0
    ? { highest: median(trends.map(({ highest }) => highest)), last: median(trends.map(({ last }) => last)) }
    : null;
}

/** Whether any figure speaks of several streams, as a sum or as one among them. */
export function hasAggregate(inquiry: Inquiry): boolean {
  return inquiry.figures.some(
    ({ sense }) =>
      sense.quantity === "request_rate" ||
      (sense.quantity === "rate" && (sense.scope !== null || /throughput|\btput|output|total/.test(sense.name))),
  );
}

export function ratioTo(witnesses: Witness[], metric: MetricId): number | undefined {
  return typical(witnesses, ({ value, figure }) => value / (figure(metric) ?? Number.NaN));
}

export function isOfTokens({ sense }: Field): boolean {
  return /tps|tokens/.test(sense.name) || sense.subject === "output";
}

/** Whether a count grows in step with the level, while each stream's share of it holds. */
export function growsInStep(witnesses: Witness[], levelOf: (witness: Witness) => number | undefined): boolean {
  const shares = witnesses.map((witness) => ({ ...witness, value: witness.value / (levelOf(witness) ?? 1) }));
  return (trendAlong(witnesses, levelOf)?.last ?? 0) > 1.7 && (trendAlong(shares, levelOf)?.last ?? 0) > 0.7;
}
