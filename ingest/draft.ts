import type { Basis, MetricId, Stat } from "@/lib/metrics/metrics";
import type { Evidence } from "@/lib/results/evidence";
import type { Source, Warning } from "@/lib/results/reading";

/** Every field of a draft may be left out or null: both mean that the file does not say. */
type Stated<T> = { [Key in keyof T]?: T[Key] | null };

/** One figure, still in the file's unit. One that is only a tail, such as a p95, is kept but does not rank. */
export interface DraftMeasurement
  extends Stated<{
    /** The bare number. `stats.p50` and `stats.mean` outrank it. */
    value: number;
    stats: Stated<Record<Stat, number>>;
    /** The single trials, where the file lists them. Their median becomes the value. */
    samples: number[];
    /** Any spelling that `lib/units.ts` knows. Left out: the metric's own unit. */
    unit: string;
    basis: Basis;
    target: string;
    note: string;
    /** Left out: stated. */
    evidence: Evidence;
    /** The figure is per device: the whole server's is this many times larger, and derived. */
    devices: number;
  }> {
  metric: MetricId | (string & {});
  source: Source;
}

export interface DraftPoint
  extends Stated<{
    concurrency: number;
    /** Several streams ran, but not how many: stops an unstated concurrency from being assumed to be 1. */
    many_streams: boolean;
    /** An earlier reading assumed one stream, perhaps from figures that this file lacks. */
    one_stream_assumed: boolean;
    /** All streams generate in step, so a `decode_phase` rate divided by the concurrency is one stream's speed. */
    lockstep: boolean;
    /** Per request. 0 is a stated zero, as for a test that only generates. */
    input_tokens: number;
    /** Per request. 0 beside a generation figure means that the requests produced nothing. */
    output_tokens: number;
    /** Per request: the answer length that was asked for, or the limit on it. */
    requested_output_tokens: number;
    /** Per request: the tokens in the text that came back, where the tool counts them apart from `output_tokens`. */
    received_output_tokens: number;
    /** False: each reply came in one piece, so nothing that is timed from its first token means anything. */
    streamed: boolean;
    depth_tokens: number;
    /** Prompt tokens that came from a cache although the figures count them as processed. */
    cached_tokens: number;
    /** Offered requests per second of an open-loop test. Infinity is dropped. */
    request_rate: number;
    phase: "warm" | "cold";
    completed: number;
    failed: number;
    /** Requests that were cancelled or cut off by a limit before their end. Neither completed nor failed. */
    incomplete: number;
  }> {
  measurements: (DraftMeasurement | null)[];
}

export type DraftSettings = Record<string, string | number | boolean | null | undefined>;

/**
 * What a format found, with names as written. Drafts of one group that agree on the setup, version, day and status
 * become one run, so a format may return one per record.
 */
export interface DraftRun
  extends Stated<{
    /** A name, repository, path or tag. */
    model: string;
    /** The name to keep as written, where it differs from `model`. */
    model_name: string;
    /** `model` only describes the model ("llama 7B Q4_0"), so a name given at upload may replace it. */
    model_described: boolean;
    /** Names with one digest are one model. */
    digest: string;
    /** Drafts without a model share an unnamed one within a group. Left out: the block is the group. */
    group: string;
    quant: string;
    /** An engine, a backend ("Vulkan"), a version, or a mix ("cuda-vllm"): `identify/` tells them apart. */
    engine: string;
    engine_version: string;
    host: string;
    /** As written; a leading or trailing count ("2x RTX 3090") is understood. */
    hardware: string;
    device_count: number;
    /** What was changed on the server or rig. Empty values are dropped, and private ones redacted. */
    settings: DraftSettings;
    status: "ok" | "failed";
    reason: string;
    notes: string;
    /** As written, or seconds or milliseconds since 1970. */
    date: string | number;
    /** Such as `+09:00`, where the file gives it apart from the date. */
    utc_offset: string;
    /** These two are what an export says of the run's place in its history. */
    superseded: boolean;
    first_uploaded_at: string;
    params_b: number;
    active_params_b: number;
    weights_bytes: number;
    warnings: Warning[];
  }> {
  /** Where the run begins. Its id comes from this. */
  at: string;
  points: DraftPoint[];
}

/** The drafts that one format made of one block. */
export interface Finding {
  format: string;
  member: string | null;
  drafts: DraftRun[];
}
