import { BadRows } from "@/ingest/decode/tables/bad-rows";
import type { Role } from "@/lib/results/mapping";
import type { Warning } from "@/lib/results/reading";
import { groupBy } from "@/lib/util/collections";
import type { DraftRun } from "../../draft";
import { withNotMeasured } from "../../formats/not-measured";
import type { Facts, Statement } from "../conditions/conditions";
import { addLabel } from "../conditions/labels";
import { markOf } from "../conditions/marks";
import { countOf, statesFailure } from "../conditions/read-conditions";
import { Layout, Scope } from "../conditions/scope";
import { numberHint } from "../names/hint";
import { readLabel } from "../names/label";
import { nameOf, wordsOf } from "../names/words";
import { type Entry, isFilled, type Leaf, type Slot, sourceOf, type Tree } from "../tree/tree";
import { OBSERVED_LOAD } from "../vocabulary/conditions";
import {
  CONTRAST_WORDS,
  MAY_BE_SUM,
  SUGGESTS_CACHE_HIT,
  SUGGESTS_MANY_STREAMS,
  TELLING_METRICS,
} from "../vocabulary/figures";
import { hidesReasoning, speedsFromCounts } from "./arithmetic";
import { doubtSingleStreams, isBusy, pointOf, runOf, shareHardware } from "./drafts";
import { centreOf, type Figure, isPlausible, type Measured, measurementOf } from "./measurements";
import { crowdedRecords, overlappingRecords } from "./overlap";
import { type Qualifier, qualifiersOf } from "./qualifiers";
import { discountSummaries, type Recorded } from "./recounts";
import { faultOf } from "./row-faults";
import { isNoResult } from "./row-titles";
import { Summaries } from "./summaries";

/** A field's role; null while a question about it is open. */
export type Roles = Map<Slot, Role | null>;

export interface Applied {
  runs: DraftRun[];
  warnings: Warning[];
}

const MAX_CELLS_NAMED = 20;
const MIXED_SUMMARY = "Figures that sum up several models or setups were left out.";

function isOfDecode({ metric }: Measured): boolean {
  return metric === "decode_tps" || metric === "tpot_s";
}

class Application {
  runs: DraftRun[] = [];
  readonly recorded: Recorded[] = [];
  readonly warnings = new Map<string, Warning>();
  readonly bad = new BadRows();
  /** Bad rows, and all below them. */
  private readonly leftOut = new Set<Entry>();
  private readonly layout: Layout;
  private readonly scope: Scope;
  private readonly summaries: Summaries;
  private readonly qualifiers: Map<Slot, Qualifier>;
  /** Entries whose streams overlapped, or whose load is an open question, and all below them. */
  private readonly busy: Set<Entry>;
  private readonly unnamedParts = new Map<DraftRun, Leaf>();

  constructor(
    tree: Tree,
    private readonly roles: Roles,
  ) {
    const bearsResults = (role: Role | null): boolean =>
      role === null || role.as === "metric" || (role.as === "condition" && /_time$/.test(role.condition));
    this.layout = new Layout(
      tree,
      [...roles].filter(([, role]) => bearsResults(role)).map(([slot]) => slot),
    );
    this.scope = new Scope(this.layout, (slot) => roles.get(slot) ?? null);
    this.summaries = new Summaries(this.layout, this.scope);
    this.qualifiers = qualifiersOf(roles);
    this.busy = new Set([...overlappingRecords(tree), ...crowdedRecords(tree, (slot) => roles.get(slot) ?? null)]);
  }

  read(entry: Entry): void {
    const mayBeLoad = ({ slot, key, amount }: Leaf): boolean =>
      (this.roles.get(slot) === null && (slot.kind === "key" || numberHint(key)?.hint === "maybe_concurrency")) ||
      ((amount?.number ?? 0) > 1 && OBSERVED_LOAD.test(nameOf(key)));
    if ((entry.parent && this.busy.has(entry.parent)) || entry.leaves.some(mayBeLoad)) this.busy.add(entry);
    if (!this.layout.holdsResults(entry) && !this.layout.isAmongResults(entry)) return;
    if (isNoResult(entry) || this.isLeftOut(entry)) return;
    const statement = this.scope.of(entry);
    const before = this.runs.length;
    const groups = [
      ...groupBy(
        this.figuresOf(entry),
        ({ leaf, role }) => `${role.phase === "cold"} ${this.qualifiers.get(leaf.slot)?.id}`,
      ).values(),
    ];
    for (const figures of groups.length > 0 ? groups : [[]]) this.readPoint(entry, statement, figures);
    const failure = statement.tally.failure ?? this.failureShownBy(entry, statement);
    if (failure && this.runs.length === before) this.runs.push(runOf(entry, { ...statement, tally: { failure } }, []));
  }

  private isLeftOut(entry: Entry): boolean {
    const isBelowBad = entry.parent !== null && this.leftOut.has(entry.parent);
    const fault = isBelowBad ? null : faultOf(entry, (slot) => this.roles.get(slot));
    if (fault) this.bad.add(fault);
    if (fault || isBelowBad) this.leftOut.add(entry);
    return this.leftOut.has(entry);
  }

  /** "OOM" in place of a figure, or no request that succeeded. */
  private failureShownBy(entry: Entry, { tally }: Statement): string | undefined {
    const cell = entry.leaves.find((leaf) => this.roles.get(leaf.slot)?.as === "metric" && statesFailure(leaf));
    if (cell) return String(cell.value);
    return tally.completed === 0 && (tally.failed ?? tally.requests ?? 0) > 0 ? "No request succeeded" : undefined;
  }

  /** The values of the open questions that may turn out to be a sum over streams. */
  private openRatesOf(entry: Entry): number[] {
    const mayBeSum = ({ slot, key }: Leaf): boolean => this.roles.get(slot) === null && MAY_BE_SUM.test(nameOf(key));
    return entry.leaves.filter(mayBeSum).map(({ amount }) => amount?.number ?? 0);
  }

  private figuresOf(entry: Entry): Figure[] {
    const figures: Figure[] = [];
    for (const leaf of entry.leaves) {
      const role = this.roles.get(leaf.slot);
      if (role?.as !== "metric" || !(isFilled(leaf) || leaf.error) || statesFailure(leaf)) continue;
      if (!leaf.amount && !leaf.list) this.warnOfText(leaf);
      else if (isPlausible({ leaf, role })) figures.push({ leaf, role });
      else this.warn("other-unit", `Some values of "${leaf.key}" cannot be in ${role.unit} and were left out.`, leaf);
    }
    return figures;
  }

  /** `long_prompt_tokens` goes with `long_ttft`. */
  private inputOf(entry: Entry, words: string): number | undefined {
    const own = entry.leaves.find(({ slot, key }) => {
      const role = this.roles.get(slot);
      return role?.as === "condition" && role.condition === "nominal_input_tokens" && wordsOf(key)[0] === words;
    });
    return own && countOf(own);
  }

  private qualified(statement: Statement, lead: Figure | undefined): Statement {
    const qualifier = lead && this.qualifiers.get(lead.leaf.slot);
    if (!qualifier && !lead?.role.phase) return statement;
    const facts: Facts = { ...statement.facts, phase: lead?.role.phase ?? statement.facts.phase };
    if (qualifier?.single) facts.concurrency = 1;
    if (qualifier && SUGGESTS_CACHE_HIT.test(qualifier.words)) facts.cacheHit = true;
    else if (qualifier && SUGGESTS_MANY_STREAMS.test(qualifier.words)) facts.manyStreams = true;
    else if (qualifier?.words) {
      const label = readLabel(qualifier.words);
      addLabel(facts, label, true);
      const variant = CONTRAST_WORDS.has(qualifier.words) ? qualifier.words : label.variant;
      if (variant)
        facts.settings = { ...facts.settings, variant: [facts.settings.variant, variant].filter(Boolean).join(", ") };
    }
    if (lead && qualifier?.words) facts.input = this.inputOf(lead.leaf.entry, qualifier.words) ?? facts.input;
    return { ...statement, facts };
  }

  private measure(figures: Figure[], facts: Facts): Measured[] {
    return [
      ...groupBy(figures, ({ role }) => `${role.metric} ${role.basis} ${role.target} ${role.per_device}`).values(),
    ].flatMap((group) => {
      const [{ leaf, role }] = group as [Figure];
      const measured = measurementOf(group);
      if (!measured || !role.per_device) return measured ?? [];
      if (facts.device_count) return { ...measured, devices: facts.device_count };
      this.warn("no-device-count", `"${leaf.key}" is per device, but the number of devices is not given.`, leaf);
      return [];
    });
  }

  private readPoint(entry: Entry, whole: Statement, figures: Figure[]): void {
    const statement = this.qualified(whole, figures[0]);
    let measurements = this.measure(figures, statement.facts);
    const [first] = figures;
    const speeds = measurements.filter(({ metric }) => TELLING_METRICS.has(metric));
    // How long a request took to fail is no measure of anything. Zeros go on, to be reported as such.
    if (statement.tally.failure && !speeds.some(centreOf)) return;
    if (speeds.length > 0 && speeds.every((speed) => centreOf(speed) === 0)) measurements = speeds;
    if (first && hidesReasoning(statement, measurements)) {
      measurements = measurements.filter((measured) => !isOfDecode(measured));
      this.warn(
        "hidden-reasoning",
        "Reasoning tokens were generated before the first visible one, so no decode speed follows.",
        first.leaf,
      );
    }
    if (first && statement.facts.output === 1 && measurements.some(isOfDecode)) {
      measurements = measurements.filter((measured) => !isOfDecode(measured));
      this.warn("one-token", "A reply of one token has no decode speed, so the one given was left out.", first.leaf);
    }
    if (!statement.tally.failure && !entry.leaves.some(({ slot }) => this.roles.get(slot) === null)) {
      const timeAt = (condition: string): Leaf | undefined =>
        entry.leaves.find(({ slot }) => {
          const role = this.roles.get(slot);
          return role?.as === "condition" && role.condition === condition;
        });
      measurements.push(
        ...speedsFromCounts(statement, measurements, (condition) => {
          const leaf = timeAt(condition);
          return leaf && sourceOf(leaf);
        }),
      );
    }
    if (measurements.length === 0) return;
    const facts = this.summaries.complete(entry, statement.facts);
    if (!facts) {
      if (first) this.warn("mixed-summary", MIXED_SUMMARY, first.leaf);
      return;
    }
    if (isBusy(statement, measurements, this.openRatesOf(entry))) this.busy.add(entry);
    const complete = { ...statement, facts: this.busy.has(entry) ? { ...facts, manyStreams: true } : facts };
    const point = pointOf(complete, measurements);
    const run = withNotMeasured(runOf(entry, complete, [point]), markOf(facts.mark, figures, measurements));
    this.recorded.push({ entry, run, point });
    this.runs.push(run);
    const isAside =
      (entry.kind === "part" && entry.parent?.kind !== "item") ||
      !measurements.some(({ metric }) => /_(tps|s)$/.test(metric));
    if (first && !run.model && isAside) this.unnamedParts.set(run, first.leaf);
  }

  /** Among results of several models, a part of the file that names none sums them up. */
  dropSummaries(): void {
    if (new Set(this.runs.map(({ model }) => model).filter(Boolean)).size < 2) return;
    for (const leaf of this.unnamedParts.values()) this.warn("mixed-summary", MIXED_SUMMARY, leaf);
    this.runs = this.runs.filter((run) => !this.unnamedParts.has(run));
  }

  private warnOfText(leaf: Leaf): void {
    const where = this.warnings.size < MAX_CELLS_NAMED ? `The value at ${leaf.at}` : `A further value`;
    this.warn("not-a-number", `${where} of "${leaf.key}" is not a number and was left out.`, leaf);
  }

  private warn(code: string, message: string, leaf: Leaf): void {
    const source = sourceOf(leaf);
    if (!this.warnings.has(message))
      this.warnings.set(message, { code, message, source: { ...source, written: source.written.slice(0, 40) } });
  }
}

/** Turns a file's records into runs. All judgement about what a field is lies in `roles`. */
export function applyMapping(tree: Tree, roles: Roles): Applied {
  const application = new Application(tree, roles);
  for (const entry of tree.entries) application.read(entry);
  application.bad.refuseIfMostOf(application.bad.count + application.runs.length);
  application.dropSummaries();
  discountSummaries(application.recorded);
  doubtSingleStreams(application.runs);
  shareHardware(application.runs);
  return { runs: application.runs, warnings: [...application.bad.warnings(), ...application.warnings.values()] };
}
