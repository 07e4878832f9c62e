import type { OpenQuestion, SourceSetup, TreeEntry } from "../api/sources";
import type { Figure } from "../boards/figure";
import type { MetricId } from "../metrics/metrics";
import type { Origin, Origins, Question, Warning } from "../results/reading";
import type { Setup } from "../setups/setup";
import { plural } from "../text/format";
import { setupLabel } from "../text/labels";
import { compareNames, groupBy, minBy } from "../util/collections";

export const MAX_REPORTED_SETUPS = 300;

export const HEADLINE_METRICS: MetricId[] = ["decode_tps", "prefill_tps", "e2e_tps", "output_tps", "ttft_s"];

export function inNameOrder<Item>(items: Item[], setupOf: (item: Item) => Setup): Item[] {
  const labels = new Map(items.map((item) => [item, setupLabel(setupOf(item))]));
  return items.toSorted((a, b) => compareNames(labels.get(a) ?? "", labels.get(b) ?? ""));
}

/** Of a setup's home rows, those that a results table starts with. One that has none of them shows what it has. */
export function headlineOf(homes: { metric: string; target: string; figure: Figure }[]): SourceSetup["figures"] {
  const figureOf = (metric: string): SourceSetup["figures"] => {
    const found = minBy(
      homes.filter((home) => home.metric === metric),
      ({ target }) => target.length,
    );
    return found ? [{ metric: metric as MetricId, figure: found.figure }] : [];
  };
  // One user's throughput repeats the end-to-end speed, which is what the file gave and a question names.
  const [[whole], [sum]] = [figureOf("e2e_tps"), figureOf("output_tps")];
  const isRepeated = whole && whole.figure.value === sum?.figure.value;
  const figures = HEADLINE_METRICS.filter((metric) => isRepeated || metric !== "e2e_tps").flatMap(figureOf);
  return figures.length > 0 || !homes[0] ? figures : figureOf(homes[0].metric);
}

/** Files of one shape ask the same, and so do all that name no model. */
export function distinctQuestions(
  files: { id: string; path: string; shape: string | null; questions: Question[] }[],
): OpenQuestion[] {
  const asked = files.flatMap((file) => file.questions.map((question) => ({ file, question })));
  const keyOf = ({ file, question }: (typeof asked)[number]): string =>
    question.code === "model" ? "" : `${file.shape} ${question.path}`;
  return [...groupBy(asked, keyOf).values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const { file, question } = first;
    // A field's path is as the file has it, unredacted, so only the file's own route gives it.
    return {
      question: { ...question, path: null },
      shape: question.code === "model" ? null : file.shape,
      files: others.length + 1,
      file: file.id,
      path: file.path,
    };
  });
}

function originLabel({ from, at }: Origin): string {
  const labels: Record<Origin["from"], string> = {
    correction: at ? `a correction in ${at}` : "a correction",
    user: at ? `the pattern ${at}` : "what you said",
    project: at?.includes("{") ? `the pattern ${at}` : `${at}`,
    sidecar: `${at}`,
    copy: `its copy in ${at}`,
    path: at ? `the path (${at})` : "its served name",
  };
  return labels[from];
}

/** "model and quant from the path (qwen3-8b-q4_0); host from system_info.json" */
export function originsLabel(origins: Origins | null): string {
  const byOrigin = groupBy(Object.entries(origins ?? {}), ([, origin]) => originLabel(origin));
  const list = new Intl.ListFormat("en-GB");
  return [...byOrigin].map(([label, names]) => `${list.format(names.map(([name]) => name))} from ${label}`).join("; ");
}

/** "12 images, 3 scripts, 1 text" */
export function passedOverLabel(tree: TreeEntry[]): string {
  return [
    ...groupBy(
      tree.filter(({ kind }) => kind === "passed_over"),
      ({ detail }) => detail ?? "file",
    ),
  ]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([kind, own]) => plural(own.length, kind))
    .join(", ");
}

const MAX_WARNING_EXAMPLES = 21;

export interface WarningGroup {
  code: string;
  count: number;
  examples: { path: string; message: string }[];
}

/** A folder repeats a warning in file after file, so each kind is told once. The commonest comes first. */
export function warningGroups(files: { name: string; warnings: Warning[] }[]): WarningGroup[] {
  const all = files.flatMap(({ name, warnings }) =>
    warnings.map(({ code, message }) => ({ code, path: name, message })),
  );
  // The tree already tells what became of an archive's members.
  const own = all.filter(({ code }) => !["refused-member", "skipped-members", "copy"].includes(code));
  return [...groupBy(own, ({ code }) => code)]
    .map(([code, found]) => ({
      code,
      count: found.length,
      examples: found.slice(0, MAX_WARNING_EXAMPLES).map(({ path, message }) => ({ path, message })),
    }))
    .sort((a, b) => b.count - a.count);
}

/** For a table, which need not show one figure under two names. */
export function withoutRepeat(setup: SourceSetup): SourceSetup {
  const hasWhole = setup.figures.some(({ metric }) => metric === "e2e_tps");
  return { ...setup, figures: setup.figures.filter(({ metric }) => !hasWhole || metric !== "output_tps") };
}
