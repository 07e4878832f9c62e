import { isGuess } from "@/lib/results/evidence";
import type { Point, Run } from "@/lib/results/reading";
import { restated } from "@/lib/results/restated";
import { groupBy, unique } from "@/lib/util/collections";
import { classOf, contextOf, levelOf } from "@/lib/workload/workload";
import { setupKey } from "./naming";
import type { ResultDocument } from "./source";

/** A point, or a run that has none. */
interface Row {
  run: Run;
  point: Point | null;
  /** Its workload and figures. */
  figures: string;
  /** Those with its names and date. */
  whole: string;
  /** How many of its figures are guesses. */
  guesses: number;
  /** It is read as it was before figures had evidence, so its next version may read differently unchanged. */
  isLegacy: boolean;
}

/** A file is an edit of its earlier version if it still has this share of its rows. Otherwise it was overwritten. */
const EDIT_SHARE = 0.5;

function rowsOf({ reading, file }: ResultDocument): Row[] {
  return reading.runs.flatMap((run) => {
    const names = [setupKey(run), run.engine_version, run.date, run.status, run.reason].join("\n");
    return (run.points.length > 0 ? run.points : [null]).map((point) => {
      const { measurements = [], ...workload } = point ?? {};
      const figures = JSON.stringify([
        workload,
        measurements.map(({ metric, target, value, stats }) => [metric, target, value, stats]),
      ]);
      const [guesses, isLegacy] = [measurements.filter(isGuess).length, Boolean(file.legacyMapping)];
      return { run, point, figures, whole: `${names}\n${figures}`, guesses, isLegacy };
    });
  });
}

function testOf({ run, point }: Row): string {
  return point
    ? [setupKey(run), levelOf(point), classOf(contextOf(point)), classOf(point.output_tokens)].join("\n")
    : "";
}

/** Pairs each later row with an equal earlier one, if one is left. */
function equalRows(earlier: Row[], later: Row[], keyOf: (row: Row) => string): Map<Row, Row> {
  const waiting = groupBy(earlier.toReversed(), keyOf);
  return new Map(
    later.flatMap((row) => [waiting.get(keyOf(row))?.pop()].flatMap((old) => (old ? [[row, old] as const] : []))),
  );
}

function asWritten({ run, point }: Row): string {
  return [run.model, run.date, ...unique(point?.measurements.map(({ source }) => source.written) ?? []).sort()].join(
    "\n",
  );
}

/** A row that ranked before the upgrade does not give way to a guess at the same text. */
function unchangedRows(earlier: Row[], later: Row[]): Map<Row, Row> {
  const unchanged = equalRows(earlier, later, ({ whole }) => whole);
  const paired = new Set(unchanged.values());
  const legacy = earlier.filter((row) => row.isLegacy && !paired.has(row));
  const guessed = later.filter((row) => row.guesses > 0 && !unchanged.has(row));
  return new Map([...unchanged, ...equalRows(legacy, guessed, asWritten)]);
}

/** Of the rows that a new version no longer has: whether one was wrong, or is the past. */
function correctionTest(later: Row[], isEdit: boolean): (gone: Row) => boolean {
  const figures = new Set(later.flatMap((row) => (row.point ? row.figures : [])));
  const dates = groupBy(later, ({ run }) => setupKey(run));
  const earliest = later.reduce((first, { run }) => (run.date && run.date < first ? run.date : first), "~");
  const datesOf = new Map([...dates].map(([key, rows]) => [key, new Set(rows.map(({ run }) => run.date ?? ""))]));
  return ({ run, figures: own }) => {
    const again = [...(datesOf.get(setupKey(run)) ?? [])];
    // A night may give last night's rounded figure again, but not under another name.
    if (figures.has(own) && again.length === 0) return true;
    if (run.date === null) return isEdit;
    const { date } = run;
    if (again.length > 0 && !again.some((other) => other > date)) return true;
    return again.includes(date) || (isEdit && again.length === 0 && date >= earliest);
  };
}

function removeRows(documents: ResultDocument[], rows: Set<Row>): void {
  const [points, runs] = [new Set([...rows].map(({ point }) => point)), new Set([...rows].map(({ run }) => run))];
  for (const run of runs) run.points = run.points.filter((point) => !points.has(point));
  for (const { reading } of documents)
    reading.runs = reading.runs.filter((run) => run.points.length > 0 || !runs.has(run));
}

/** What was said about a file holds for its next version, but for a date. */
function inherit(earlier: ResultDocument, later: ResultDocument): void {
  const [{ hints, corrections }, own] = [earlier.file, later.file];
  later.file = {
    ...own,
    hints: restated(hints, own.hints),
    corrections: restated({ ...corrections, date: undefined }, own.corrections),
  };
}

/** The rows that an edited file still has stay with its earlier versions, so its corrections must reach those. */
function correctEarlier(earlier: ResultDocument[], { file: { corrections } }: ResultDocument): void {
  for (const version of earlier)
    version.file = { ...version.file, corrections: restated(version.file.corrections, corrections) };
}

/**
 * Lets each version of one path succeed those before it. A row that it still has stays where it first came. A row that
 * it corrects or drops goes. What it measures anew is kept as the past. Rows are compared before any name is lent.
 */
export function succeedVersions(versions: ResultDocument[], isInFolder: boolean): void {
  const [first, ...others] = versions;
  if (!first || others.length === 0) return;
  let [previous, standing] = [first, rowsOf(first)];
  const [removed, past] = [new Set<Row>(), new Map<string, Run[]>()];
  let edited = [first];
  // An archive brings its project file anew with each version, and the latest holds.
  for (const version of versions) version.statements = versions.at(-1)?.statements ?? version.statements;
  for (const version of others) {
    const rows = rowsOf(version);
    const unchanged = unchangedRows(standing, rows);
    const isEdit = unchanged.size > 0 && unchanged.size >= standing.length * EDIT_SHARE;
    if (!isEdit) for (const row of unchanged.keys()) if (row.run.date === null) unchanged.delete(row);
    if (isEdit || isInFolder) inherit(previous, version);
    if (isEdit) correctEarlier(edited, version);
    edited = isEdit ? [...edited, version] : [version];
    // Where the new version makes a guess certain, its row is the one that stays.
    for (const [row, old] of unchanged) {
      if (row.guesses >= old.guesses) continue;
      removed.add(old);
      unchanged.delete(row);
    }
    const kept = new Set(unchanged.values());
    const keptRuns = new Set([...kept].map(({ run }) => run));
    const wasWrong = correctionTest(rows, isEdit);
    for (const row of standing.filter((one) => !kept.has(one))) {
      if (keptRuns.has(row.run) || wasWrong(row)) removed.add(row);
      else past.set(testOf(row), [...(past.get(testOf(row)) ?? []), row.run]);
    }
    for (const row of rows) {
      if (unchanged.has(row)) removed.add(row);
      else if (row.point && row.guesses < Math.max(1, row.point.measurements.length)) {
        for (const run of past.get(testOf(row)) ?? []) run.superseded = true;
        past.delete(testOf(row));
      }
    }
    [previous, standing] = [version, rows.map((row) => unchanged.get(row) ?? row)];
  }
  removeRows(versions, removed);
}
