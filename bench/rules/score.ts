import type { Measurement, Point, Run } from "@/lib/results/reading";
import type { Case, Expected } from "./cases";

type Found = Omit<Run, "points"> & Omit<Point, "measurements"> & Measurement;

/** Counts of figures. A wrong number of setups is one misreading. */
export interface Score {
  read: number;
  offered: number;
  misread: number;
}

const ROUNDING = 1e-4;

function hasValue({ value, stats }: Found, expected: Expected, scale = 1): boolean {
  const isCentre = [undefined, "mean", "p50"].includes(expected.stat);
  const values = isCentre ? [value, stats.mean, stats.p50] : [expected.stat && stats[expected.stat]];
  return values.some((number) => Math.abs((number ?? NaN) / (scale * expected.value) - 1) <= ROUNDING);
}

/** For each condition that the case gives: whether the figure agrees, or null if it leaves the condition open. */
function agreements(found: Found, expected: Expected): (boolean | null)[] {
  return (["concurrency", "input_tokens", "output_tokens", "phase", "quant"] as const)
    .filter((key) => expected[key] !== undefined)
    .map((key) => {
      if (found[key] === null) return expected[key] === null || null;
      return key === "quant"
        ? String(found.quant).toLowerCase().includes(String(expected.quant).toLowerCase())
        : found[key] === expected[key];
    });
}

function verdictOn(all: Found[], expected: Expected): keyof Score | "missed" {
  const isFirm = ({ evidence }: Found): boolean => evidence !== "guessed";
  const same = all.filter((found) => found.metric === expected.metric && hasValue(found, expected));
  const right = same.filter((found) => agreements(found, expected).every(Boolean));
  if (right.length > 0) return right.some(isFirm) ? "read" : "offered";
  const isWrong = (found: Found): boolean =>
    found.metric === expected.metric
      ? [1e-3, 1e3].some((scale) => hasValue(found, expected, scale))
      : found.basis !== "derived" && hasValue(found, expected);
  const isMisread = same.some(isFirm)
    ? same.filter(isFirm).every((found) => agreements(found, expected).includes(false))
    : all.filter(isFirm).some(isWrong);
  return isMisread ? "misread" : "missed";
}

export function scoreOf({ expect, never, setups }: Case, runs: Run[]): Score {
  const all = runs.flatMap((run) =>
    run.points.flatMap((point) => point.measurements.map((figure): Found => ({ ...run, ...point, ...figure }))),
  );
  const firm = all.filter(({ evidence }) => evidence !== "guessed");
  const verdicts = expect.map((expected) => verdictOn(all, expected));
  const countOf = (verdict: keyof Score): number => verdicts.filter((other) => other === verdict).length;
  const banned = never.filter((ban) => firm.some((found) => found.metric === ban.metric && hasValue(found, ban)));
  const names = all.map((found) => [
    found.model,
    found.quant,
    found.host,
    found.hardware,
    found.engine,
    found.settings,
  ]);
  const isMiscounted =
    firm.length > 0 && setups !== undefined && new Set(names.map((name) => JSON.stringify(name))).size !== setups;
  return {
    read: countOf("read"),
    offered: countOf("offered"),
    misread: countOf("misread") + banned.length + Number(isMiscounted),
  };
}
