import { extent } from "simple-statistics";
import { isScore, type ScoreId } from "@/lib/metrics/scores";
import { groupBy, unique } from "@/lib/util/collections";
import { classOf } from "@/lib/workload/workload";
import type { DraftMeasurement, DraftRun } from "../../draft";
import { withNotMeasured } from "../../formats/not-measured";
import {
  identifyScore,
  namesTask,
  onTask,
  plainScore,
  scoreTarget,
  scoreUnit,
  shotsWord,
  taskWord,
} from "../../identify/scores";
import { SETUP_NAMES } from "../conditions/conditions";
import { markOf } from "../conditions/marks";
import { Layout, Scope } from "../conditions/scope";
import { leafAt } from "../fields/field";
import { nameOf } from "../names/words";
import { meaningOf, type Verdict, type Verdicts } from "../resolve/verdict";
import { isDeviation, isPlainNumber, shotsAround, taskAround } from "../rules/scores";
import { type Entry, type Leaf, type Slot, sourceOf, type Tree } from "../tree/tree";
import { BOOKKEEPING } from "../vocabulary/conditions";
import { FACTOR, SAMPLE, TEXT } from "../vocabulary/thresholds";
import { runOf } from "./drafts";
import type { Doubt, Grader } from "./grade";
import type { MetricRole } from "./measurements";
import { namesOf, setupKey } from "./setups";
import { isNoResult, type Recorded } from "./summaries";

interface Scored {
  entry: Entry;
  run: DraftRun;
  score: DraftMeasurement;
  /** Its record gives speeds too, whose setup it must keep. */
  isTimed: boolean;
  slot: Slot;
  doubt?: Doubt;
}

const COMPARISON =
  /^(?:\w+ )?(?:recovery|retention|delta|diff|difference|change|ratio|drop|gain|vs)\b|^(?:average|mean)$/;
const FAR_APART = {
  rule: "scores-far-apart",
  reason: "It gives one setup scores that are far apart, and nothing says why.",
};
const SIZE_KEY = /^(?:n )?(?:context|chunks|limit|problems|questions|samples)(?: length| size)?$/;

/** A row or a column that relates the others, as "Recovery" beside "BF16" and "FP8" does. */
function isComparison({ leaves: [title], parent }: Entry): boolean {
  const isOwn =
    typeof title?.value === "string" && title.slot.kind !== "heading" && COMPARISON.test(nameOf(title.value));
  return isOwn || (parent !== null && isComparison(parent));
}

/** For each entry with speeds in or below it, their one setup, or null if they are of several. */
function setupsBelow(timed: Recorded[]): Map<Entry, DraftRun | null> {
  const below = new Map<Entry, DraftRun | null>();
  for (const { entry, run } of timed)
    for (let above: Entry | null = entry; above && below.get(above) !== null; above = above.parent) {
      const known = below.get(above);
      if (known && setupKey(known) === setupKey(run)) break;
      below.set(above, known ? null : run);
    }
  return below;
}

function variesWithLength({ leaves }: Slot, timedAt: Map<Entry, Recorded>): boolean {
  const rows = leaves.flatMap(({ entry, value }) => {
    const { run, point } = timedAt.get(entry) ?? {};
    return run && value !== null ? { value, setup: setupKey(run), length: classOf(point?.input_tokens ?? null) } : [];
  });
  return [...groupBy(rows, ({ setup }) => setup).values()].some((own) =>
    (["value", "length"] as const).every((key) => own.some((row) => row[key] !== own[0]?.[key])),
  );
}

function scoreOf(leaf: Leaf, { role, evidence }: Verdict): DraftMeasurement | null {
  const { metric, target = "", unit } = role as MetricRole;
  const isOpen = !namesTask(target);
  const task = taskAround(leaf, metric === "accuracy" || metric === "task_score", !isOpen);
  // A plain `score` has a scale and a direction only if its task is known, or a person gave them.
  const byTask = metric === "task_score" ? identifyScore(task ?? "") : null;
  if (metric === "task_score" && !byTask && evidence !== "confirmed") return null;
  const score = byTask ?? onTask(plainScore(metric as ScoreId), task);
  if (leaf.amount?.unit && isPlainNumber(score)) return null;
  const shots = /\d-shot/.test(target) ? "" : score.shots || shotsWord(shotsAround(leaf));
  const next = leaf.entry.leaves[leaf.entry.leaves.indexOf(leaf) + 1];
  return {
    metric: score.metric,
    target: scoreTarget({ ...score, shots: "" }, ...(isOpen ? [shots, target] : [target, shots])),
    value: leaf.amount?.number,
    stats: { sd: leaf.amount?.sd ?? (next && isDeviation(next, leaf) ? next.amount?.number : null) },
    unit: scoreUnit(leaf.amount?.unit ?? unit),
    source: sourceOf(leaf),
    evidence,
  };
}

/** The first field in which records differ that would otherwise be pooled. Trials differ in none. */
function telling(pool: Scored[], isUnexplained: (slot: Slot) => boolean): ((entry: Entry) => Leaf | undefined) | null {
  const leavesOf = (entry: Entry | null): Leaf[] => (entry ? [...entry.leaves, ...leavesOf(entry.parent)] : []);
  const isName = ({ slot, key, value, amount }: Leaf): boolean =>
    amount
      ? SIZE_KEY.test(nameOf(key))
      : String(value).length <= TEXT.label &&
        (slot.kind !== "value" || (isUnexplained(slot) && !BOOKKEEPING.test(nameOf(key))));
  const finders = unique(
    leavesOf(pool[0]?.entry ?? null)
      .filter(isName)
      .map(({ slot }) => slot),
  ).map((slot) => (entry: Entry) => leavesOf(entry).find((leaf) => leaf.slot === slot));
  return finders.find((find) => unique(pool.map(({ entry }) => find(entry)?.value)).length > 1) ?? null;
}

function addToVariant(score: DraftMeasurement, key: string, value: unknown): void {
  score.target = `${score.target ?? ""} ${taskWord(key)}=${taskWord(String(value))}`.trim();
}

/** Rows of scores alone are told apart as setups. Beside speeds the setup is settled, so they differ in what was asked. */
function keepApart(all: Scored[], isUnexplained: (slot: Slot) => boolean): void {
  const contextOf = ({ run }: Scored): unknown => [run.points[0]?.input_tokens, run.points[0]?.depth_tokens];
  const pools = groupBy(all, (one) => [setupKey(one.run), one.score.metric, one.score.target, contextOf(one)].join());
  for (const pool of pools.values()) {
    const find = unique(pool.map(({ score }) => score.value)).length > 1 && telling(pool, isUnexplained);
    if (!find) {
      const [least, most] = extent(pool.map(({ score }) => score.value ?? 0));
      for (const one of most > FACTOR.wellAbove * least ? pool : []) one.doubt ??= { slot: one.slot, ...FAR_APART };
      continue;
    }
    for (const { entry, run, score, isTimed } of pool) {
      const leaf = find(entry);
      if (!leaf?.value) continue;
      const key = leaf.slot.kind === "value" ? taskWord(leaf.key) : "variant";
      const isPart =
        isTimed || leaf.amount || /subject|category|subset|domain|topic|lang/.test(leaf.slot.pattern.toLowerCase());
      if (isPart) addToVariant(score, key, leaf.value);
      else run.settings = { ...run.settings, [key]: String(leaf.value) };
    }
    for (const part of groupBy(pool, ({ entry }) => find(entry)?.value).values()) keepApart(part, isUnexplained);
  }
}

/** The settings of a run that a setup lacks. `cache_type` is met by `cache_type_k`. */
function unmetBy(setup: DraftRun, { settings }: DraftRun): [string, unknown][] {
  const own = Object.entries(setup.settings ?? {});
  return Object.entries(settings ?? {}).filter(
    ([key, value]) => !own.some(([name, has]) => name.startsWith(key) && has === value),
  );
}

/**
 * A table of scores states less than the table of speeds beside it, so a row joins a setup there of its model and quant.
 * If none has the row's settings, they go into the score's variant, and so are not claimed of that setup.
 */
function joinSetups(all: Scored[], timed: Recorded[]): DraftRun[] {
  const setups = new Map(timed.map(({ run }) => [setupKey(run), run]));
  const candidates = [...setups.values()].slice(0, SAMPLE.values).sort((a, b) => namesOf(a).size - namesOf(b).size);
  return all.map(({ run, score }) => {
    if (setups.has(setupKey(run)) || run.warnings) return run;
    const named = candidates.filter((setup) => SETUP_NAMES.every((name) => !run[name] || run[name] === setup[name]));
    const fewest = Math.min(...named.map((setup) => unmetBy(setup, run).length));
    const [first, ...others] = named.filter((setup) => unmetBy(setup, run).length === fewest);
    if (!first || others.some(({ model, quant }) => model !== first.model || quant !== first.quant)) return run;
    for (const [key, value] of unmetBy(first, run)) addToVariant(score, key, value);
    return { ...first, at: run.at, points: run.points };
  });
}

/** Reads the scores after the speeds, so that they have no bearing on how those are read. */
export function readScores(tree: Tree, verdicts: Verdicts, timed: Recorded[], grader: Grader): DraftRun[] {
  const fields = [...verdicts].filter(([, { role }]) => role?.as === "metric" && isScore(role.metric));
  if (fields.length === 0) return [];
  const figures = [...verdicts].flatMap(([slot, { role }]) => (role?.as === "metric" ? slot : []));
  const scope = new Scope(new Layout(tree, figures), (slot) => verdicts.get(slot)?.role ?? null);
  const [below, timedAt] = [setupsBelow(timed), new Map(timed.map((record) => [record.entry, record]))];
  const guessed = [...verdicts].filter(([, { evidence }]) => evidence === "guessed");
  const doubtOf = (own: Slot, entry: Entry): Doubt | undefined => {
    const [slot, verdict] =
      guessed.find(
        ([slot, { role }]) =>
          slot === own || (/^(model|quant)$/.test(meaningOf(role) ?? "") && leafAt({ slot }, entry)),
      ) ?? [];
    return slot && verdict && { slot, rule: verdict.rule, reason: verdict.reason };
  };
  const all = fields.flatMap(([slot, verdict]) => {
    const followsLength = variesWithLength(slot, timedAt);
    return slot.leaves.flatMap((leaf): Scored[] => {
      const { entry, amount } = leaf;
      const record = scope.of(entry);
      if (!amount || amount.max !== undefined || isNoResult(entry) || isComparison(entry) || record.counts.failure)
        return [];
      let holder = entry;
      while (!below.has(holder) && holder.kind === "part" && holder.parent) holder = holder.parent;
      const own = runOf(entry, record, []);
      const beside = below.get(holder);
      const isBeside = beside && SETUP_NAMES.every((name) => !own[name] || own[name] === beside[name]);
      const score = scoreOf(leaf, verdict);
      if (!score) return [];
      const { input, depth } = record.conditions;
      // The lengths in a record of speeds are theirs, unless its scores follow them.
      const isOwnLength = below.has(entry) ? followsLength : !below.has(holder);
      const points = [{ ...(isOwnLength && { input_tokens: input, depth_tokens: depth }), measurements: [score] }];
      const run = isBeside
        ? { ...beside, points }
        : withNotMeasured({ ...own, points }, markOf(record.conditions.mark, [], []));
      return [{ entry, run, score, slot, isTimed: below.has(entry), doubt: doubtOf(slot, entry) }];
    });
  });
  keepApart(all, (slot) => {
    const role = verdicts.get(slot)?.role;
    return !role || role.as === "ignore" || (role.as === "condition" && role.condition === "label");
  });
  for (const { score, slot, doubt } of all) if (doubt) grader.doubt(score, slot, doubt);
  return joinSetups(all, timed);
}
