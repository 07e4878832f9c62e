import { max, mean, min, sampleStandardDeviation } from "simple-statistics";
import type { Line, TextBlock } from "@/ingest/decode/block";
import { parseNumber } from "@/ingest/decode/tables/numbers";
import type { DraftMeasurement, DraftPoint, DraftRun } from "@/ingest/draft";
import type { Format, ReadContext } from "@/ingest/formats/format";
import type { Warning } from "@/lib/results/reading";
import { generationRates, promptRate } from "../common/batch-rates";
import { commandsIn, flagValues, soleValue } from "../common/command-line";
import { measurePrinted, type Printed, placeOf, printedAt } from "../common/printed";

// mlx_lm, benchmark.py and generate.py. Memory is in decimal GB.

const HEADING = /Timing with prompt_tokens=(\d+), generation_tokens=(\d+), batch_size=(\d+)\./;
const RESULT = /\b(Trial \d+|Averages): +prompt_tps=/;
const FOOTER_SPEED = /\b(Prompt|Generation): (?:(\d+) tokens, )?([\d.]+) tokens-per-sec/;
const FOOTER_MEMORY = /\bPeak memory: ([\d.]+) GB/;

/** The first token is counted but not timed, which adds over 5% to a generation shorter than this. */
const SHORTEST_FAIR_GENERATION = 20;

type Figures = Map<string, Printed>;

interface Benchmark {
  at: string;
  before: Line[];
  /** Prompt tokens, generated tokens and batch size. */
  sizes: number[];
  trials: Figures[];
  averages: Figures | null;
}

function runOf(at: string, before: Line[], point: DraftPoint): DraftRun {
  const model = soleValue(flagValues(commandsIn(before, /\bmlx_[lv]{1,2}m[. ](generate|benchmark)(?= )/), ["--model"]));
  const isShort = (point.output_tokens ?? SHORTEST_FAIR_GENERATION) < SHORTEST_FAIR_GENERATION;
  const shortGeneration: Warning = {
    code: "short-generation",
    message: "mlx_lm counts the first token but not its time, so a generation this short reads high.",
    source: { at, key: "", written: "" },
    metrics: ["decode_tps", "output_tps"],
  };
  return {
    at,
    model,
    group: model ? null : at,
    engine: "MLX",
    warnings: isShort ? [shortGeneration] : [],
    points: [point],
  };
}

function benchmarksIn(block: TextBlock): Benchmark[] {
  const found: Benchmark[] = [];
  let before: Line[] = [];
  for (const line of block.lines) {
    const heading = HEADING.exec(line.text);
    const kind = RESULT.exec(line.text)?.[1];
    const last = found.at(-1);
    const restarts = !last || last.averages !== null || (kind === "Trial 1" && last.trials.length > 0);
    if (heading || (kind && restarts)) {
      const sizes = heading?.slice(1).map(Number) ?? [];
      found.push({ at: placeOf(block, line), before, sizes, trials: [], averages: null });
    }
    if (heading || kind) before = [];
    else before.push(line);
    const current = found.at(-1);
    if (!kind || !current) continue;
    // Three decimals are always printed, so fewer mean that the line was cut.
    const pairs = [...line.text.matchAll(/\b(\w+)=(\d+\.\d{3})/g)];
    const figures = new Map(pairs.map(([, key = "", written = ""]) => [key, printedAt(block, line, key, written)]));
    if (kind === "Averages") current.averages = figures;
    else current.trials.push(figures);
  }
  return found.filter(({ trials, averages }) => trials.length > 0 || averages !== null);
}

/** The mean that the tool printed, or else that of the trials, with their spread. */
function summaryOf({ trials, averages }: Benchmark, key: string): Omit<DraftMeasurement, "metric"> | null {
  const samples = trials.flatMap((trial) => trial.get(key)?.number ?? []);
  const stated = averages?.get(key);
  const source = (stated ?? trials[0]?.get(key))?.source;
  if (!source) return null;
  const spread =
    samples.length > 1 ? { min: min(samples), max: max(samples), sd: sampleStandardDeviation(samples) } : {};
  const centre = stated?.number ?? (samples.length > 0 ? mean(samples) : null);
  const note = stated ? null : "The mean of the trials.";
  return { stats: { mean: centre, ...spread, n: samples.length || null }, basis: "engine", note, source };
}

/** Where only a result's line was kept, the command above it gives the sizes. */
function askedSizes(before: Line[]): (number | null)[] {
  const commands = commandsIn(before, /\bmlx_lm[. ]benchmark(?= )/).slice(-1);
  if (commands.length === 0) return [];
  const size = (flags: string[], usual: number | null): number | null => {
    const values = flagValues(commands, flags);
    return values.length === 0 ? usual : parseNumber(soleValue(values) ?? "");
  };
  return [
    size(["-p", "--prompt-tokens"], null),
    size(["-g", "--generation-tokens"], null),
    size(["-b", "--batch-size"], 1),
  ];
}

function readBenchmark(benchmark: Benchmark): DraftRun {
  const [prompt, generated, batch = null] = benchmark.sizes.length > 0 ? benchmark.sizes : askedSizes(benchmark.before);
  const [memory, time] = [summaryOf(benchmark, "peak_memory"), summaryOf(benchmark, "total_time")];
  return runOf(benchmark.at, benchmark.before, {
    concurrency: batch,
    many_streams: batch === null,
    lockstep: true,
    input_tokens: prompt,
    output_tokens: generated,
    measurements: [
      promptRate(summaryOf(benchmark, "prompt_tps"), batch),
      ...generationRates(summaryOf(benchmark, "generation_tps"), batch),
      time && { ...time, metric: "e2e_s" },
      memory && { ...memory, metric: "memory_gib", unit: "GB" },
    ],
  });
}

function addSpeed(point: DraftPoint, block: TextBlock, line: Line, match: RegExpExecArray): void {
  const [, label = "", tokens, written = ""] = match;
  const speed = measurePrinted("decode_tps", printedAt(block, line, label, written), { basis: "engine" });
  // A batch's footer gives totals over an unstated number of sequences.
  const length = tokens && !point.many_streams ? Number(tokens) : null;
  if (label === "Prompt") {
    point.input_tokens = length;
    point.measurements.push(promptRate(speed, point.concurrency ?? null));
  } else {
    point.output_tokens = length;
    point.measurements.push(...(point.many_streams ? generationRates(speed, null) : [speed]));
  }
}

function readFooters(block: TextBlock): DraftRun[] {
  const footers: { at: string; before: Line[]; point: DraftPoint }[] = [];
  let before: Line[] = [];
  let lastLabel = "";
  for (const line of block.lines) {
    const speed = FOOTER_SPEED.exec(line.text);
    const memory = FOOTER_MEMORY.exec(line.text)?.[1];
    const follows = (label: string): boolean => lastLabel === label && before.length <= 1;
    if (speed && !(speed[1] === "Generation" && follows("Prompt"))) {
      const isBatch = line.text.includes("[batch_generate]");
      const point = { concurrency: isBatch ? null : 1, many_streams: isBatch, measurements: [] };
      footers.push({ at: placeOf(block, line), before, point });
    }
    const point = footers.at(-1)?.point;
    if (point && speed) {
      addSpeed(point, block, line, speed);
    } else if (point && memory && follows("Generation")) {
      const printed = printedAt(block, line, "Peak memory", memory);
      point.measurements.push(measurePrinted("memory_gib", printed, { unit: "GB", basis: "engine" }));
    } else {
      before.push(line);
      continue;
    }
    [before, lastLabel] = [[], speed?.[1] ?? ""];
  }
  return footers.map((footer) => runOf(footer.at, footer.before, footer.point));
}

export const mlxLm: Format = {
  id: "mlx-lm",
  text({ block }: ReadContext<TextBlock>): DraftRun[] {
    return [...benchmarksIn(block).map(readBenchmark), ...readFooters(block)];
  },
};
