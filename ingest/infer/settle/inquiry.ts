import type { MetricId } from "@/lib/metrics/metrics";
import type { Role } from "@/lib/results/mapping";
import type { Condition } from "@/lib/workload/conditions";
import { countOf } from "../conditions/read-conditions";
import { Layout, Scope } from "../conditions/scope";
import { numberHint } from "../names/hint";
import { type ParsedName, parseName } from "../names/parse-name";
import { type Entry, isFilled, type Leaf, type Slot, spread, type Tree } from "../tree/tree";

export interface Verdict {
  /** Null while a question is open. */
  role: Role | null;
  reason: string;
  evidence?: "guessed" | "confirmed" | "stated";
  /** The likely answers, where this field is the one to ask about. */
  answers?: Role[];
  /** Among fields that claim the same role in one record, the lowest wins. */
  rank?: number;
}

/** A field with a bounded sample of its values. */
export interface Field {
  slot: Slot;
  sense: ParsedName;
  /** Filled leaves, spread over the file. */
  sample: Leaf[];
  /** The sample's numbers, with lists opened. */
  numbers: number[];
  isNumeric: boolean;
  varies: boolean;
}

const SAMPLE = 120;

function fieldOf(slot: Slot): Field {
  const filled = slot.leaves.filter(isFilled);
  const sample = spread(filled, SAMPLE);
  const numeric = sample.filter((leaf) => leaf.amount || leaf.list);
  const own = slot.keys.at(-1) ?? "";
  // A batch of "4x" is four streams, not a ratio.
  const isLoad = /concurrency/.test(numberHint(own)?.hint ?? "");
  const unit = numeric.find(({ amount, value }) => amount?.unit && !(isLoad && /[x×]$/.test(String(value))))?.amount
    ?.unit;
  return {
    slot,
    sense: parseName(
      unit && slot.kind === "value" && own !== "#" ? [...slot.keys.slice(0, -1), `${own} ${unit}`] : slot.keys,
    ),
    sample,
    numbers: numeric.flatMap((leaf) => (leaf.list ? spread(leaf.list, 8) : (leaf.amount?.number ?? []))),
    isNumeric: numeric.length > 0 && numeric.length >= sample.length / 2,
    varies: filled.some((leaf) => leaf.value !== filled[0]?.value),
  };
}

export function fieldsOf(tree: Tree): Field[] {
  return [...tree.slots.values()].map(fieldOf);
}

/** The field's value for an entry: its own, or the nearest above. */
export function leafAt({ slot }: Field, entry: Entry | null): Leaf | undefined {
  for (let above = entry; above; above = above.parent) {
    const leaf = above.leaves.find((own) => own.slot === slot);
    if (leaf) return leaf;
  }
  return undefined;
}

export function levelAt(field: Field, entry: Entry | null): number | undefined {
  const leaf = leafAt(field, entry);
  return leaf && countOf(leaf);
}

export function conditionRole(condition: Condition, unit?: string): Role {
  return unit ? { as: "condition", condition, unit } : { as: "condition", condition };
}

/** The state of one inference: what has been settled, and the conditions that follow from it so far. */
export class Inquiry {
  readonly verdicts = new Map<Slot, Verdict>();
  readonly layout: Layout;
  private readonly bySlot: Map<Slot, Field>;

  /** `figures` are the fields that may be measurements. */
  constructor(
    readonly tree: Tree,
    readonly fields: Field[],
    readonly figures: Field[],
  ) {
    this.layout = new Layout(
      tree,
      figures.map(({ slot }) => slot),
    );
    this.bySlot = new Map(fields.map((field) => [field.slot, field]));
  }

  fieldAt(leaf: Leaf): Field {
    return this.bySlot.get(leaf.slot) as Field;
  }

  roleOf(slot: Slot): Role | null {
    return this.verdicts.get(slot)?.role ?? null;
  }

  /** The conditions as now settled. Later verdicts need a new one. */
  scope(): Scope {
    return new Scope(this.layout, (slot) => this.roleOf(slot));
  }

  unsettled(fields: Field[] = this.fields): Field[] {
    return fields.filter(({ slot }) => !this.verdicts.has(slot));
  }

  withCondition(condition: Condition): Field[] {
    return this.fields.filter(({ slot }) => {
      const role = this.roleOf(slot);
      return role?.as === "condition" && role.condition === condition;
    });
  }

  metricOf(slot: Slot): MetricId | null {
    const role = this.roleOf(slot);
    return role?.as === "metric" ? role.metric : null;
  }

  settle({ slot }: Field, role: Role, reason: string, rank = 0): void {
    this.verdicts.set(slot, { role, reason, rank });
  }

  ignore(field: Field, reason: string): void {
    this.settle(field, { as: "ignore" }, reason);
  }

  ask({ slot }: Field, reason: string, answers: Role[]): void {
    this.verdicts.set(slot, { role: null, reason, answers });
  }
}
