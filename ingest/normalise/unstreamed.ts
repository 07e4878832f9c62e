import { centresOf } from "@/lib/checks/check";
import type { Measurement } from "@/lib/results/reading";
import type { DraftPoint } from "../draft";

/** Two readings of a clock, one straight after the other, are at most this far apart: in seconds, and as a share. */
const SAME_INSTANT = 0.001;
/** A shorter answer can come in one chunk of a stream. */
const MIN_STREAMED_TOKENS = 8;

function cameInOnePiece(output: number, figures: Measurement[]): boolean {
  const { ttft_s: wait, e2e_s: whole, tpot_s: perToken } = centresOf(figures);
  if (!wait || wait.basis === "engine" || wait.value <= 0) return false;
  const flow = whole ? whole.value - wait.value : (perToken?.value ?? NaN) * output;
  return Math.abs(flow) <= SAME_INSTANT * Math.min(1, wait.value);
}

/**
 * Where a reply is not streamed, its first token comes with its last. Then a client's TTFT is the whole request, and what it
 * timed from there is noise. A speed that took the request's whole time, or an engine's own, holds all the same.
 */
export function unstreamedFigures(draft: DraftPoint, figures: Measurement[]): Set<Measurement> | null {
  const { e2e_s: whole, e2e_tps: speed, tpot_s: perToken } = centresOf(figures);
  const output = draft.output_tokens ?? (whole?.value ?? 0) * (speed?.value ?? 1 / (perToken?.value || Infinity));
  if (draft.streamed !== false && (output < MIN_STREAMED_TOKENS || !cameInOnePiece(output, figures))) return null;
  const wait = figures.find(({ metric }) => metric === "ttft_s")?.value ?? 0;
  const restsOnFirstToken = ({ metric, value, basis }: Measurement): boolean => {
    if (metric === "decode_tps") return output / value < 0.1 * wait;
    if (metric === "prefill_tps")
      return basis !== null || Math.abs((value * wait) / (draft.input_tokens ?? NaN) - 1) < 0.02;
    return metric === "ttft_s" || metric === "itl_s" || (metric === "tpot_s" && (!wait || value * output < 0.1 * wait));
  };
  return new Set(figures.filter((figure) => figure.basis !== "engine" && restsOnFirstToken(figure)));
}
