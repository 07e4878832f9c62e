import { BadRows } from "@/ingest/decode/tables/bad-rows";
import { isScore } from "@/lib/metrics/scores";
import type { Role } from "@/lib/results/mapping";
import type { Warning } from "@/lib/results/reading";
import { groupBy } from "@/lib/util/collections";
import type { DraftRun } from "../../draft";
import { withNotMeasured } from "../../formats/not-measured";
import type { Conditions, RecordState } from "../conditions/conditions";
import { markOf } from "../conditions/marks";
import { statesFailure } from "../conditions/read-conditions";
import { Layout, Scope } from "../conditions/scope";
import { type Terms, termsOf } from "../fields/observation";
import type { ParsedFile } from "../fields/parse-file";
import { meaningOf, type Verdict, type Verdicts } from "../resolve/verdict";
import { type Entry, isFilled, type Leaf, type Slot, sourceOf, type Tree } from "../tree/tree";
import { TELLING_METRICS } from "../vocabulary/figures";
import { hidesReasoning, speedsFromCounts } from "./derive";
import { pointOf, runOf } from "./drafts";
import { separateFarApart } from "./far-apart";
import { Grader } from "./grade";
import { doubtSingleStreams, outlastTest, overlapInTime, showsManyStreams, suggestsStreams } from "./many-streams";
import { centreIn, centreOf, type Figure, isPlausible, type Measured, measurementOf } from "./measurements";
import { fillMissingNames } from "./missing-names";
import { failureOf, skipOf } from "./outcomes";
import { Qualifiers } from "./qualifiers";
import { faultOf } from "./row-faults";
import { readScores } from "./scores";
import { isTimed, joinParts } from "./setups";
import { discountSummaries, isNoResult, type Recorded, withConditionsBelow } from "./summaries";
import { markLoading, WarmUps } from "./warm-ups";

export interface Applied {
  runs: DraftRun[];
  warnings: Warning[];
  doubts: Grader["doubts"];
}

const MAX_PLACES_NAMED = 20;
const MIXED_SUMMARY = "Figures that sum up several models or setups were left out.";

function termsFor(record: RecordState, measurements: Measured[]): Terms {
  return termsOf(record, (metric) => centreIn(measurements, metric));
}

class RecordReader {
  readonly failed: DraftRun[] = [];
  readonly recorded: Recorded[] = [];
  readonly warnings = new Map<string, Warning>();
  readonly bad = new BadRows();
  readonly grader: Grader;
  readonly scope: Scope;
  readonly warmUps: WarmUps;
  /** Bad rows, and all below them. */
  private readonly leftOut = new Set<Entry>();
  /** Entries whose streams overlapped, and all below them. */
  private readonly busy = new Set<Entry>();
  private readonly loadColumns: Set<Slot>;
  private readonly layout: Layout;
  private readonly qualifiers: Qualifiers;
  readonly roleOf = (slot: Slot): Role | null => this.verdicts.get(slot)?.role ?? null;

  constructor(
    tree: Tree,
    private readonly verdicts: Verdicts,
    acceptsGuesses: boolean,
  ) {
    const bearsResults = ({ role }: { role: Role | null }): boolean =>
      role === null || role.as === "metric" || Boolean(meaningOf(role)?.endsWith("_time"));
    this.layout = new Layout(
      tree,
      [...verdicts].flatMap(([slot, verdict]) => (bearsResults(verdict) ? slot : [])),
    );
    const isLoad = (slot: Slot): boolean =>
      meaningOf(this.roleOf(slot)) === "concurrency" && slot.leaves.some(isFilled);
    this.loadColumns = new Set([...verdicts.keys()].filter(isLoad));
    this.scope = new Scope(this.layout, this.roleOf);
    this.warmUps = new WarmUps(this.layout);
    this.qualifiers = new Qualifiers(verdicts);
    this.grader = new Grader(verdicts, this.layout, acceptsGuesses);
  }

  read(entry: Entry): void {
    if ((entry.parent && this.busy.has(entry.parent)) || entry.leaves.some(suggestsStreams)) this.busy.add(entry);
    const records = entry.children.filter(({ kind }) => kind !== "part");
    if (overlapInTime(records)) for (const record of records) this.busy.add(record);
    const isResult = this.layout.holdsResults(entry) || this.layout.isAmongResults(entry);
    if ((!isResult && entry.kind !== "item") || isNoResult(entry) || (isResult && this.isLeftOut(entry))) return;
    const record = this.scope.of(entry);
    const before = this.recorded.length;
    const points = groupBy(this.figuresOf(entry), (figure) => this.qualifiers.idOf(figure));
    for (const figures of points.size > 0 ? points.values() : [[]])
      if (isResult) this.readPoint(entry, record, figures);
    if (this.recorded.length > before) return;
    const failure = failureOf(entry, record, this.roleOf, isResult);
    if (failure) this.failed.push(runOf(entry, { ...record, counts: { failure } }, []));
    const skip = failure || points.size > 0 ? null : skipOf(entry, this.roleOf);
    if (skip) this.warn("no-figures", `${this.placeOf("record", entry.at)} ${skip.message}`, skip.leaf);
  }

  private isLeftOut(entry: Entry): boolean {
    const isBelowBad = entry.parent !== null && this.leftOut.has(entry.parent);
    const fault = isBelowBad ? null : faultOf(entry, this.roleOf);
    if (fault) this.bad.add(fault);
    if (fault || isBelowBad) this.leftOut.add(entry);
    return this.leftOut.has(entry);
  }

  private figuresOf(entry: Entry): Figure[] {
    const figures: Figure[] = [];
    for (const leaf of entry.leaves) {
      const role = this.roleOf(leaf.slot);
      if (role?.as !== "metric" || !(isFilled(leaf) || leaf.error) || statesFailure(leaf)) continue;
      if (!leaf.amount && !leaf.list)
        this.warn(
          "not-a-number",
          `${this.placeOf("value", leaf.at)} of "${leaf.key}" is not a number and was left out.`,
          leaf,
        );
      else if (isPlausible({ leaf, role })) figures.push({ leaf, role });
      else this.warn("other-unit", `Some values of "${leaf.key}" cannot be in ${role.unit} and were left out.`, leaf);
    }
    return figures;
  }

  private measure(figures: Figure[], { device_count }: Conditions): Measured[] {
    const groups = groupBy(figures, ({ role }) => `${role.metric} ${role.basis} ${role.target} ${role.per_device}`);
    return [...groups.values()].flatMap((group) => {
      const [{ leaf, role }] = group as [Figure];
      const measured = measurementOf(group, (paces) => this.warmUps.among(leaf.entry, paces));
      if (!measured || !role.per_device) return measured ?? [];
      if (device_count) return { ...measured, devices: device_count };
      this.warn("no-device-count", `"${leaf.key}" is per device, but the number of devices is not given.`, leaf);
      return [];
    });
  }

  /** Leaves out the decode speed of a request that has none. */
  private withoutFalseDecode(record: RecordState, measurements: Measured[], { leaf }: Figure): Measured[] {
    const others = measurements.filter(({ metric }) => metric !== "decode_tps" && metric !== "tpot_s");
    const perToken = centreIn(measurements, "tpot_s");
    const isOneToken = record.conditions.output === 1 || (perToken && perToken === centreIn(measurements, "e2e_s"));
    if (record.counts.reasoning_tokens && hidesReasoning(termsFor(record, measurements)))
      this.warn(
        "hidden-reasoning",
        "Reasoning tokens were generated before the first visible one, so no decode speed follows.",
        leaf,
      );
    else if (isOneToken && others.length < measurements.length)
      this.warn("one-token", "A reply of one token has no decode speed, so the one given was left out.", leaf);
    else return measurements;
    return others;
  }

  private readPoint(entry: Entry, whole: RecordState, figures: Figure[]): void {
    const [first] = figures;
    const record = first ? this.qualifiers.apply(whole, first) : whole;
    let measurements = this.measure(figures, record.conditions);
    const speeds = measurements.filter(({ metric }) => TELLING_METRICS.has(metric));
    const isTimedIn = ({ slot }: Leaf): boolean => TELLING_METRICS.has(meaningOf(this.roleOf(slot)) ?? "");
    const lacksSpeeds = !measurements.some(isTimed) && entry.leaves.some(isTimedIn);
    const failure = lacksSpeeds ? failureOf(entry, record, this.roleOf, true) : record.counts.failure;
    // How long a request took to fail is no measure of anything. Zeros go on, to be reported as such.
    if (failure && !speeds.some(centreOf)) return;
    if (speeds.length > 0 && speeds.every((speed) => centreOf(speed) === 0)) measurements = speeds;
    if (first) measurements = this.withoutFalseDecode(record, measurements, first);
    const terms = termsFor(record, measurements);
    const leafOf = (meaning: string): Leaf | undefined =>
      entry.leaves.find(({ slot }) => meaningOf(this.roleOf(slot)) === meaning);
    if (!record.counts.failure) measurements.push(...speedsFromCounts(record.counts, terms, measurements, leafOf));
    if (measurements.length === 0) return;
    const conditions = withConditionsBelow(entry, record.conditions, this.layout, this.scope);
    if (!conditions) {
      if (first) this.warn("mixed-summary", MIXED_SUMMARY, first.leaf);
      return;
    }
    const load = leafOf("concurrency");
    // A gap in a column of loads is no single user.
    const isGap = load && !isFilled(load) && this.loadColumns.has(load.slot);
    if (isGap || showsManyStreams(terms)) this.busy.add(entry);
    this.grader.grade(entry, measurements, record);
    const complete = {
      ...record,
      conditions: this.busy.has(entry) ? { ...conditions, manyStreams: true } : conditions,
    };
    const point = pointOf(complete, measurements);
    const run = withNotMeasured(runOf(entry, complete, [point]), markOf(conditions.mark, figures, measurements));
    this.recorded.push({ entry, run, point, leaf: first?.leaf });
  }

  withoutMixed(): Recorded[] {
    const mixed = joinParts(this.recorded);
    for (const { leaf } of mixed) if (leaf) this.warn("mixed-summary", MIXED_SUMMARY, leaf);
    return this.recorded.filter((record) => !mixed.has(record));
  }

  private placeOf(thing: string, at: string): string {
    return this.warnings.size < MAX_PLACES_NAMED ? `The ${thing} at ${at}` : `A further ${thing}`;
  }

  private warn(code: string, message: string, leaf: Leaf): void {
    const source = sourceOf(leaf);
    if (!this.warnings.has(message))
      this.warnings.set(message, { code, message, source: { ...source, written: source.written.slice(0, 40) } });
  }
}

/** Turns a file's records into runs. All judgement about what a field is lies in the verdicts. */
export function applyMapping({ tree, prose }: ParsedFile, verdicts: Verdicts, acceptsGuesses: boolean): Applied {
  const scores = [...verdicts].filter(([, { role }]) => isScore(meaningOf(role) ?? ""));
  const ignored = scores.map(([slot, verdict]): [Slot, Verdict] => [
    slot,
    { ...verdict, role: { as: "ignore" }, evidence: "stated" },
  ]);
  const reader = new RecordReader(tree, new Map([...verdicts, ...ignored]), acceptsGuesses);
  for (const entry of tree.entries) reader.read(entry);
  reader.bad.refuseIfMostOf(reader.bad.count + reader.recorded.length + reader.failed.length);
  fillMissingNames(reader.recorded, prose);
  const recorded = reader.withoutMixed();
  for (const [parent, list] of groupBy(
    recorded.filter(({ entry }) => entry.kind === "item"),
    ({ entry }) => entry.parent,
  )) {
    const latencies = list.flatMap(({ point }) => centreIn(point.measurements as Measured[], "e2e_s") ?? []);
    if (parent && outlastTest(latencies, reader.scope.of(parent).counts.duration ?? NaN))
      for (const { point } of list) point.many_streams = true;
    if (parent) reader.warmUps.mark(parent, list);
  }
  markLoading(recorded);
  discountSummaries(recorded);
  doubtSingleStreams(
    recorded.map(({ point }) => point),
    [...tree.slots.values()],
  );
  separateFarApart(recorded, reader.grader);
  const runs = [
    ...recorded.map(({ run }) => run),
    ...reader.failed,
    ...readScores(tree, verdicts, recorded, reader.grader),
  ];
  return { runs, warnings: [...reader.bad.warnings(), ...reader.warnings.values()], doubts: reader.grader.doubts };
}
