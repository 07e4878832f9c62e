import { insertSorted } from "@/lib/util/collections";
import { lasting } from "../cache";
import type { Db } from "../connection";
import { drain } from "../slices";
import type { IndexedSetup } from "./indexed-setup";
import { setupIndex } from "./setups";

/** How to work something out setup by setup. A setup that has changed is removed, then added again. */
interface Upkeep<State> {
  create(): State;
  /** Some of these may never have been added. */
  remove(state: State, keys: number[]): void;
  /** Left out where setups are added only as they are needed. */
  add?(state: State, setups: IndexedSetup[]): void;
}

interface Kept {
  state: unknown;
  /** Of the index. */
  revision: number;
  toAdd: Set<number>;
}

/** What is kept has a place for every setup, so the more setups there are, the fewer things are kept. */
const MAX_PLACES = 6_000_000;
const [MIN_KEPT, MAX_KEPT] = [24, 400];

/** Something worked out from every setup, and after a write only from those that it touched. Use it inside `read`. */
export function kept<State>(db: Db, name: string, { create, remove, add }: Upkeep<State>): State {
  const index = setupIndex(db);
  const { revision, keyLimit, byKey } = index;
  const held = lasting(db, "kept", () => new Map<string, Kept>());
  const own = held.get(name) ?? { state: create(), revision: 0, toAdd: new Set<number>() };
  const state = own.state as State;
  held.delete(name);
  held.set(name, own);
  const most = Math.min(MAX_KEPT, Math.max(MIN_KEPT, MAX_PLACES / keyLimit));
  for (const leastRecent of held.keys()) {
    if (held.size <= most) break;
    held.delete(leastRecent);
  }
  if (own.revision !== revision) {
    const changed = index.changedSince(own.revision);
    if (own.revision > 0) remove(state, changed);
    if (add) for (const key of changed) own.toAdd.add(key);
    own.revision = revision;
  }
  drain(db, own.toAdd, (keys) =>
    add?.(
      state,
      keys.map((key) => byKey.get(key)).filter((setup) => setup !== undefined),
    ),
  );
  return state;
}

export interface SetupItem {
  setup: IndexedSetup;
}

/** Items by their setups' keys. A `Map` will do. */
export interface Items<Item> {
  get(key: number): Item | undefined;
  has(key: number): boolean;
  set(key: number, item: Item): unknown;
  delete(key: number): boolean;
}

/** Some of the setups in an order, with an item for each. */
export interface SetupList<Item> {
  keys: Int32Array;
  items: Items<Item>;
}

interface ListRules<Item> {
  /** At most one for each setup, and from nothing but that setup. */
  itemsOf(setups: IndexedSetup[]): Item[];
  /** Ties go to the setup that was stored first. */
  compare(a: NoInfer<Item>, b: NoInfer<Item>): number;
  createItems?(): Items<Item>;
}

export function keptList<Item extends SetupItem>(db: Db, name: string, rules: ListRules<Item>): SetupList<Item> {
  const compare = (a: Item, b: Item): number => rules.compare(a, b) || a.setup.key - b.setup.key;
  return kept<SetupList<Item>>(db, name, {
    create: () => ({ keys: new Int32Array(), items: rules.createItems?.() ?? new Map() }),
    remove(list, keys) {
      const gone = keys.filter((key) => list.items.delete(key));
      if (gone.length === 0) return;
      const marks = new Int32Array(setupIndex(db).keyLimit);
      for (const key of gone) marks[key] = 1;
      list.keys = unmarked(list.keys, marks);
    },
    add(list, setups) {
      const items = rules.itemsOf(setups).sort(compare);
      for (const item of items) list.items.set(item.setup.key, item);
      const keys = items.map(({ setup }) => setup.key);
      const comesBefore = (key: number, at: number): boolean => compare(itemOf(list, key), items[at] as Item) < 0;
      list.keys = insertSorted(list.keys, keys, comesBefore);
    },
  });
}

export function keysWhere(keys: Int32Array, passes: (key: number) => boolean): Int32Array {
  const passing = new Int32Array(keys.length);
  let count = 0;
  for (let at = 0; at < keys.length; at++) if (passes(keys[at] ?? 0)) passing[count++] = keys[at] ?? 0;
  return passing.subarray(0, count);
}

/** Those whose mark is 0. Every request comes through here, so it calls no function for each key. */
export function unmarked(keys: Int32Array, marks: Int32Array): Int32Array {
  const passing = new Int32Array(keys.length);
  let count = 0;
  for (let at = 0; at < keys.length; at++) {
    const key = keys[at] as number;
    if (marks[key] === 0) passing[count++] = key;
  }
  return passing.subarray(0, count);
}

export function itemOf<Item>({ items }: SetupList<Item>, key: number): Item {
  return items.get(key) as Item;
}

export function itemsOf<Item>(list: SetupList<Item>, keys: Iterable<number> = list.keys): Item[] {
  const items: Item[] = [];
  for (const key of keys) items.push(itemOf(list, key));
  return items;
}
