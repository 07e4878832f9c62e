import { CONDITIONS, type Condition } from "@/lib/workload/conditions";
import type { DraftSettings } from "../../draft";
import type { Workload } from "../names/workload";
import type { Leaf } from "../tree/tree";

/** The names that tell one setup from another. */
export const SETUP_NAMES = ["model", "quant", "host", "hardware", "engine"] as const;
export const NAMES = [...SETUP_NAMES, "engine_version", "digest", "notes"] as const;
export type Name = (typeof NAMES)[number];

export const SETUP_CONDITIONS: ReadonlySet<string> = new Set<Condition>([...SETUP_NAMES, "device_count", "label"]);

export const WORKLOAD_CONDITIONS: ReadonlySet<string> = new Set(
  CONDITIONS.filter(
    (condition) => condition.endsWith("_tokens") || ["concurrency", "request_rate", "phase"].includes(condition),
  ),
);

/** What holds for an entry and for everything below it. */
export interface Conditions extends Partial<Record<Name, string>>, Workload {
  settings: DraftSettings;
  date?: string | number;
  device_count?: number;
  params?: number;
  active_params?: number;
  weights_size?: number;
  phase?: "warm" | "cold";
  /** `output` is a limit, which a request may not have reached. */
  outputIsLimit?: boolean;
  /** The answer length that a field asks for. */
  asked?: number;
  manyStreams?: boolean;
  cacheHit?: boolean;
  isOfCache?: boolean;
  /** The leaf that says that the figures were not measured. */
  mark?: Leaf;
}

/** What holds for one entry only: its own counts, times in seconds, and outcome. */
export interface Counts extends Partial<Record<Condition, number>> {
  failure?: string;
  /** llama-server's `prompt_n`, which leaves out the cached tokens. */
  processed?: number;
}

export interface RecordState {
  conditions: Conditions;
  counts: Counts;
}
