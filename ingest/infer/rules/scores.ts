import { isTask, SCORES } from "@/lib/metrics/scores";
import {
  identifyScore,
  plainScore,
  type ScoreName,
  SHOTS_KEY,
  scoreTarget,
  scoreUnit,
  shotsIn,
  TASK_KEY,
  taskIn,
} from "../../identify/scores";
import { type Field, isTimed } from "../fields/field";
import type { ParsedFile } from "../fields/parse-file";
import { isData, namesSetup } from "../names/key-kinds";
import { mentionsSetup } from "../names/label";
import { cachedByText, nameOf, wordsOf } from "../names/words";
import { meaningOf, type Verdict, type Verdicts } from "../resolve/verdict";
import type { Entry, Leaf } from "../tree/tree";
import { CONTAINER_WORDS } from "../vocabulary/conditions";
import { CUES } from "../vocabulary/cues";

/** A key that leaves the naming to its parent or to its record's task. */
const PLAIN_KEY = /^(?:score|value|mean|result|overall)(?:[ _]?\(?(?:%|pct|percent)\)?)?$/i;
const OTHER_SECTION =
  /threshold|limit|target|expected|reference|published|delta|weights|gate|config|draft|spec|accept|train/i;
/** Papers on speculative decoding head their columns of speeds and acceptance rates with tasks. */
const OF_SPEED =
  /speed-?up|accept|specul|draft|mt-?bench|alpaca|sharegpt|tok(?:en)?s? ?(?:\/|per) ?s|throughput|latency/i;
/** Beside these, `acc` may be the share of drafts that were accepted. */
const OF_DRAFTING = /mtp|draft|^spec|acc ?len/;
const OF_QUALITY = /accura|quality|scores?\b|pass@|-shot|lm[-_]eval/i;

const REASONS = {
  "score-name": "Its name is that of a score of the model's answers.",
  "score-or-count": "Its numbers are whole, so they may be percentages or counts of right answers.",
  "score-or-speed": "Its name may be that of a score, or of something else that was measured on the same prompts.",
};

/** The values of a record and of those above it, but not those of their other side objects. */
function leavesAround({ entry, slot: own }: Leaf): Leaf[] {
  const leaves: Leaf[] = [];
  for (let above: Entry | null = entry; above; above = above.parent) leaves.push(...above.leaves);
  const isAbove = (key: string, at: number): boolean =>
    key === own.keys[at] || (at === 0 && CUES.configuration.test(nameOf(key)));
  return leaves.filter(
    ({ value, slot }) => value !== null && (slot.kind !== "value" || slot.keys.slice(0, -1).every(isAbove)),
  );
}

const isContainer = cachedByText((key) =>
  wordsOf(key).every(
    (word) => CONTAINER_WORDS.has(word) || /^(\d+|quality|accuracy|scores?|evals?|evaluations?|tasks|lm)$/.test(word),
  ),
);

/** The keys and headings above a value, the nearest first. */
function titlesOf(leaf: Leaf): string[] {
  const titles = leavesAround(leaf).filter(({ slot }) => slot.kind !== "value");
  return [...leaf.slot.keys.slice(0, -1).reverse(), ...titles.map(({ value }) => String(value))];
}

/** In `/quality/mmlu/anatomy/accuracy`, the task is `mmlu anatomy`. */
function taskInPointer({ at }: Leaf): string | null {
  const keys = /(?:^| )\/(.*)/.exec(at)?.[1]?.split("/").slice(0, -1) ?? [];
  const own = keys.filter(
    (key) =>
      taskIn(key) ||
      !(isContainer(key) || isData(key) || namesSetup(key) || (wordsOf(key).length <= 2 && mentionsSetup(key))),
  );
  return own.slice(Math.max(0, own.findLastIndex(taskIn))).join(" ") || null;
}

/** The task or text that a score's record names. Unless its own name gives one, the keys and headings above it may too. */
export function taskAround(leaf: Leaf, isAccuracy: boolean, isNamed = false): string | null {
  const stated = leavesAround(leaf).find(
    ({ slot, key, amount }) => slot.kind === "value" && !amount && TASK_KEY.test(key),
  );
  const own = stated?.entry === leaf.entry ? String(stated.value) : null;
  if (own || isNamed) return own;
  const titles = [...titlesOf(leaf), String(stated?.value ?? "")];
  // Above a perplexity, only the name of a text says what it was measured on.
  const known = titles.map(taskIn).find((task) => task && isTask(task) === isAccuracy);
  return (isAccuracy ? taskInPointer(leaf) : null) ?? known ?? null;
}

export function shotsAround(leaf: Leaf): string | number | undefined {
  return (
    leavesAround(leaf).find(({ key }) => SHOTS_KEY.test(key))?.amount?.number ??
    titlesOf(leaf).map(shotsIn).find(Boolean)
  );
}

/** Whether a field is the deviation or the standard error of the score before it. */
export function isDeviation({ key }: Leaf, score: Leaf): boolean {
  return /^[ _]*(?:std|stdev|stddev|stderr|sd|se|±)$/i.test(key.replace(score.key, ""));
}

/** A plain `score` is a share of whichever task its record names. */
export function isPlainNumber({ metric }: Pick<ScoreName, "metric">): boolean {
  return SCORES[metric].unit === "" && metric !== "task_score";
}

function nameOfScore({ slot, sample }: Field): ScoreName | null {
  const [key = "", parent = ""] = slot.keys.toReversed();
  if (slot.keys.slice(0, -1).some((above) => OTHER_SECTION.test(above))) return null;
  if (!PLAIN_KEY.test(key)) return identifyScore(key);
  const isOfTasks = /^score/i.test(key) && sample.some((leaf) => identifyScore(taskAround(leaf, true) ?? ""));
  return (
    identifyScore(`${parent} ${key}`) ??
    (isOfTasks ? { ...plainScore("task_score"), isPercent: scoreUnit(key) === "%" } : null)
  );
}

function ruleFor(field: Field, score: ScoreName, { prose, fields }: ParsedFile): keyof typeof REASONS | null {
  const { slot, sample, numbers } = field;
  // A cell such as "2.1x" has the unit of a ratio too.
  if (sample.some(({ amount, value }) => amount?.unit && !String(value).includes("%"))) return null;
  const hasSigns = sample.some(({ amount }) => amount?.unit);
  if (isPlainNumber(score)) return sample.every(({ amount }) => !amount || amount.unit) ? null : "score-name";
  const isPercent = hasSigns || score.isPercent;
  // Ones and zeros mark single answers as right or wrong.
  if (numbers.some((number) => number > 100) || (!isPercent && numbers.every((number) => number === 0 || number === 1)))
    return null;
  const isBesideSpeed = fields.some((other) => isTimed(other) && other.slot.leaves[0]?.entry === slot.leaves[0]?.entry);
  if (field.key === "acc" && fields.some(({ key }) => OF_DRAFTING.test(key))) return "score-or-speed";
  if (score.isBare && !isBesideSpeed) {
    const titles = sample.slice(0, 1).flatMap(titlesOf);
    const others = fields.filter(({ quantity }) => !quantity).map(({ slot }) => slot.keys.at(-1) ?? "");
    const isOfQuality = titles.some((title) => OF_QUALITY.test(title));
    const hasSpeeds = fields.some(({ quantity }) => quantity === "rate");
    if (!isOfQuality && [...titles, ...others, ...(hasSpeeds ? [] : prose)].some((text) => OF_SPEED.test(text)))
      return "score-or-speed";
  }
  return !isPercent && sample.every(({ value }) => /^\d+$/.test(String(value))) ? "score-or-count" : "score-name";
}

/** Gives the fields that no other rule has a use for the roles of scores, where their names and values allow. */
export function addScores(parsed: ParsedFile, verdicts: Verdicts): void {
  for (const field of parsed.fields) {
    const { slot, isNumeric, isList } = field;
    const known = verdicts.get(slot);
    const isFree =
      known?.evidence !== "confirmed" && ["ignore", "setting"].includes(meaningOf(known?.role) ?? "ignore");
    const score = isFree && slot.kind === "value" && isNumeric && !isList ? nameOfScore(field) : null;
    const rule = score && ruleFor(field, score, parsed);
    if (!score || !rule) continue;
    const target = scoreTarget(score);
    const role = {
      as: "metric",
      metric: score.metric,
      unit: score.isPercent && !isPlainNumber(score) ? "%" : "",
      ...(target && { target }),
    } as const;
    const doubt: Partial<Verdict> =
      rule === "score-name" ? {} : { evidence: "guessed", alternatives: [{ as: "ignore" }] };
    verdicts.set(slot, { role, evidence: "stated", rule, reason: REASONS[rule], ...doubt });
  }
}
