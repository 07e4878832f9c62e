export interface WaitInputs {
  ttft_s: number | null;
  prefill_tps: number | null;
  decode_tps: number | null;
}

export interface Wait {
  first_token_s: number;
  generation_s: number;
  total_s: number;
}

/** TTFT, else prompt / prefill speed, plus the remaining tokens / decode speed. Null where an input is missing. */
export function waitTime(
  { ttft_s, prefill_tps, decode_tps }: WaitInputs,
  promptTokens: number,
  answerTokens: number,
): Wait | null {
  const first = ttft_s ?? (prefill_tps ? promptTokens / prefill_tps : null);
  if (first === null || !decode_tps) return null;
  const generation = (answerTokens - 1) / decode_tps;
  return { first_token_s: first, generation_s: generation, total_s: first + generation };
}
