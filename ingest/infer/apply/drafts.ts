import type { DraftPoint, DraftRun } from "../../draft";
import type { Entry } from "../tree/tree";
import { centreIn } from "./arithmetic";
import type { Facts, Statement } from "./facts";
import type { Measured } from "./measurements";

export function runOf(entry: Entry, { facts, tally }: Statement, points: DraftPoint[]): DraftRun {
  return {
    model: facts.model,
    quant: facts.quant,
    host: facts.host,
    hardware: facts.hardware,
    engine: facts.engine,
    engine_version: facts.engine_version,
    digest: facts.digest,
    notes: facts.notes,
    date: facts.date,
    device_count: facts.device_count,
    settings: facts.settings,
    at: entry.at,
    params_b: facts.params,
    active_params_b: facts.active_params,
    weights_bytes: facts.weights_size,
    status: tally.failure ? "failed" : "ok",
    reason: tally.failure,
    points,
  };
}

/** A limit that the request plainly stopped short of is not its length. */
function outputOf(facts: Facts, measurements: Measured[]): number | undefined {
  const speed = centreIn(measurements, "decode_tps") ?? centreIn(measurements, "e2e_tps") ?? Infinity;
  const most = speed * (centreIn(measurements, "e2e_s") ?? Infinity);
  return facts.outputIsLimit && (facts.output ?? 0) > 1.5 * most ? undefined : facts.output;
}

export function pointOf({ facts, tally }: Statement, measurements: Measured[]): DraftPoint {
  const { completed, failed, requests } = tally;
  const rest = (part: number | undefined): number | undefined =>
    requests && part !== undefined && part <= requests ? requests - part : undefined;
  return {
    concurrency: facts.concurrency,
    many_streams: facts.manyStreams,
    input_tokens: facts.input || undefined,
    output_tokens: outputOf(facts, measurements) || tally.output_tokens,
    depth_tokens: facts.depth,
    cached_tokens: tally.cached_tokens ?? (facts.cacheHit ? (facts.input ?? 1) : undefined),
    request_rate: facts.rate,
    phase: facts.phase,
    completed: completed ?? rest(failed),
    failed: failed ?? rest(completed),
    measurements,
  };
}
