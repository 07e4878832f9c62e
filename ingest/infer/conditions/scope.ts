import type { Role } from "@/lib/results/mapping";
import { IN_TEXT } from "../tree/prose";
import { type Entry, isFilled, type Leaf, type Slot, type Tree } from "../tree/tree";
import type { Conditions, RecordState } from "./conditions";
import { numbersCases } from "./labels";
import { originIn } from "./marks";
import { state } from "./read-conditions";

const NOTHING: Conditions = { settings: {} };

/** Which entries hold results, as opposed to describing the machine or the test. */
export class Layout {
  private readonly holders = new Set<Entry>();
  /** The fields that occur in an entry with results. */
  private readonly resultFields = new Set<Slot>();

  private readonly described = new Map<Entry, Leaf[]>();
  private readonly headers = new Map<Entry, Map<Entry, Leaf[]>>();

  /** The entries without results that are filed under each key. */
  private readonly definitions = new Map<string, Entry[]>();

  constructor(tree: Tree, figures: Iterable<Slot>) {
    for (const slot of figures) {
      for (const { entry } of slot.leaves) {
        for (let above: Entry | null = entry; above && !this.holders.has(above); above = above.parent)
          this.holders.add(above);
      }
    }
    for (const slot of tree.slots.values()) {
      if (slot.leaves.some(({ entry }) => this.holders.has(entry))) this.resultFields.add(slot);
      for (const { entry, value, amount } of slot.kind === "key" ? slot.leaves : []) {
        if (amount || this.holders.has(entry) || this.isAmongResults(entry)) continue;
        const filed = this.definitions.get(String(value)) ?? [];
        filed.push(entry);
        this.definitions.set(String(value), filed);
      }
    }
  }

  holdsResults(entry: Entry): boolean {
    return this.holders.has(entry);
  }

  /** Whether an entry without figures is one of the results all the same, as a failed row is. */
  isAmongResults(entry: Entry): boolean {
    return entry.kind !== "part" && entry.leaves.some(({ slot }) => this.resultFields.has(slot));
  }

  /** The leaves that describe an entry from outside it: in side objects, side tables and header lines. */
  beside(entry: Entry): Leaf[] {
    const header = entry.kind === "document" ? this.headerOf(entry) : this.definitionOf(entry);
    if (entry.children.length === 0) return header;
    const below = this.described.get(entry) ?? agreed(entry.children.flatMap((child) => this.description(child)));
    this.described.set(entry, below);
    return header.concat(below);
  }

  /** Results under the key `long` are described by the one other object that the file keeps under `long`. */
  private definitionOf(entry: Entry): Leaf[] {
    const [title] = entry.leaves;
    if (title?.slot.kind !== "key" || !this.holders.has(entry)) return [];
    const [definition, other] = this.definitions.get(String(title.value)) ?? [];
    return definition && !other ? definition.leaves.filter((leaf) => leaf.slot.kind === "value" && isFilled(leaf)) : [];
  }

  /** In JSON Lines, a line without results describes the lines that follow it. */
  private headerOf(entry: Entry): Leaf[] {
    const { parent } = entry;
    if (!parent) return [];
    let headers = this.headers.get(parent);
    if (!headers) {
      headers = new Map();
      let current: Leaf[] = [];
      for (const line of parent.children) {
        if (current.length > 0) headers.set(line, current);
        const stated = line.kind === "document" ? agreed(this.description(line)) : [];
        const restated = new Set(stated.map(({ slot }) => slot));
        if (stated.length > 0) current = stated.concat(current.filter(({ slot }) => !restated.has(slot)));
      }
      this.headers.set(parent, headers);
    }
    return headers.get(entry) ?? [];
  }

  /** What an entry without results says for its neighbours. */
  private description(entry: Entry): Leaf[] {
    if (this.holders.has(entry)) return [];
    if (entry.leaves.some(({ slot }) => slot.kind === "key")) return [];
    // A length in a summary's text is that of one test, if the tests' own texts give theirs.
    const isDisputed = ({ pattern, leaves }: Slot): boolean =>
      pattern.startsWith(IN_TEXT) && leaves.some(({ value }) => value !== leaves[0]?.value);
    const isOwn = ({ slot }: Leaf): boolean =>
      !this.resultFields.has(slot) || (entry.kind === "part" && !isDisputed(slot));
    // An empty cell disagrees with a filled one in another row.
    const counts = (leaf: Leaf): boolean => entry.kind === "item" || isFilled(leaf);
    const own = entry.leaves.filter((leaf) => leaf.slot.kind === "value" && counts(leaf) && isOwn(leaf));
    return entry.stated ? [] : own.concat(entry.children.flatMap((child) => this.description(child)));
  }
}

/** A side object of a reference or a forecast may be marked without the results beside it being so. */
function describesFile({ slot }: Leaf): boolean {
  return slot.keys.slice(0, -1).every((key) => /^(meta|metadata|run|info|provenance)$/i.test(key));
}

/** The leaves whose field has one value throughout. */
function agreed(leaves: Leaf[]): Leaf[] {
  const first = new Map<Slot, Leaf | null>();
  for (const leaf of leaves) {
    const known = first.get(leaf.slot);
    if (known === undefined) first.set(leaf.slot, leaf);
    else if (known?.value !== leaf.value) first.set(leaf.slot, null);
  }
  return [...first.values()].filter((leaf) => leaf !== null).filter(isFilled);
}

/** The conditions of any entry under one assignment of roles: its own, its ancestors' and those stated beside them. */
export class Scope {
  private readonly records = new Map<Entry, RecordState>();

  constructor(
    private readonly layout: Layout,
    private readonly roleOf: (slot: Slot) => Role | null,
  ) {}

  of(entry: Entry): RecordState {
    const known = this.records.get(entry);
    if (known) return known;
    const roleOf = (leaf: Leaf): Role | null => this.roleOf(leaf.slot);
    const isLasting = (leaf: Leaf): boolean => {
      const role = roleOf(leaf);
      return (
        role?.as === "setting" || (role?.as === "condition" && !/^(status|error|notes|label)$/.test(role.condition))
      );
    };
    let inherited = entry.parent ? this.of(entry.parent).conditions : NOTHING;
    const beside = this.layout
      .beside(entry)
      .filter((leaf) => isLasting(leaf) || (originIn(leaf) === "not measured" && describesFile(leaf)));
    // What a section states outranks what its title suggests.
    const titles = entry.leaves[0]?.slot.kind === "heading" ? entry.leaves.slice(0, 1) : [];
    for (const leaves of [titles, beside])
      if (leaves.length > 0) inherited = state(inherited, null, leaves, roleOf).conditions;
    const isCase = entry.stated && entry.leaves[0]?.slot.kind === "section" && numbersCases(entry.leaves[0]);
    const record = state(
      inherited,
      isCase ? null : entry.stated,
      titles.length > 0 ? entry.leaves.slice(1) : entry.leaves,
      roleOf,
    );
    // Only parents are asked for twice, and a long table's rows would fill the memory.
    if (entry.children.length > 0) this.records.set(entry, record);
    return record;
  }
}
