/** `phase` is prefill or decode by itself, `name` heads text such as a model's name, and `word` is any other known word. */
export type KeyKind = "speed" | "figure" | "statistic" | "phase" | "count" | "name" | "setting" | "unmeasured" | "word";
export type TitleKind = "model" | "setup" | "load" | "workload" | "trial" | "warmup" | "summary";

/** Layout alone cannot tell `Decode: 61 tok/s` from `Qwen3: 61 tok/s`, so the caller says which words it knows. */
export interface Glossary {
  kindOfKey(key: string): KeyKind | null;
  kindOfTitle(title: string): TitleKind | null;
  /** The words of a title that say which figure stands below it; empty if none do. */
  topicOf(title: string): string;
  /** Whether a key names a condition of the test. */
  isCondition(key: string): boolean;
  /** Whether a key says by itself what its figure is about, as `TTFT` does and `throughput` does not. */
  hasSubject(key: string): boolean;
  /** Whether a title has only the usual words of a benchmark, and so names no test of its own. */
  isGeneric(title: string): boolean;
  /** The words of a text that say that the figures below it were not measured, if it has any. */
  disclaimerIn(text: string): string | undefined;
  isModel(text: string): boolean;
  /** Without Markdown's marks. */
  plain(text: string): string;
  /** The usual name of a unit, in whatever language it is written. */
  unitNamed(written: string): string | null;
}
