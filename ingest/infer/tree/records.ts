import { LABEL_NAMES } from "../vocabulary/conditions";
import { numberHint } from "../words/hint";
import { readLabel } from "../words/label";
import { senseOf } from "../words/sense";
import { cachedByText, nameOf } from "../words/words";
import { stepOf, workloadIn } from "../words/workload";
import type { Entry, LeafPlace, Scalar, Tree } from "./tree";

export interface Cell {
  place: LeafPlace;
  value: Scalar | number[];
}

const namesTest = cachedByText(
  (key) =>
    LABEL_NAMES.test(nameOf(key)) ||
    /^((test|bench|benchmark|run) )?(mode|op|operation|metric|task|type|kind|phase)$/.test(nameOf(key)),
);

const phaseNamed = cachedByText((text): string | null => {
  const words = workloadIn(text).rest;
  const named = ["prefill", "decode|decoding|tg|generation", "embed|embeddings?"].map((spelling) =>
    words.some((word) => new RegExp(`^(${spelling})$`).test(word)),
  );
  if (named[0] && named[1]) return "e2e";
  return readLabel(text).variant === "" ? (["prefill", "decode", "embed"][named.indexOf(true)] ?? null) : null;
});

const needsPhase = cachedByText((key) => {
  const { quantity, subject, stat, name } = senseOf([key]);
  return (
    subject === null &&
    (quantity === "rate" || (quantity === null && ((stat !== null && !name.includes(" ")) || name === "tokens")))
  );
});

/** The phase that a record says it timed, as in `test: pp512` or `phase: decode`. */
function phaseOf(cells: Cell[]): string | null {
  for (const { place, value } of cells) {
    const phase = typeof value === "string" && value.length < 60 && namesTest(place.key) ? phaseNamed(value) : null;
    if (phase) return phase;
  }
  const isZero = (hint: string): boolean =>
    cells.some(
      ({ place, value }) =>
        (value === 0 || value === "0") &&
        /^n (prompt|gen)$/.test(nameOf(place.key)) &&
        numberHint(place.key)?.hint === hint,
    );
  if (isZero("output_tokens") === isZero("input_tokens")) return null;
  return isZero("output_tokens") ? "prefill" : "decode";
}

/**
 * Adds the values of one row or object. A key that states a workload gets an entry of its own, and a bare speed in a
 * record that names its phase becomes a field of its own, because one role could not fit both phases.
 */
export function addCells(tree: Tree, entry: Entry, cells: Cell[]): void {
  const phase = phaseOf(cells);
  let byWorkload: Map<string, Entry> | undefined;
  for (const { place, value } of cells) {
    const own = place.keys.at(-1) ?? "";
    let holder = entry;
    const workload = place.kind || stepOf(own) === own ? null : workloadIn(own).workload;
    if (workload) {
      byWorkload ??= new Map();
      const id = JSON.stringify(workload);
      holder = byWorkload.get(id) ?? tree.addEntry(entry, place.at, "part", workload);
      byWorkload.set(id, holder);
    }
    const phased = phase && !place.kind && needsPhase(own);
    tree.addLeaf(
      holder,
      phased
        ? { ...place, pattern: `${place.pattern} [${phase}]`, keys: [...place.keys.slice(0, -1), phase, own] }
        : place,
      value,
    );
  }
}
