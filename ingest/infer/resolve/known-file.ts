import type { MetricId } from "@/lib/metrics/metrics";
import { isScore } from "@/lib/metrics/scores";
import { UNIT_SIZES, unitFactor } from "@/lib/metrics/units";
import type { Role } from "@/lib/results/mapping";
import { evenlyTaken } from "@/lib/util/collections";
import { classOf } from "@/lib/workload/workload";
import { factorOf } from "../apply/measurements";
import { type Conditions, WORKLOAD_CONDITIONS } from "../conditions/conditions";
import { isLabelOrWorkload } from "../conditions/labels";
import { Layout, Scope } from "../conditions/scope";
import { type Field, isCentre, isFigure, isRound } from "../fields/field";
import { numberOf, type Observation, termsOf } from "../fields/observation";
import type { Entry, Leaf, Slot, Tree } from "../tree/tree";
import { SAMPLE } from "../vocabulary/thresholds";
import type { Meaning } from "./verdict";
import { meaningOf, type Verdicts } from "./verdict";

/** One speed or latency of one record. */
export interface Result {
  entry: Entry;
  conditions: Conditions;
  leaf: Leaf;
  /** Equal for results that would be taken for repeats of one measurement. */
  identity: string;
}

const LABEL: Role = { as: "condition", condition: "label" };

function setupOf({ model, quant, host, hardware, engine, engine_version, device_count }: Conditions): string {
  return JSON.stringify([model, quant, host, hardware, engine, engine_version, device_count]);
}

/** A file as the last round of rules left it. Guesses are hidden, so that no proof rests on one. */
export class KnownFile {
  /** The fields that may be measurements. */
  readonly figures: Field[];
  readonly layout: Layout;
  private readonly bySlot: Map<Slot, Field>;
  private readonly scope: Scope;
  private readonly memory = new Map<unknown, unknown>();

  constructor(
    readonly tree: Tree,
    readonly fields: Field[],
    /** The file's sentences, which may explain its fields. */
    readonly prose: string[],
    private readonly verdicts: Verdicts,
    earlier?: KnownFile,
  ) {
    this.bySlot = earlier?.bySlot ?? new Map(fields.map((field) => [field.slot, field]));
    this.figures = fields.filter((field) => {
      const role = verdicts.get(field.slot)?.role;
      const isRuledOut = role?.as === "ignore" && !role.provisional;
      return (role?.as === "metric" && !isScore(role.metric)) || (isFigure(field) && !field.notMeasured && !isRuledOut);
    });
    const isSame =
      earlier?.figures.length === this.figures.length &&
      earlier.figures.every((field, at) => field === this.figures[at]);
    this.layout = isSame
      ? earlier.layout
      : new Layout(
          tree,
          this.figures.map(({ slot }) => slot),
        );
    // A guessed load or length makes a guess of every figure under it, so nothing is gained by hiding it.
    this.scope = this.scopeOf(WORKLOAD_CONDITIONS);
  }

  private firmRole(slot: Slot): Role | null {
    const verdict = this.verdicts.get(slot);
    return verdict && verdict.evidence !== "guessed" ? verdict.role : null;
  }

  /** Which fields are settings is decided from the conditions, so those hold none. A label stays one all the same. */
  private scopeOf(guessesShown: ReadonlySet<string>): Scope {
    return new Scope(this.layout, (slot) => {
      const role = this.verdicts.get(slot)?.role;
      if (role?.as === "setting") return slot.leaves[0] && isLabelOrWorkload(slot.leaves[0]) ? LABEL : null;
      return role?.as === "condition" && guessesShown.has(role.condition) ? role : this.firmRole(slot);
    });
  }

  /** Works a thing out once in this round. */
  once<Value>(key: unknown, compute: () => Value): Value {
    if (!this.memory.has(key)) this.memory.set(key, compute());
    return this.memory.get(key) as Value;
  }

  fieldAt({ slot }: Leaf): Field {
    return this.bySlot.get(slot) as Field;
  }

  isAmongFigures({ slot }: Field | Leaf): boolean {
    return this.once("figures", () => new Set(this.figures.map((field) => field.slot))).has(slot);
  }

  /** Scripts write what they set before what they measured. */
  precedesFigures({ sample }: Field): boolean {
    return sample.every(
      (leaf) => leaf.entry.leaves.find((other) => other === leaf || this.isAmongFigures(other)) === leaf,
    );
  }

  holdsResults({ sample }: Field): boolean {
    return sample.some(({ entry }) => this.layout.holdsResults(entry));
  }

  /** Whether any name, text or sentence of the file matches. */
  mentions(words: RegExp): boolean {
    return this.once(words, () =>
      this.fields
        .flatMap(({ slot, texts }) => [slot.pattern, ...texts])
        .concat(this.prose)
        .some((text) => words.test(text)),
    );
  }

  meaningOf({ slot }: Field | Leaf): Meaning | undefined {
    return meaningOf(this.firmRole(slot));
  }

  having(...meanings: Meaning[]): Field[] {
    return this.once(meanings.join(), () =>
      this.fields.filter((field) => meanings.includes(this.meaningOf(field) ?? "unknown")),
    );
  }

  /** The seconds in one unit of a time, which may be known before its meaning is. NaN if it is not. */
  secondsPerUnit({ slot }: Field): number {
    return unitFactor(this.verdicts.get(slot)?.firmUnit ?? "", "s") ?? NaN;
  }

  recordsOf(field: Field): Observation[] {
    return this.once(field, () => {
      const affordable = Math.max(3, Math.floor(SAMPLE.leaves / (field.sample[0]?.entry.leaves.length ?? 1)));
      const leaves = field.isNumeric ? field.sample.filter((leaf) => numberOf(leaf) > 0) : [];
      return evenlyTaken(leaves, affordable).map((leaf) => this.observe(field, leaf));
    });
  }

  private observe(field: Field, leaf: Leaf): Observation {
    const neighbours = leaf.entry.leaves.filter((other) => {
      const { phase, unknown } = this.fieldAt(other);
      const isOtherVariant = unknown.length > 0 && field.unknown.length > 0 && unknown.join() !== field.unknown.join();
      return (
        other !== leaf && numberOf(other) > 0 && (phase === "cold") === (field.phase === "cold") && !isOtherVariant
      );
    });
    const figures = new Map<MetricId, number>();
    for (const other of neighbours) {
      const [role, own] = [this.firmRole(other.slot), this.fieldAt(other)];
      if (role?.as !== "metric" || !isCentre(own) || (figures.has(role.metric) && own.stat !== field.stat)) continue;
      figures.set(role.metric, numberOf(other) * (factorOf({ leaf: other, role }) ?? NaN));
    }
    const record = this.once(leaf.entry, () => this.scope.of(leaf.entry));
    const terms = termsOf(record, (metric) => figures.get(metric));
    return Object.assign(terms, {
      leaf,
      value: numberOf(leaf) * ({ ...UNIT_SIZES["tok/s"], ...UNIT_SIZES["req/s"] }[field.unit ?? ""] ?? 1),
      seconds: numberOf(leaf) * this.secondsPerUnit(field),
      neighbours,
      beside: (test: (field: Field) => boolean) =>
        neighbours.filter((other) => !this.fieldAt(other).notMeasured && test(this.fieldAt(other))).map(numberOf),
      setup: setupOf(record.conditions),
    });
  }

  /** The speeds and latencies of the file's first records and of a sample of the rest. */
  get results(): Result[] {
    return this.once("results", () => {
      const scope = this.scopeOf(new Set());
      const holders = this.tree.entries.filter((entry) => this.layout.holdsResults(entry));
      const sample = new Set([...holders.slice(0, SAMPLE.results / 3), ...evenlyTaken(holders, SAMPLE.results)]);
      return [...sample].flatMap((entry) => {
        const { conditions } = scope.of(entry);
        const { concurrency = 1, rate, depth, phase = "warm", cacheHit, input, output = 0 } = conditions;
        // An output's length is part of the workload only where someone chose it.
        const workload = [
          concurrency,
          rate,
          depth,
          phase,
          cacheHit,
          classOf(input || null),
          output % 10 === 0 || output % 32 === 0 ? isRound(output) && output : 0,
        ];
        return entry.leaves.flatMap((leaf) => {
          const role = this.verdicts.get(leaf.slot)?.role;
          const isTimed = role?.as === "metric" && /_(tps|s)$/.test(role.metric) && numberOf(leaf) > 0;
          return isTimed
            ? { entry, conditions, leaf, identity: `${role.metric} ${setupOf(conditions)} ${workload}` }
            : [];
        });
      });
    });
  }
}
