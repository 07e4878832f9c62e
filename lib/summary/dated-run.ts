import type { Run } from "../results/reading";

/** What places a run in its setup's history. */
export interface TimedRun extends Pick<Run, "status" | "date" | "utc_offset" | "superseded" | "engine_version"> {
  id: string;
  upload: string;
  /** In UTC. */
  uploaded_at: string;
  day: string;
}

/** What the summaries need of a run. */
export type DatedRun = TimedRun & Pick<Run, "reason" | "device_count" | "warnings" | "points">;
