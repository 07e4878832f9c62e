import { sumBy } from "@/lib/util/collections";
import type { DraftPoint } from "../../draft";
import type { Terms } from "../fields/observation";
import { numberHint } from "../names/key-kinds";
import { readLabel } from "../names/label";
import { nameOf } from "../names/words";
import type { Entry, Leaf, Slot } from "../tree/tree";
import { CUES } from "../vocabulary/cues";
import { TEST_KIND } from "../vocabulary/structure";
import { FACTOR, TOLERANCE } from "../vocabulary/thresholds";
import { NUMBER_LIST } from "../vocabulary/values";
import { centreIn, type Measured } from "./measurements";

/** With fewer streams than this, each runs nearly as fast as one alone. */
const FEWEST_TO_TELL = 8;

function clockOf(leaves: Leaf[], cue: RegExp): number {
  const leaf = leaves.find(({ key }) => cue.test(nameOf(key)));
  const written = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?/.exec(String(leaf?.value))?.[0];
  return leaf?.amount?.number ?? (written ? Date.parse(`${written.replace(" ", "T")}Z`) : NaN);
}

/** Whether the start and end times of a list's records show that they ran at the same time. */
export function overlapInTime(records: Entry[]): boolean {
  if (!records.slice(0, FEWEST_TO_TELL).some(({ leaves }) => clockOf(leaves, CUES.requestEnd) > 0)) return false;
  const spans = records
    .map(({ leaves }) => [clockOf(leaves, CUES.requestStart), clockOf(leaves, CUES.requestEnd)] as const)
    .filter(([start, end]) => start > 0 && end > start);
  const whole =
    spans.reduce((last, [, end]) => Math.max(last, end), 0) -
    spans.reduce((first, [start]) => Math.min(first, start), Infinity);
  // Rows that all repeat their test's start and end say nothing about each other.
  return (
    sumBy(spans, ([start, end]) => end - start) > FACTOR.wellAbove * whole &&
    new Set(spans.map(String)).size > spans.length / 2
  );
}

/** Whether requests take longer together than their test did. A time that the longest does not fit into is no test's. */
export function outlastTest(latencies: number[], duration: number): boolean {
  return latencies.every((latency) => latency <= duration) && sumBy(latencies, Number) > FACTOR.wellAbove * duration;
}

/** Whether a value speaks of several streams without saying how many: an observed batch, `mode: burst`, `parallel: true`. */
export function suggestsStreams({ key, value, amount, slot }: Leaf): boolean {
  const name = nameOf(key);
  if (amount) return amount.number > 1 && CUES.observedLoad.test(name);
  if (slot.kind !== "value" || slot.keys.length > 2) return false;
  return value === true ? CUES.concurrentFlag.test(name) : TEST_KIND.test(name) && readLabel(String(value)).manyStreams;
}

function listsLoads({ leaves: [leaf] }: Slot): boolean {
  const isSweep = leaf?.list ? leaf.list.some((level) => level > 1) : NUMBER_LIST.test(String(leaf?.value));
  return isSweep && numberHint(leaf?.key ?? "") === "concurrency";
}

/** Whether the sum is well above one stream's speed, or the requests do not fit one after another. */
export function showsManyStreams({ sum, decode, e2e, tpot, itl, requests, rps, latency, duration }: Terms): boolean {
  return (
    sum > FACTOR.noise * (decode || e2e || 1 / tpot || FACTOR.farApart / itl) ||
    (rps || requests / duration) * latency > FACTOR.wellAbove
  );
}

function streamSpeedAt({ measurements }: DraftPoint): number {
  const centre = (metric: Measured["metric"]): number => centreIn(measurements as Measured[], metric) ?? NaN;
  return centre("decode_tps") || centre("e2e_tps") || 1 / centre("tpot_s");
}

/**
 * A throughput may stand apart from the per-stream figures of the same test. Those are then not one user's: if its load
 * is unknown, unless one of them is about as fast as the sum; if it is the only load, when they are about its share.
 * Nor are any figures of a file that lists levels of load and ties none to a record.
 */
export function doubtSingleStreams(points: DraftPoint[], slots: Slot[]): void {
  const unstated = points.filter(
    ({ concurrency, request_rate, many_streams }) => !concurrency && !request_rate && !many_streams,
  );
  const speeds = unstated.map(streamSpeedAt).filter(Boolean);
  const sumAt = (point: DraftPoint): number =>
    (!streamSpeedAt(point) && centreIn(point.measurements as Measured[], "output_tps")) || NaN;
  const sum = unstated.map(sumAt).find(Boolean);
  const [load, other] = points.filter(({ concurrency }) => concurrency);
  const share =
    load?.concurrency && load.concurrency >= FEWEST_TO_TELL && !other ? sumAt(load) / load.concurrency : NaN;
  const isShare = speeds.length === 1 && speeds.every((speed) => speed < (1 + TOLERANCE.sameFigure) * share);
  if (isShare || (!load && slots.some(listsLoads)) || (sum && speeds.every((speed) => speed * FACTOR.noise < sum)))
    for (const point of unstated) point.many_streams = true;
}
