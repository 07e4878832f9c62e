import { median } from "simple-statistics";
import type { MetricId } from "@/lib/metrics/metrics";
import { groupBy } from "@/lib/util/collections";
import type { Layout } from "../conditions/scope";
import { nameOf } from "../names/words";
import type { Entry } from "../tree/tree";
import { CUES } from "../vocabulary/cues";
import { FACTOR } from "../vocabulary/thresholds";
import { centreIn, type Measured, streamSpeedIn } from "./measurements";
import { setupKey } from "./setups";
import { placeOf, type Recorded } from "./summaries";

/** How many trials a script says that it ran before, and while, it measured. */
interface Protocol {
  warmUps?: number;
  trials?: number;
}

/** Finds the warm-ups that a script lists among its trials without labelling them. */
export class WarmUps {
  private readonly protocols = new Map<Entry, Protocol>();

  constructor(private readonly layout: Layout) {}

  private protocolOf(entry: Entry): Protocol {
    const known = this.protocols.get(entry);
    if (known) return known;
    const protocol = { ...(entry.parent && this.protocolOf(entry.parent)) };
    for (const { key, amount } of this.layout.beside(entry).concat(entry.leaves)) {
      if (!amount || amount.unit || !Number.isInteger(amount.number)) continue;
      if (CUES.warmUpCount.test(nameOf(key))) protocol.warmUps = amount.number;
      else if (CUES.trialCount.test(nameOf(key))) protocol.trials = amount.number;
    }
    if (entry.children.length > 0) this.protocols.set(entry, protocol);
    return protocol;
  }

  /** How many of the first trials are warm-ups: all that were run, if the list is too long without them or they are plainly slower. */
  among(entry: Entry, paces: number[]): number {
    const { warmUps, trials } = this.protocolOf(entry);
    if (!warmUps || warmUps >= paces.length) return 0;
    if (warmUps + (trials ?? NaN) === paces.length) return warmUps;
    const slowest = paces.slice(warmUps).reduce((a, b) => Math.max(a, b));
    return paces.slice(0, warmUps).every((pace) => pace > FACTOR.noise * slowest) ? warmUps : 0;
  }

  /** Makes them cold, in one list of records. */
  mark(parent: Entry, records: Recorded[]): void {
    if (!this.protocolOf(parent).warmUps || records.some(({ point }) => point.phase)) return;
    for (const trials of groupBy(records, placeOf).values()) {
      const paces = trials.map(({ point }) => {
        const figures = point.measurements as Measured[];
        const speed = streamSpeedIn(figures);
        return speed ? 1 / speed : (centreIn(figures, "e2e_s") ?? NaN);
      });
      for (const { point } of trials.slice(0, this.among(parent, paces))) point.phase = "cold";
    }
  }
}

/** A request is cold if it had to load its model, which most found loaded. */
export function markLoading(records: Recorded[]): void {
  const timeOf = ({ point }: Recorded, time: MetricId): number => centreIn(point.measurements as Measured[], time) ?? 0;
  const loading = records.filter((record) => timeOf(record, "load_s"));
  for (const own of groupBy(loading, ({ run }) => setupKey(run)).values()) {
    const usual = Math.max(1, FACTOR.farApart * median(own.map((record) => timeOf(record, "load_s"))));
    for (const record of own.filter((one) => timeOf(one, "load_s") > usual))
      if (timeOf(record, "e2e_s") > timeOf(record, "load_s")) record.point.phase ??= "cold";
  }
}
