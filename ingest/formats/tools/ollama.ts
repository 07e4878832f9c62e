import type { JsonBlock, Line, TableBlock, TextBlock } from "../../decode/block";
import type { DraftMeasurement, DraftPoint, DraftRun } from "../../draft";
import type { Field } from "../../field";
import { ReadError } from "../../read-error";
import type { Format, ReadContext } from "../format";
import { figureIn, measure } from "../measure";
import { commandsIn, soleValue } from "./command-line";
import { measurePrinted, type Printed, placeOf, printedAt } from "./printed";

// Ollama, api/types.go: the counters of a reply in ns, and `--verbose`, which prints them with Go's durations.

/** A model that is already in memory is ready in less than this many seconds. */
const SHORTEST_REAL_LOAD = 0.5;

interface Reply {
  promptTokens: number | null;
  cachedTokens: number | null;
  generatedTokens: number | null;
  loadSeconds: number;
  load: DraftMeasurement | null;
  total: DraftMeasurement | null;
  prefill: DraftMeasurement | null;
  decode: DraftMeasurement | null;
}

/** Only the total includes loading, so the speeds of a cold request still count as warm. */
function pointsOf(reply: Reply): DraftPoint[] {
  const workload = {
    concurrency: 1,
    input_tokens: reply.promptTokens,
    cached_tokens: reply.cachedTokens,
    output_tokens: reply.generatedTokens,
  };
  // A lone token comes out of the prompt's pass, and is reported as taking a microsecond.
  const speeds = [reply.prefill, reply.generatedTokens === 1 ? null : reply.decode];
  if (reply.loadSeconds >= SHORTEST_REAL_LOAD) {
    return [
      { ...workload, measurements: speeds },
      { ...workload, phase: "cold", measurements: [reply.load, reply.total] },
    ];
  }
  const wait = reply.load && { ...reply.load, target: "already_loaded" };
  return [{ ...workload, measurements: [...speeds, reply.total, wait] }];
}

function rateOf(metric: "prefill_tps" | "decode_tps", count: Field, duration: Field): DraftMeasurement | null {
  const [tokens, nanoseconds] = [figureIn(count), figureIn(duration)];
  if (!tokens || !nanoseconds) return null;
  const source = { at: duration.at, key: `${count.key} / ${duration.key}`, written: `${tokens} / ${nanoseconds}` };
  return { metric, value: (tokens / nanoseconds) * 1e9, basis: "engine", source };
}

function readReply(record: Field): DraftRun {
  for (const key of ["context", "embeddings", "message", "response", "logprobs"]) record.get(key).skip();
  const duration = { unit: "ns", basis: "engine" } as const;
  const points = pointsOf({
    promptTokens: record.get("prompt_eval_count").number(),
    cachedTokens: record.get("prompt_eval_cached_count").number(),
    generatedTokens: record.get("eval_count").number(),
    loadSeconds: (record.get("load_duration").number() ?? 0) / 1e9,
    load: measure("load_s", record.get("load_duration"), duration),
    total: measure("e2e_s", record.get("total_duration"), duration),
    prefill: rateOf("prefill_tps", record.get("prompt_eval_count"), record.get("prompt_eval_duration")),
    decode: rateOf("decode_tps", record.get("eval_count"), record.get("eval_duration")),
  });
  const [model, date] = [record.get("model").text(), record.get("created_at").text()];
  return { at: record.at, model, engine: "Ollama", date, points };
}

function readReplies(records: Field[], { warn }: ReadContext<JsonBlock | TableBlock>): DraftRun[] {
  const finals = records.filter((record) => record.first("total_duration", "eval_duration").present);
  const last = records.at(-1);
  if (finals.length === 0) {
    throw new ReadError("The Ollama reply has no timings: they are in the last object of a finished reply", last?.at);
  }
  if (last?.get("done").value === false) {
    const message = "The last reply stops before its timings and was left out.";
    warn({ code: "cut-off", message, source: last.get("done").source() });
  }
  return finals.map(readReply);
}

const LABELS = [
  "total duration",
  "load duration",
  "prompt eval count",
  "prompt eval cached",
  "prompt eval duration",
  "prompt eval rate",
  "eval count",
  "eval duration",
  "eval rate",
];
const VERBOSE_LINE = new RegExp(
  `(${LABELS.join("|")}):\\s{1,40}(?:([\\d.]{1,20}) token(?:\\(s\\)|s/s)|((?:\\d{1,9}h)?(?:\\d{1,9}m)?[\\d.]{1,20}(?:[nmuµμ]|Âµ)?s)\\b)`,
);
const SECONDS_IN: Record<string, number> = { h: 3600, m: 60, s: 1, ms: 1e-3, ns: 1e-9 };

/** `4m8.27s` or `18.9ms` in seconds. Microseconds have several spellings, and are what is left. */
function goSeconds(written: string): number {
  const parts = [...written.matchAll(/([\d.]+)([^\d.]+)/g)];
  return parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (SECONDS_IN[unit] ?? 1e-6), 0);
}

interface VerboseBlock {
  at: string;
  before: Line[];
  values: Map<string, Printed>;
}

/** The labels come in a fixed order, so one that does not follow the last begins a new block. */
function verboseBlocks(block: TextBlock): VerboseBlock[] {
  const found: VerboseBlock[] = [];
  let before: Line[] = [];
  let lastRank = LABELS.length;
  for (const line of block.lines) {
    const [, label, amount, duration] = VERBOSE_LINE.exec(line.text) ?? [];
    if (!label) {
      before.push(line);
      continue;
    }
    const rank = LABELS.indexOf(label);
    if (rank <= lastRank || before.length > 3) found.push({ at: placeOf(block, line), before, values: new Map() });
    const printed = printedAt(block, line, label, amount ?? duration ?? "");
    found.at(-1)?.values.set(label, duration ? { ...printed, number: goSeconds(duration) } : printed);
    [before, lastRank] = [[], rank];
  }
  return found.filter(({ values }) => values.has("eval rate") || (values.has("total duration") && values.size > 1));
}

/** The model of the `ollama run` above a block. Further turns of an interactive session keep it. */
function modelBefore(lines: Line[], previous: string | null): string | null {
  if (lines.some(({ text }) => text.startsWith(">>> /load"))) return null;
  const commands = commandsIn(lines, /\bollama(\.exe)? run(?= )/);
  if (commands.length === 0) return lines.some(({ text }) => text.startsWith(">>> ")) ? previous : null;
  return soleValue(commands.map((words) => words.find((word) => word !== "--verbose") ?? ""));
}

function readVerbose({ block, warn }: ReadContext<TextBlock>): DraftRun[] {
  let model: string | null = null;
  return verboseBlocks(block).map(({ at, before, values }) => {
    model = modelBefore(before, model);
    const traits = { basis: "engine" } as const;
    if (!values.has("eval rate")) {
      warn({
        code: "cut-off",
        message: "Ollama's timings stop before the eval rate.",
        source: { at, key: "", written: "" },
      });
    }
    const points = pointsOf({
      promptTokens: values.get("prompt eval count")?.number ?? null,
      cachedTokens: values.get("prompt eval cached")?.number ?? null,
      generatedTokens: values.get("eval count")?.number ?? null,
      loadSeconds: values.get("load duration")?.number ?? 0,
      load: measurePrinted("load_s", values.get("load duration"), traits),
      total: measurePrinted("e2e_s", values.get("total duration"), traits),
      prefill: measurePrinted("prefill_tps", values.get("prompt eval rate"), traits),
      decode: measurePrinted("decode_tps", values.get("eval rate"), traits),
    });
    return { at, model, group: model ? null : at, engine: "Ollama", points };
  });
}

export const ollama: Format = {
  id: "ollama",
  records: {
    recognise(record: Field): number {
      const isReply = record.has("model", "done") && ["created_at", "total_duration"].some((key) => record.has(key));
      return isReply || record.has("model", "embeddings", "total_duration") ? 3 : 0;
    },
    read: readReplies,
  },
  text: readVerbose,
};
