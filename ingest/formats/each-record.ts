import type { Warning } from "@/lib/results/reading";
import { BadRows, failedFormula, isSpreadsheetError } from "../decode/tables/bad-rows";
import type { DraftRun } from "../draft";
import type { Field } from "../field";
import { unitFactorOf } from "../normalise/measurement";
import type { ReadContext } from "./format";
import { mayHoldOrigin, notMeasured, originStated, withNotMeasured } from "./not-measured";

function checkCells(record: Field): void {
  const column = Array.isArray(record.value) ? record.value.findIndex(isSpreadsheetError) : -1;
  if (column >= 0) throw failedFormula(record.get(column).source());
}

function checkUnits(drafts: DraftRun[]): void {
  for (const { measurements } of drafts.flatMap(({ points }) => points)) {
    for (const figure of measurements) if (figure) unitFactorOf(figure);
  }
}

/** Reads a tool's records one by one. A bad one is left out with a warning, and one marked as not measured says so. */
export function readEach(
  records: Field[],
  { warn }: Pick<ReadContext<unknown>, "warn">,
  read: (record: Field, index: number) => DraftRun | DraftRun[],
): DraftRun[] {
  const bad = new BadRows();
  const originKeys = new Map<string, boolean>();
  const markOf = (record: Field): Warning | null => {
    const key = record.keys().find((name) => {
      if (!originKeys.has(name)) originKeys.set(name, mayHoldOrigin(name));
      return originKeys.get(name) && originStated(name, record.get(name).value) === "not measured";
    });
    return key === undefined ? null : notMeasured(record.get(key).source());
  };
  const readOne = (record: Field, index: number): DraftRun[] => {
    checkCells(record);
    const drafts = [read(record, index)].flat();
    checkUnits(drafts);
    const mark = markOf(record);
    return drafts.map((draft) => withNotMeasured(draft, mark));
  };
  const drafts = records.flatMap((record, index) => bad.attempt(() => readOne(record, index)) ?? []);
  bad.refuseIfMostOf(records.length);
  bad.warnings().forEach(warn);
  return drafts;
}
