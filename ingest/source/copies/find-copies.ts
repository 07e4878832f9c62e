import { findHardware } from "@/lib/hardware/find-hardware";
import { isOtherHardware } from "@/lib/hardware/other-hardware";
import type { Point, Run } from "@/lib/results/reading";
import { groupBy } from "@/lib/util/collections";
import { engineNamed } from "../../identify/public-names";
import { areAlikeModels, hasRealName, setupKey } from "../naming";
import type { ResultDocument } from "../source";
import { mayReplace } from "./guessed-originals";
import { averagesOf, type Result, resultsIn, type Written } from "./results";

/** A result that repeats a richer one. */
export interface Copy {
  copy: Result;
  original: Result;
  /** The copy's figures that the original has. */
  repeated: Written[];
  /** Another setup's result fits as well, so the two cannot lend each other names. */
  ambiguous: boolean;
}

interface Match {
  original: Result;
  repeated: Written[];
  /** The significant digits that agree: each makes chance ten times less likely. */
  digits: number;
}

/** So many digits do not agree by chance, even among a folder's thousands of figures. */
const SURE_DIGITS = 7;
/** Repeats by one tool lie close together, and share their leading digits anyway. */
const SURE_DIGITS_OF_REPEATS = 10;
const MIN_DIGITS = 3;
const MAX_CANDIDATES = 48;
const MAX_PROBES = 3;
const LENGTH_RATIO = 1.1;
/** A log is stamped when a run begins and its result when it ends, and either may be in local time. */
const MAX_HOURS_APART = 36;

function agrees(copy: Written, original: Written, isTyped: boolean): boolean {
  const slack = Math.max(copy.slack, original.slack);
  // People who type a figure into a write-up also cut it off, rather than round it.
  const above = isTyped ? 2 * copy.slack : 0;
  const isNear = (value: number): boolean =>
    copy.value - value <= slack && value - copy.value <= Math.max(slack, above);
  const isSameSpread = !copy.sd || !original.sd || Math.abs(copy.sd - original.sd) <= Math.max(slack, copy.sd * 0.2);
  return (isNear(original.value) || original.others.some(isNear)) && isSameSpread;
}

function isSameTest(a: Point, b: Point, isSure: boolean): boolean {
  const users = ({ concurrency, concurrency_assumed }: Point): number | null =>
    concurrency_assumed ? null : concurrency;
  const isAlike = (x: number | null, y: number | null): boolean => !x || !y || Math.max(x / y, y / x) <= LENGTH_RATIO;
  const context = ({ input_tokens, depth_tokens }: Point): number => (input_tokens ?? 0) + depth_tokens;
  // A summary often quotes the length that was asked for, or the prompt of the test beside it.
  return (
    isSure ||
    (isAlike(users(a), users(b)) &&
      isAlike(a.request_rate, b.request_rate) &&
      isAlike(context(a), context(b)) &&
      isAlike(a.output_tokens, b.output_tokens))
  );
}

function areOtherTimes(copy: Result, { original, repeated }: Match): boolean {
  const [a, b] = [copy.run, original.run];
  if (!a.date || !b.date || a.date === b.date || a.origins?.date || b.origins?.date) return false;
  const hours = Math.abs(Date.parse(a.date) - Date.parse(b.date)) / 3_600_000;
  if (copy.shape !== original.shape) return hours > MAX_HOURS_APART;
  // A run of several points has the time of its first.
  const isRoughlyTimed =
    a.points.length + b.points.length > 2 && repeated.some(({ digits }) => digits > MIN_DIGITS + 1);
  return hours > 1 || !isRoughlyTimed;
}

function areOtherSetups(a: Run, b: Run): boolean {
  const differ = (name: "quant" | "host" | "engine"): boolean => {
    const [x, y] = [a[name]?.toLowerCase(), b[name]?.toLowerCase()];
    return Boolean(x && y && !x.includes(y) && !y.includes(x));
  };
  return (
    (hasRealName(a) && hasRealName(b) && !areAlikeModels(a.model ?? "", b.model ?? "")) ||
    differ("quant") ||
    differ("host") ||
    // A report may give the client's protocol, such as openai, for the engine.
    ([a, b].every(({ engine }) => engineNamed(engine).known) && differ("engine")) ||
    ([a, b].every(({ hardware }) => findHardware(hardware ?? "")) &&
      isOtherHardware({ ...a, device_count: 1 }, { ...b, device_count: 1 }))
  );
}

function matchOf(copy: Result, original: Result): Match | null {
  // Inference may take one kind of speed for another, but not a speed for a time.
  const isLoose = [copy, original].some(({ document }) => document.reading.mapping !== null);
  const match: Match = { original, repeated: [], digits: 0 };
  let contradictions = 0;
  for (const figure of copy.figures) {
    const { measurement } = figure;
    if (!measurement || measurement.basis === "derived") continue;
    const others = original.figures.filter((other) => mayReplace([original, other.measurement], [copy, measurement]));
    const twin = others.find(
      (other) =>
        (isLoose ? other.unit === figure.unit : other.metric === figure.metric) &&
        agrees(figure, other, copy.document.isProse === true),
    );
    if (twin) match.repeated.push(figure);
    match.digits += twin ? Math.min(figure.digits, twin.digits) : 0;
    if (!twin && others.some(({ metric }) => metric === figure.metric)) contradictions += 1;
  }
  const isSure = match.digits >= SURE_DIGITS;
  const isOutweighed =
    contradictions === 0 || (isSure && copy.shape !== original.shape && match.repeated.length > contradictions);
  return match.digits >= MIN_DIGITS &&
    isOutweighed &&
    isSameTest(copy.point, original.point, isSure && (copy.shape !== original.shape || original.trials !== undefined))
    ? match
    : null;
}

/** For a figure, the results that have one nearest to it. */
function figureIndex(results: Result[]): (figure: Written) => Result[] {
  const entries = results.flatMap((result) =>
    result.figures.flatMap(({ unit, value, others, measurement }) =>
      [...new Set([value, measurement?.stats.mean ?? value, others.length === 1 ? (others[0] ?? value) : value])].map(
        (one) => ({ unit, value: one, result }),
      ),
    ),
  );
  const byUnit = groupBy(
    entries.sort((a, b) => a.value - b.value),
    ({ unit }) => unit,
  );
  return ({ unit, value, slack }) => {
    const sorted = byUnit.get(unit) ?? [];
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((sorted[middle]?.value ?? 0) < value) low = middle + 1;
      else high = middle;
    }
    // The original may be the rounded one, as a tool's own table is beside a script's JSON.
    const reach = Math.max(2 * slack, value * 1e-3);
    return sorted
      .slice(Math.max(0, low - MAX_CANDIDATES / 2), low + MAX_CANDIDATES / 2)
      .flatMap((entry) => (Math.abs(entry.value - value) <= reach ? entry.result : []));
  };
}

function mayRepeat(copy: Result, original: Result): boolean {
  // A report gives a mean, with its spread or in full, and then the trials. Versions of one path were compared before.
  if (original.document === copy.document && original.trials)
    return (
      !original.trials.has(copy.point) &&
      copy.figures.some(({ sd, digits }) => sd !== undefined || digits >= SURE_DIGITS)
    );
  if (original.document === copy.document) return original.rank < copy.rank && copy.document.reading.mapping !== null;
  return (
    original.rank < copy.rank && original.document.path !== copy.document.path && !original.trials?.has(copy.point)
  );
}

function matchesOf(copy: Result, nearest: (figure: Written) => Result[]): Match[] {
  const probes = copy.figures
    .filter(({ measurement }) => measurement && measurement.basis !== "derived")
    .sort((a, b) => b.digits - a.digits)
    .slice(0, MAX_PROBES);
  return [...new Set(probes.flatMap(nearest))].flatMap((original) => {
    const match = mayRepeat(copy, original) && matchOf(copy, original);
    return match && !areOtherTimes(copy, match) ? match : [];
  });
}

interface Support {
  /** The digits of the whole run that agree with the original's file. */
  ofRun: number;
  /** How many of the file's results fit some other's. */
  share: number;
}

/** A row's pp512 and tg128 each fit a result of their own, and bear each other out. */
function digitsOf(matches: Match[]): number {
  const best = new Map<Written, number>();
  for (const { repeated, digits } of matches)
    for (const figure of repeated) best.set(figure, Math.max(best.get(figure) ?? 0, digits / repeated.length));
  return [...best.values()].reduce((sum, digits) => sum + digits, 0);
}

function supportOf(matches: Map<Result, Match[]>): (copy: Result, match: Match) => Support {
  const digits = new Map<Run, Map<ResultDocument, number>>();
  for (const [{ run }, own] of matches) {
    const ofRun = digits.get(run) ?? new Map<ResultDocument, number>();
    digits.set(run, ofRun);
    for (const [other, ofOther] of groupBy(own, ({ original }) => original.document))
      ofRun.set(other, (ofRun.get(other) ?? 0) + digitsOf(ofOther));
  }
  const byFile = [...groupBy(matches, ([{ document }]) => document)];
  const shares = new Map(
    byFile.map(([document, own]) => [document, own.filter(([, found]) => found.length > 0).length / own.length]),
  );
  return ({ run, document }, { original }) => ({
    ofRun: digits.get(run)?.get(original.document) ?? 0,
    share: shares.get(document) ?? 0,
  });
}

/** Between files of one tool the question is whether it ran twice, so more must agree. */
function isSameRun(copy: Result, { original, digits, repeated }: Match, { ofRun, share }: Support): boolean {
  const [a, b] = [copy.run, original.run];
  // Flat rows are typed or exported, and say in full whose they are.
  const isFlat = copy.document.reading.formats.includes("flat-rows");
  const isExact = !isFlat && repeated.some((figure) => figure.digits >= SURE_DIGITS);
  if (areOtherSetups(a, b)) return isExact && digits >= SURE_DIGITS_OF_REPEATS;
  if (isExact) return true;
  if (copy.document === original.document) return setupKey(a) === setupKey(b) && digits >= SURE_DIGITS_OF_REPEATS;
  // Trailing zeros are not written, so a figure of a long run may be short by chance.
  if (!isFlat && digits > MIN_DIGITS + 1 && share > 0.9 && ofRun >= 3 * SURE_DIGITS_OF_REPEATS) return true;
  if (JSON.stringify(a.settings) !== JSON.stringify(b.settings)) return false;
  const isSameMoment = a.date !== null && a.date === b.date && !a.date.endsWith("T00:00:00") && !a.origins?.date;
  return (
    isSameMoment || digits >= SURE_DIGITS_OF_REPEATS || (ofRun >= SURE_DIGITS_OF_REPEATS && share >= 0.5 && !isFlat)
  );
}

function isCopy(copy: Result, match: Match, support: Support): boolean {
  const { original, digits } = match;
  if (copy.shape === original.shape) return isSameRun(copy, match, support);
  if (areOtherSetups(copy.run, original.run)) return digits >= SURE_DIGITS_OF_REPEATS;
  const isSameModel = copy.run.model !== null && original.run.model !== null;
  return support.ofRun >= SURE_DIGITS || (isSameModel && digits > MIN_DIGITS) || support.share >= 0.5;
}

/** Finds the results that repeat one in another file, however rounded. Real repeats differ in their digits or their times. */
export function findCopies(documents: ResultDocument[]): Copy[] {
  const results = resultsIn(documents);
  const nearest = figureIndex(results.concat(averagesOf(results)));
  const matches = new Map(results.map((result) => [result, matchesOf(result, nearest)]));
  const support = supportOf(matches);
  const originals = new Map<Point, Result>();
  const copies: Copy[] = [];
  for (const [copy, own] of matches) {
    const sound = own
      .filter((match) => isCopy(copy, match, support(copy, match)))
      .map((match) => ({
        ...match,
        weight: match.digits + support(copy, match).ofRun,
        root: originals.get(match.original.point) ?? match.original,
      }))
      .sort((a, b) => b.weight - a.weight || a.original.rank - b.original.rank);
    const taken = new Set<Written>();
    for (const { root, repeated, digits, weight } of sound) {
      if (repeated.some((figure) => taken.has(figure))) continue;
      for (const figure of repeated) taken.add(figure);
      const isRival = (other: (typeof sound)[number]): boolean =>
        other.weight === weight &&
        other.repeated[0] === repeated[0] &&
        other.root.run !== root.run &&
        setupKey(other.root.run) !== setupKey(root.run);
      if (!originals.has(copy.point)) originals.set(copy.point, root);
      copies.push({ copy, original: root, repeated, ambiguous: digits < SURE_DIGITS && sound.some(isRival) });
    }
  }
  return copies;
}
