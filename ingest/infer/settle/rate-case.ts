import type { MetricId } from "@/lib/metrics/metrics";
import type { Witness } from "./evidence";
import type { Field, Inquiry } from "./inquiry";
import type { Fit } from "./rate-arithmetic";

export interface Finding {
  /** Null: not a figure that is stored. */
  metric: MetricId | null;
  reason: string;
  target?: string;
}

/** What is known about one rate. */
export interface Case {
  inquiry: Inquiry;
  lead: Field;
  witnesses: Witness[];
  /** The witnesses with several streams. */
  crowded: Witness[];
  /** It rises with the number of streams, which one stream's speed does not. */
  grows: boolean;
  falls: boolean;
  fits: Fit[];
  rounding: number;
}
