import type { Run } from "../results/reading";

export type Build = Pick<Run, "publisher" | "weights_bytes">;

/** Something that runs may state beside their names. It becomes a setting only where runs of one setup differ in it. */
export interface Trait {
  setting: string;
  /** Null where the run does not say. */
  labelOf(run: Build): string | null;
  differ(a: Build, b: Build): boolean;
}

const MAX_SIZE_RATIO = 1.02;
const GIB_PER_GB = 2 ** 30 / 1e9;

function areOtherSizes(a: number, b: number): boolean {
  const ratio = Math.max(a / b, b / a);
  // One table's GB is often another's GiB.
  return ratio > MAX_SIZE_RATIO && Math.abs(ratio / GIB_PER_GB - 1) > 0.003;
}

export const TRAITS: Trait[] = [
  { setting: "publisher", labelOf: ({ publisher }) => publisher, differ: (a, b) => a.publisher !== b.publisher },
  {
    setting: "weights",
    // A round size was typed by hand, and is too rough to tell builds apart.
    labelOf: ({ weights_bytes: bytes }) =>
      bytes && bytes % 2 ** 29 && Math.round(bytes) % 1e6 ? `${Number((bytes / 1e9).toPrecision(3))} GB` : null,
    differ: (a, b) => areOtherSizes(a.weights_bytes ?? 0, b.weights_bytes ?? 0),
  },
];
