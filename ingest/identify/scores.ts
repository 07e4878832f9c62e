import { isTask, type ScoreId, TASKS } from "@/lib/metrics/scores";
import { unique } from "@/lib/util/collections";
import { takeQuant } from "./quant";

/** A score as a name gives it. Its parts make its target, in this order. */
export interface ScoreName {
  metric: ScoreId;
  /** The task or the text, or what sets a well-known task's variant apart. */
  task: string;
  shots: string;
  /** Empty for the usual one: plain accuracy, pass@1 or the mean. */
  measure: string;
  isPercent: boolean;
  /** It names a task and no measure, so the column may as well hold a speed on that task's prompts. */
  isBare: boolean;
}

const LONGEST = 100;
const word = (pattern: string): RegExp => new RegExp(`(?<![^ ])(?:${pattern})(?![^ ])`);

/** Keys of the fields that say which task or text a record's score is of, and with how many examples. */
export const TASK_KEY = /^(?:eval[ _-]?)?(?:tasks?|benchmark|bench|dataset|eval|corpus)(?:[ _-]?name)?$/i;
export const SHOTS_KEY = /^(?:(?:n|num)[ _-]?)?(?:few[ _-]?)?shots?$/i;

const SHOTS = word("(\\d{1,3}|zero) shots?");
const MEASURES: [RegExp, ScoreId, string][] = [
  [word("word (?:perplexity|ppl)"), "perplexity", "per_word"],
  [word("byte (?:perplexity|ppl)"), "perplexity", "per_byte"],
  [word("perplexity|ppl"), "perplexity", ""],
  [word("kl(?: ?div(?:ergence)?)?|kld"), "kl_divergence", ""],
  [word("acc(?:uracy)? norm(?:ali[sz]ed)?"), "accuracy", "acc_norm"],
  [word("pass (?:at )?1(?: rate)?"), "accuracy", ""],
  [word("pass (?:at )?(\\d{1,3})(?: rate)?"), "accuracy", "pass@"],
  [word("acc|accuracy|exact match|pass rate"), "accuracy", ""],
];
/** The longest first, so that MMLU-Pro is not taken for MMLU. */
const TASK_NAMES = Object.keys(TASKS)
  .sort((a, b) => b.length - a.length)
  .map((id) => {
    const spelling = [...id.replaceAll("_", "")].join(" ?");
    return [word(id.startsWith("arc_") ? `${spelling}|arc ${id[4]}` : spelling), id as ScoreId] as const;
  });
const WIKITEXT = /^wiki(?:_?text(?:_?2)?)?(?:_(?:raw|v1|test|split|txt))*$/;
const FILLER = word(
  `mean|avg|average|overall|final|evals?|results?|values?|scores?|quality|metrics?|on|of|the|test|set|task|benchmark|percent(?:age)?|pct|(?:lower|higher)(?: is)? better`,
);
const VARIANT =
  /^(?:cot|mc|\d|strict|flexible|match|extract|loose|prompt|inst|level|instruct|llama|main|openai|standard|v)$/;
/** Words that make it a difference, a count, a time, a limit, or the score of something other than this model. */
const NO_SCORE = word(
  `delta|diff|change|drop|loss|gain|ratio|vs|rel|relative|retention|retained|recovery|recovered|increase|degradation|gap|ln|log|
  std|stddev|stdev|sd|stderr|err|error|se|sem|ci|var|variance|unc|uncertainty|low|high|lower|upper|min|best|worst|rank|per|x|speedup|
  n|num|ctx|count|total|correct|samples?|size|len|length|tokens?|tok|chunks|steps?|time|s|sec|seconds|ms|latency|tps|speed|throughput|mb|gb|
  target|threshold|floor|limit|required|expected|published|reported|paper|weight|tolerance|gate|ok|passed|enabled|coef|penalty|
  base|baseline|ref|reference|orig|original|teacher|before|after|train|training|val|losses|sanity|
  draft|spec|speculative|mtp|accept(?:ed|ance)?|cache|hit|predict(?:ion|or)?|prefetch|rout(?:er|ing)|requests?|slo|sla|health|timer|timing|clock|power|estimated?`.replace(
    /\s/g,
    "",
  ),
);

function wordsIn(name: string): string {
  return name
    .slice(0, LONGEST)
    .replace(/([a-z]{3})(?=[A-Z][a-z])/g, "$1 ")
    .toLowerCase()
    .replace(/(?<=[a-z]) ?\+/g, " plus ")
    .replace(/%/g, " percent ")
    .replace(/[δ∆]/g, " delta ")
    .replace(/±/g, " sd ")
    .replace(/\//g, " per ")
    .replace(/(?<=\d)(?=shot)|(?<=pass)(?=\d)|(?<=passat)(?=\d)|(?<=pass)(?=at\d)/g, " ")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** One word for a task or a text, however it is spelled. */
export function taskWord(name: string): string {
  const joined = wordsIn(name.replaceAll("/", " ")).replaceAll(" ", "_");
  return WIKITEXT.test(joined) ? "wikitext" : joined;
}

export function shotsWord(count: string | number | null | undefined): string {
  const digits = /^\d+/.exec(String(count))?.[0];
  return digits ? `${Number(digits)}-shot` : "";
}

/** Reads `MMLU (5-shot)`, `humaneval_pass@1`, `wikitext_ppl` or `needle accuracy`. Null unless the name is surely a score's. */
export function identifyScore(name: string): ScoreName | null {
  let rest = wordsIn(name);
  const take = (pattern: RegExp): RegExpExecArray | null => {
    const match = pattern.exec(rest);
    if (match) rest = rest.replace(pattern, "").replace(/ +/g, " ").trim();
    return match;
  };
  const isPercent = word("percent(?:age)?|pct").test(rest);
  const saysScore = word("scores?|quality").test(rest);
  const shots = shotsWord(take(SHOTS)?.[1]?.replace("zero", "0"));
  const [pattern, measured, spelled = ""] = MEASURES.find(([spelling]) => spelling.test(rest)) ?? [];
  const measure = spelled + ((pattern && take(pattern)?.[1]) ?? "");
  while (pattern && take(pattern));
  const task = (measured ?? "accuracy") === "accuracy" ? TASK_NAMES.find(([spelling]) => take(spelling))?.[1] : null;
  while (task && TASK_NAMES.some(([spelling, id]) => id === task && take(spelling)));
  while (take(FILLER));
  const isVariant = (rest.match(/[a-z]+|\d+|[^ ]/g) ?? []).every((part) => VARIANT.test(part));
  if (!measured && !(task && isVariant)) return null;
  // In `fp16_ppl`, the score is another quant's than its row's.
  if (NO_SCORE.test(rest) || takeQuant(rest).quant || takeQuant(rest.replaceAll(" ", "_")).quant) return null;
  const isOwn = task && isVariant;
  return {
    metric: isOwn ? task : (measured ?? "accuracy"),
    task: taskWord(task && !isOwn ? `${task} ${rest}` : rest),
    ...{ shots, measure, isPercent, isBare: !measured && !shots && !saysScore },
  };
}

/** The well-known task that some text mentions, such as a heading or a path. Null if it mentions none, or several. */
export function taskIn(text: string): string | null {
  let rest = wordsIn(text.replaceAll("/", " "));
  const found = [...TASK_NAMES, [word("wiki ?text(?: ?2)?(?! 103)"), "wikitext"] as const].filter(([spelling]) => {
    const before = rest;
    rest = rest.replace(spelling, "");
    return rest !== before;
  });
  return found.length === 1 ? (found[0]?.[1] ?? null) : null;
}

export function shotsIn(text: string): string {
  return shotsWord(SHOTS.exec(wordsIn(text))?.[1]?.replace("zero", "0"));
}

/** A score on the task that its record names. Accuracy on a well-known task is that task's own metric. */
export function onTask(score: ScoreName, task: string | null | undefined): ScoreName {
  if (!task || isTask(score.metric)) return score;
  const named = score.metric === "accuracy" && !score.task ? identifyScore(task) : null;
  if (named && isTask(named.metric))
    return { ...named, shots: score.shots || named.shots, measure: score.measure || named.measure };
  return {
    ...score,
    task: unique([taskWord(task), score.task])
      .filter(Boolean)
      .join("_"),
  };
}

/** Whether a target begins with a task, rather than with a way to ask or to count. */
export function namesTask(target: string | null | undefined): boolean {
  return (
    Boolean(target) && !/^(\d+-shot|acc_norm|pass@|per_|\w+=|(micro|macro|top_?\d|judge)(?![a-z]))/.test(target ?? "")
  );
}

/** A score of which nothing is known but its metric. */
export function plainScore(metric: ScoreId, measure = ""): ScoreName {
  return { metric, task: "", shots: "", measure, isPercent: false, isBare: false };
}

export function scoreTarget({ task, shots, measure }: ScoreName, ...more: (string | null | false)[]): string | null {
  return unique([task, shots, measure, ...more].filter(Boolean)).join(" ") || null;
}

/** The unit of a score's draft. Null leaves it to the values whether they are fractions or percentages. */
export function scoreUnit(written: string | null | undefined, isPercent = false): string | null {
  if (/%|percent|pct/i.test(written ?? "")) return "%";
  return /^(fraction|frac|ratio|share|proportion|0-1)$/i.test(written ?? "") ? "fraction" : isPercent ? "%" : null;
}

/** `%`, `fraction`, or a word that only repeats the measure. A figure in any other unit is no score. */
export function isScoreUnit(written: string): boolean {
  return (
    scoreUnit(written) !== null ||
    /^(scores?|points?|pts|nats?|unitless|none)$/i.test(written) ||
    identifyScore(written) !== null
  );
}
