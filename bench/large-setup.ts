import { join } from "node:path";
import { median } from "simple-statistics";
import { ingest } from "./commands";
import { CONTEXTS, HEADER, LEVELS, METRICS, oneRow, seeded, writeInto } from "./synthetic";
import { Table } from "./table";

const MEASUREMENTS = 200_000;
const ROUNDS = 5;

/** One more row for a setup that has many, against a row for a new setup. */
export function benchLargeSetup(scratch: string): void {
  const [database, random] = [join(scratch, "large.db"), seeded(1)];
  const tests = CONTEXTS.flatMap((context) =>
    LEVELS.flatMap((users) => METRICS.map((metric) => `${users},${context},256,${metric}`)),
  );
  const rows = Array.from({ length: MEASUREMENTS }, (_, at) => {
    const value = (20 + random() * 10).toFixed(4);
    return `2026-01-01,synthetic-m0,FP8,synthetic-h0,Synthetic 0,vLLM,${tests[at % tests.length]},${value},,`;
  });
  ingest(writeInto(scratch, "repeats.csv", [HEADER, ...rows, ""].join("\n")), database);
  const add = (round: number, model: number): number =>
    ingest(writeInto(scratch, `${model}/row-${round}.csv`, oneRow(model, 0, round)), database).seconds;
  const rounds = Array.from({ length: ROUNDS }, (_, round) => ({ large: add(round, 0), fresh: add(round, round + 1) }));
  const [large, fresh] = [median(rounds.map((round) => round.large)), median(rounds.map((round) => round.fresh))];
  const table = new Table();
  table.addRatio("One more row, against a row for a new setup", large, fresh, "s", ["at most", 1.5]);
  table.print("A setup of 200,000 synthetic measurements");
}
