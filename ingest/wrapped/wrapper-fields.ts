import type { MetricId, Stat } from "@/lib/metrics/metrics";
import type { FlatColumn } from "@/lib/results/flat-row";
import type { DraftRun } from "../draft";
import { type Field, foldKey } from "../field";
import { columnNamed, NEVER_A_SETTING } from "../formats/flat-rows/columns";
import { rowMetric } from "../formats/flat-rows/metric";
import { mayHoldOrigin, originStated } from "../formats/not-measured";

const NAMES = ["model", "quant", "host", "hardware", "engine", "engine_version", "date", "notes"] as const;

/**
 * What a wrapper's field adds to the record inside. `workload`: what was asked for, where the record counts what was
 * sent. `foreign`: something that the tool's reader would get wrong.
 */
export type Meaning =
  | { kind: "name"; name: (typeof NAMES)[number] }
  | { kind: "sensor"; metric: MetricId; stat: Stat | null; unit: string | null }
  | { kind: "concurrency" | "workload" | "not-measured" | "setting" | "nothing" | "foreign" };

const SENSORS: MetricId[] = ["power_w", "temp_c", "memory_gib"];
const TEST_WORD = /pp|tg|prefill|decode|prompt|gen(eration)?|conc(urrency)?|depth|users?|[cdx]|[\s_+@=-]/gi;
const SPEED = /(^|_)(tps|toks?|tokens?_(per_)?s(ec(ond)?)?|throughput|latency|ttft|tpot|itl|speed)(_|$)/;
const OBSERVATION =
  /(^|_)(peak|avg|mean|median|delta|start|end|started|finished|used|free|duration|elapsed|wall|time|timestamp|(exit|return)_?code|returncode|pid|sha|commit|hash|id)(_|$)/;
const CONTENT = /(^|_)(prompt|response|question|answer|output|text|content|messages?|stdout|stderr|log)$/;
const RESULT_FILE =
  /^(results?|output|out|log|json|raw|source|report)_?(file|filename|path|dir|json)$|^file_?(name|path)$/;
const DATASET = /^(dataset|prompts?)_?(name|path|file|set|type)?$/;
const ASKED_FOR =
  /^((random|target|max)_)?((input|output|prompt|gen|new|completion)_(len|length|tokens|size)|isl|osl)$|^max_tokens$|^(request_)?rate$|^(num_)?(prompts|requests)$/;
const LONGEST_SETTING = 200;

export function workloadOf({ points }: DraftRun): unknown[] {
  return points.flatMap((point) => [point.concurrency, point.input_tokens, point.output_tokens, point.depth_tokens]);
}

/** Whether text such as `pp`, `tg128` or `c4` only names the test that the record states itself. */
export function namesItsTest(text: string, draft: DraftRun): boolean {
  const numbers = text.replace(TEST_WORD, " ").split(" ").filter(Boolean);
  return text.length > 1 && numbers.every((number) => workloadOf(draft).includes(Number(number)));
}

/** Whether a field only repeats its record's workload or one of its figures. */
export function isEcho({ value }: Field, draft: DraftRun): boolean {
  if (typeof value === "string") return namesItsTest(value, draft);
  const figures = draft.points.flatMap(({ measurements }) => measurements.map((one) => one?.value ?? one?.stats?.mean));
  return workloadOf(draft).includes(value) || figures.includes(Number(value));
}

function meaningOfColumn(column: FlatColumn, { value }: Field): Meaning {
  const name = NAMES.find((candidate) => candidate === column);
  if (name) return { kind: "name", name };
  if (column === "concurrency" && typeof value === "number") return { kind: "concurrency" };
  if (column === "run" || (column === "status" && /^(ok|success|pass(ed)?|done|completed?)$/i.test(String(value)))) {
    return { kind: "nothing" };
  }
  return { kind: "foreign" };
}

/** The meaning of a field that is no echo. What is not understood is a setting: that keeps setups apart. */
export function meaningOf(field: Field, { points }: DraftRun): Meaning {
  const key = foldKey(field.key);
  const origin = mayHoldOrigin(key) ? originStated(key, field.value, field.pattern.split("/").at(-2)) : null;
  if (origin) return { kind: origin === "measured" ? "nothing" : "not-measured" };
  const isLoadTest = points.every(({ completed }) => typeof completed === "number");
  if (isLoadTest && ASKED_FOR.test(key)) return { kind: "workload" };
  if (DATASET.test(key)) return { kind: "workload" };
  if (RESULT_FILE.test(key)) return { kind: "nothing" };
  const metric = rowMetric(key, null);
  const isNumber = typeof field.value === "number";
  if (metric.kind === "known" && isNumber && SENSORS.includes(metric.metric)) return { ...metric, kind: "sensor" };
  if (metric.kind !== "other" || (isNumber && SPEED.test(key))) return { kind: "foreign" };
  const column = columnNamed(key);
  if (column) return meaningOfColumn(column, field);
  if (NEVER_A_SETTING.test(key) || OBSERVATION.test(key) || CONTENT.test(key)) return { kind: "nothing" };
  const isListed = field.pattern.endsWith("/*");
  const isCommand = /^(cmd|command)/.test(key) || String(field.value).length > LONGEST_SETTING;
  return { kind: isListed || isCommand || /parallel$|batch$|concurren|clients/.test(key) ? "foreign" : "setting" };
}
