import { mean, median } from "simple-statistics";
import { parseNumber } from "@/ingest/decode/tables/numbers";
import { isMetric, METRICS } from "@/lib/metrics/metrics";
import type { Measurement, Point, Run } from "@/lib/results/reading";
import { folderOf } from "@/lib/source/paths";
import { groupBy, unique } from "@/lib/util/collections";
import { classOf, contextOf, levelOf } from "@/lib/workload/workload";
import { setupKey } from "../naming";
import type { PlacedRun, ResultDocument } from "../source";

/** A figure with the precision that it was written in. */
export interface Written {
  metric: string;
  unit: string;
  value: number;
  /** The other statistics that a summary may quote instead. */
  others: number[];
  sd: number | undefined;
  digits: number;
  /** How far rounding may have moved it. */
  slack: number;
  measurement: Measurement | null;
}

/** One point of one file, as it is compared with those of the others. */
export interface Result extends PlacedRun {
  point: Point;
  figures: Written[];
  /** The files of one tool or script share it. */
  shape: string;
  /** 0 is the richest. Only a richer result can be another's original. */
  rank: number;
  /** The results of its file that are of the same test, itself among them. */
  peers: Result[];
  /** Of an average, the points that it is over. */
  trials?: Set<Point>;
}

/** A double written in full. */
const MAX_DIGITS = 12;
/** As a table is usually printed. */
const ROUNDED_DIGITS = 4;

export function isSpeedOrLatency({ metric }: Pick<Measurement, "metric">): boolean {
  return isMetric(metric) && METRICS[metric].workload !== "any";
}

function precisionOf(value: number, written: string): Pick<Written, "digits" | "slack"> {
  const number = /\d[\d.,]*/.exec(written)?.[0] ?? "";
  const digits = Math.min(MAX_DIGITS, number.replace(/\D/g, "").replace(/^0+/, "").length || MAX_DIGITS);
  // Units differ by powers of ten, so the count of digits gives the precision in any of them.
  return { digits, slack: 0.501 * 10 ** (Math.floor(Math.log10(value) + 1e-9) - digits + 1) };
}

function writtenOf(measurement: Measurement): Written {
  const { metric, unit, value, stats, source, basis } = measurement;
  const { n: _, sd, ...others } = stats;
  const precision = precisionOf(value, basis === "derived" ? "" : source.written);
  return { metric, unit, value, others: Object.values(others), sd, ...precision, measurement };
}

/** A figure that a reader found worthless and left out must not come back through a table that quotes it. */
function leftOutFigures({ warnings }: Run): Written[] {
  return warnings.flatMap(({ code, source, metrics: [metric] = [] }) => {
    const value = code.endsWith("-left-out") ? parseNumber(source?.written.split(/[ ±]/)[0] ?? "") : null;
    if (!value || !metric || !isMetric(metric)) return [];
    return {
      metric,
      unit: METRICS[metric].unit,
      value,
      others: [],
      sd: undefined,
      ...precisionOf(value, source?.written ?? ""),
      measurement: null,
    };
  });
}

function shapeOf({ reading }: ResultDocument): string {
  return `${reading.formats} ${reading.mapping?.shape}`;
}

function testOf({ run, point, figures }: Result): string {
  const hasSpread = figures.some(({ sd }) => sd !== undefined);
  const workload = [levelOf(point), classOf(contextOf(point)), classOf(point.output_tokens), point.phase];
  return [setupKey(run), run.date?.slice(0, 10), ...workload, hasSpread].join("\n");
}

/**
 * Which of two files is the original: a tool's own before a script's, and that before a write-up; then one that is not
 * rounded, one that lists its trials, more figures, more settings, and the smaller. Files are judged whole, or a
 * summary would take the middle trial of each three.
 */
function richness({ reading, isProse, file }: ResultDocument, results: Result[]): number[] {
  const typical = (countOf: (result: Result) => number): number => Math.round(median(results.map(countOf)));
  const digits = typical(({ figures }) =>
    Math.max(...figures.map((one) => (one.measurement?.basis === "derived" ? 0 : one.digits))),
  );
  const isKnown = reading.formats.some((format) => format !== "inferred" && format !== "flat-rows");
  const trials = typical(({ peers, point }) =>
    Number(peers.length > 1 && (point.input_tokens ?? point.output_tokens) !== null),
  );
  return [
    isKnown ? 1 : -Number(isProse === true),
    Math.min(ROUNDED_DIGITS + 1, digits),
    isKnown ? 0 : trials,
    Math.min(2 * ROUNDED_DIGITS, digits),
    typical(({ point }) => point.measurements.reduce((count, { stats }) => count + 1 + Object.keys(stats).length, 0)),
    typical(({ run }) => Object.keys(run.settings).length),
    typical(({ run }) => Number(run.date !== null && !run.origins?.date)),
    -file.batch,
    -results.length,
  ];
}

function resultsOf(document: ResultDocument): Result[] {
  const shape = shapeOf(document);
  const results = document.reading.runs.flatMap((run) =>
    run.points.flatMap((point, at): Result[] => {
      const own = point.measurements.filter(isSpeedOrLatency).map(writtenOf);
      const figures = at === 0 ? own.concat(leftOutFigures(run)) : own;
      return own.length > 0 ? [{ run, document, point, shape, figures, rank: 0, peers: [] }] : [];
    }),
  );
  for (const peers of groupBy(results, testOf).values()) for (const result of peers) result.peers = peers;
  return results;
}

/** The richest first. */
export function resultsIn(documents: ResultDocument[]): Result[] {
  const files = documents.flatMap((document) => {
    const results = resultsOf(document);
    return results.length > 0 ? { results, richness: richness(document, results) } : [];
  });
  const order = (a: number[], b: number[]): number => a.reduce((found, value, at) => found || (b[at] ?? 0) - value, 0);
  return files
    .sort((a, b) => order(a.richness, b.richness))
    .flatMap(({ results }) => results)
    .map((result, rank) => Object.assign(result, { rank }));
}

/** The mean and the median of each set of trials, in one file or one folder, which is what a summary quotes. */
export function averagesOf(results: Result[]): Result[] {
  const inFolders = groupBy(
    results,
    (result) => `${folderOf(result.document.path)}\n${result.shape}\n${testOf(result)}`,
  );
  return [...inFolders.values()]
    .flatMap((inFolder) => {
      const inFiles = unique(inFolder.map(({ peers }) => peers));
      return inFiles.length > 1 ? [inFolder, ...inFiles] : inFiles;
    })
    .flatMap((trials) => {
      const [first] = trials;
      if (!first || trials.length < 2) return [];
      const byMetric = groupBy(
        trials.flatMap(({ figures }) => figures),
        ({ metric }) => metric,
      );
      const figures = [...byMetric.values()].flatMap((own): Written[] => {
        const values = own.map(({ value }) => value);
        return own[0] ? [{ ...own[0], value: mean(values), others: [median(values)], sd: undefined }] : [];
      });
      return [{ ...first, figures, peers: trials, trials: new Set(trials.map(({ point }) => point)) }];
    });
}
