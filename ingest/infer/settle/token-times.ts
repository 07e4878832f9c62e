import { numberOf, roundingOf, typical, type Witness, witnessesOf } from "./evidence";
import type { Field, Inquiry } from "./inquiry";

const EXACT = 0.001;

export function isBesideChunkGap(inquiry: Inquiry, field: Field): boolean {
  const isOfChunks = ({ sense, slot }: Field): boolean => sense.subject === "itl" && /chunk/i.test(slot.pattern);
  return (
    !isOfChunks(field) &&
    inquiry.figures.some(isOfChunks) &&
    !inquiry.figures.some(({ sense }) => sense.subject === "tpot")
  );
}

export function includesWait(witnesses: Witness[], factor: number): boolean {
  const error = typical(witnesses, ({ value, leaf, tally, figure }) => {
    const [whole = Number.NaN, wait] = [figure("e2e_s"), figure("ttft_s")];
    const off = Math.abs((value * factor * (tally.output_tokens ?? Number.NaN)) / whole - 1);
    // Where the wait is a sliver of the request, both formulas give the same number.
    return wait !== undefined && wait < 0.02 * whole ? 1 : off - Math.min(roundingOf(leaf), 0.003);
  });
  return error !== undefined && error < EXACT;
}

/**
 * Some tools call the time per token "inter-token latency", and under "time per output token" divide the same time, or
 * the whole request's, by all the tokens. Whether a record's two figures are related in that way.
 */
export function isPerTokenOfAll(inquiry: Inquiry): boolean {
  const isMean = ({ sense }: Field, subject: string): boolean =>
    sense.subject === subject && sense.quantity === "time" && [null, "mean"].includes(sense.stat);
  const perToken = inquiry.figures.find((field) => isMean(field, "tpot"));
  if (!perToken || !inquiry.figures.some((field) => isMean(field, "itl"))) return false;
  const error = typical(witnessesOf(inquiry, inquiry.scope(), perToken), ({ value, facts, neighbours }) => {
    const [gap = Number.NaN, wait = Number.NaN] = ["itl", "ttft"].map((subject) => {
      const leaf = neighbours.find((other) => isMean(inquiry.fieldAt(other), subject));
      return leaf && inquiry.fieldAt(leaf).sense.unit === perToken.sense.unit ? numberOf(leaf) : undefined;
    });
    const tokens = facts.output ?? Number.NaN;
    const errors = [0, wait || 0].map((before) => Math.abs((before + (tokens - 1) * gap) / tokens / value - 1));
    // The two must differ by far more than the formula misses by, or they are simply the same figure.
    return Math.min(...errors) < 0.02 * Math.abs(gap / value - 1) ? Math.min(...errors) : 1;
  });
  return (error ?? 1) < EXACT;
}
