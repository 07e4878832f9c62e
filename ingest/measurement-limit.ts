import { LIMITS } from "@/lib/api/limits";
import type { Point, Reading } from "@/lib/results/reading";
import { formatCount } from "@/lib/text/format";
import type { Block } from "./decode/block";
import { countValues, Sampler } from "./decode/sample";
import { LimitError } from "./read-error";

const SAMPLED_VALUES = 50_000;
/** Fewer cannot hold too many measurements, and are soon read. */
const MIN_VALUES_TO_SAMPLE = 10 * SAMPLED_VALUES;
/** A file that seems nearer to the limit than this is read and counted, which costs little more than one at the limit. */
const SAMPLING_MARGIN = 1.1;
const TOO_MANY = `The file holds more than ${formatCount(LIMITS.measurements_per_file)} measurements`;

/** Derived figures do not count towards the limit. */
export function statedAt({ measurements }: Point): number {
  return measurements.reduce((count, { basis }) => count + Number(basis !== "derived"), 0);
}

export function statedIn(reading: Reading | null): number {
  return reading?.runs.reduce((sum, { points }) => points.reduce((all, point) => all + statedAt(point), sum), 0) ?? 0;
}

export function isOverLimit(measurements: number): boolean {
  return measurements > LIMITS.measurements_per_file;
}

export function tooManyMeasurements(place?: string): LimitError {
  return new LimitError(`${TOO_MANY}. Split it`, place);
}

/**
 * What counts as a measurement is known only once it is read, and reading far too many takes minutes and gigabytes.
 * So a sample of large contents is read first. `counted` is how many their file has given so far.
 */
export function checkSample<Content extends { blocks: Block[] }>(
  contents: Content[],
  counted: number,
  read: (sample: Content) => Reading | null,
): void {
  const valuesIn = (all: Content[]): number => all.reduce((sum, { blocks }) => sum + countValues(blocks), 0);
  const values = valuesIn(contents);
  if (values < MIN_VALUES_TO_SAMPLE) return;
  const sampler = new Sampler(Math.round(values / SAMPLED_VALUES));
  const samples = contents
    .map((content) => ({ ...content, blocks: sampler.sample(content.blocks) }))
    .filter(({ blocks }) => blocks.length > 0);
  const scale = values / valuesIn(samples);
  const found = samples.reduce((sum, sample) => sum + statedIn(read(sample)), 0);
  const estimate = counted + found * scale;
  if (!isOverLimit(estimate / SAMPLING_MARGIN)) return;
  const rounded = formatCount(Number(estimate.toPrecision(2)));
  throw new LimitError(`${TOO_MANY}: a sample points to about ${rounded}. Split it`);
}
