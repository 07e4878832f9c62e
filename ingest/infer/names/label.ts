import { findHardwareInLabel } from "@/lib/hardware/find-hardware";
import { lettersAndDigits, minBy, unique } from "@/lib/util/collections";
import { identifyEngine } from "../../identify/engine";
import {
  DATE_OR_ID,
  DRAFT_MENTION,
  FAMILY_MENTION,
  HARDWARE_MENTION,
  MODEL_MENTION,
  TEST_SUFFIX,
} from "../../identify/mentions";
import { takeQuant } from "../../identify/quant";
import { CONTAINER_WORDS, KNOB_NAMES } from "../vocabulary/conditions";
import { CUES } from "../vocabulary/cues";
import { PHASE_WORDS } from "../vocabulary/figures";
import { LEVELS_IN_TITLE } from "../vocabulary/structure";
import {
  BARE_SIZE,
  BUFFER_SIZE,
  LABEL_REWRITES,
  LETTERED_LENGTH,
  MODEL_SIZE,
  TOPIC_WORDS,
  VARIANT_WORDS,
  WORKLOAD_WORDS,
} from "../vocabulary/values";
import { isFigureWord } from "./parse-name";
import { cachedByText, nameOf, wordsOf } from "./words";
import { type Workload, workloadIn } from "./workload";

/** What a free-form label, heading or key says. */
export interface Label {
  model?: string;
  /** A size that stands by itself, as `27B` does under the title "Qwen3.6". */
  size?: string;
  hardware?: string;
  engine?: string;
  quant?: string;
  phase?: "warm" | "cold";
  workload: Workload | null;
  manyStreams: boolean;
  cacheHit: boolean;
  /** What looks like a quant below it is the type of the KV cache. */
  isOfCache: boolean;
  /** Whatever is left, which may name a variant of the server. Empty if nothing is. */
  variant: string;
}

const LONGEST = 160;
const EVERY_DRAFT = new RegExp(DRAFT_MENTION, "gi");
const EVERY_MODEL = new RegExp(MODEL_MENTION, "gi");
const YARDSTICK = /\b(?:vs\.?|versus|against) \S+/gi;
/** A longer label is a sentence, whose words may as well deny a thing as state it. */
const SHORT = 6;

export const looksLikeModel = cachedByText((text) => MODEL_MENTION.test(text.slice(-LONGEST)));

export const looksLikeHardware = cachedByText(
  (text) => text.length <= LONGEST && (HARDWARE_MENTION.test(text) || findHardwareInLabel(text) !== null),
);

export const looksLikeEngine = cachedByText((text) => text.length <= LONGEST && identifyEngine(text).known);

/** A pair such as `q8_0/q4_0` gives the types of a cache. */
export function isOnlyQuant(text: string): boolean {
  const { quant, rest } = takeQuant(text);
  return quant !== null && nameOf(rest) === "" && !text.includes("/");
}

export function isKnownWord(word: string): boolean {
  return CONTAINER_WORDS.has(word) || isFigureWord(word);
}

function variantOf(words: string[]): string {
  // "on" is filler in a figure's name, but is the whole point of "flash attention on".
  const isSwitch = (word: string, at: number): boolean =>
    word === "on" && at > 0 && /^(trial|summary|)$/.test(words[at + 1] ?? "");
  const isNews = (word: string): boolean => !isKnownWord(word) && !WORKLOAD_WORDS.has(word);
  const left = words.filter((word, at) => isNews(word) || (isSwitch(word, at) && words.some(isNews)));
  return left.some((word) => /\p{L}/u.test(word)) ? left.join(" ") : "";
}

export const readLabel = cachedByText((written): Label => {
  let text = LABEL_REWRITES.reduce(
    (label, [spelling, plain]) => label.replace(spelling, plain),
    written.slice(0, LONGEST).replace(DATE_OR_ID, " "),
  ).replace(BUFFER_SIZE, (size) => ` window${size.replace(/\D+/g, "")} `);
  const take = (mention: RegExp): string | undefined => {
    const found = mention.exec(text)?.[0];
    if (found) text = text.replace(found, " ");
    return found;
  };
  // A title that compares two models or machines says nothing about any one row.
  const takeSole = (mention: RegExp): string | undefined => {
    const isYardstick = /\b(vs\.?|versus|against) $/i.test(text.slice(0, Math.max(0, text.search(mention))));
    const [first, second] = [take(mention), take(mention)];
    // After a model's name, a word that only has a size in it is the name of the run.
    const isRunName =
      second && FAMILY_MENTION.test(first ?? "") && !FAMILY_MENTION.test(second) && !/\bvs\b/i.test(text);
    return (second && !isRunName) || isYardstick ? undefined : first;
  };
  // In "vllm-qwen3-8b" the engine is no part of the model's name.
  text = text.replace(/^([a-z.]+)[-_](?!community)/i, (prefix, word) => (looksLikeEngine(word) ? `${word} ` : prefix));
  // An organisation is often named like its models, and would count as a second one.
  text = text.replace(/(?<![\w./-])[a-z-]+\/(?=([\w.-]+))/gi, (owner, name) =>
    /\d/.test(name) && looksLikeModel(owner) && looksLikeModel(name) ? "" : owner,
  );
  const hardware = takeSole(HARDWARE_MENTION);
  const draft = take(DRAFT_MENTION);
  const { quant } = takeQuant(text);
  const mention = takeSole(MODEL_MENTION);
  const model = mention?.replace(TEST_SUFFIX, "");
  text = takeQuant(`${text} ${mention?.slice(model?.length) ?? ""}`).rest;
  const engine = identifyEngine(text);
  const isSoleEngine = engine.known && !identifyEngine(engine.backend ?? engine.version).known;
  if (isSoleEngine) text = engine.backend ?? engine.version ?? "";
  const { workload, rest } = workloadIn(text.replace(LETTERED_LENGTH, "$&sl"));
  const name = rest.join(" ");
  const isOfOtherPart = CUES.notOfWeights.test(name);
  const phases = new Set(wordsOf(text).flatMap((word) => PHASE_WORDS.get(word) ?? []));
  return {
    model,
    size: takeSole(BARE_SIZE),
    hardware,
    engine: (isSoleEngine && engine.engine) || undefined,
    quant: (!isOfOtherPart && !(/\bvs\b/.test(name) && !LEVELS_IN_TITLE.test(name)) && quant) || undefined,
    phase: phases.size === 1 && rest.length <= SHORT && !CUES.noPhase.test(name) ? [...phases][0] : undefined,
    workload: rest.includes("single") ? { concurrency: 1, ...workload } : workload,
    manyStreams:
      rest.length <= SHORT && CUES.manyStreams.test(name) && !/\b(tensor|pipeline|expert) parallel/.test(name),
    isOfCache: CUES.cacheTypes.test(name),
    cacheHit: CUES.cacheHit.test(name),
    variant: [variantOf(rest), isOfOtherPart ? quant?.toLowerCase() : "", draft?.toLowerCase()]
      .filter(Boolean)
      .join(" "),
  };
});

/** `short`, `long_output` or `code`: a size or kind of prompt, under whatever key. */
export function namesSize(text: string): boolean {
  return CUES.size.test(nameOf(text)) || TOPIC_WORDS.has(nameOf(text));
}

export function mentionsSetup(text: string): boolean {
  const { model, engine, quant, hardware } = readLabel(text);
  return (
    Boolean(model ?? engine ?? quant ?? hardware) ||
    (!namesSize(text) &&
      wordsOf(text).some(
        (word, at, words) =>
          VARIANT_WORDS.has(word) || [word, `${word} ${words[at + 1]}`].some((name) => KNOB_NAMES.test(name)),
      ))
  );
}

/** The model of a text that names only one by its family and size. */
export function soleModelIn(sentences: string[]): string | undefined {
  const mentions = sentences
    .filter((text) => !CUES.otherModel.test(text))
    .flatMap((text) => text.replace(EVERY_DRAFT, " ").replace(YARDSTICK, " ").match(EVERY_MODEL) ?? [])
    .filter((name) => FAMILY_MENTION.test(name) && !CUES.drafter.test(name) && MODEL_SIZE.test(name))
    .map((name) => name.replace(TEST_SUFFIX, "").replace(/[.:-]+$/, ""));
  const [, other] = unique(mentions.map((name) => lettersAndDigits(MODEL_SIZE.exec(name)?.[0] ?? "")));
  const isOneQuant = unique(mentions.flatMap((name) => takeQuant(name).quant ?? [])).length === 1;
  const name = minBy(mentions, (own) => own.length - (isOneQuant && takeQuant(own).quant ? LONGEST : 0));
  return other || !name ? undefined : isOneQuant ? name : takeQuant(name).rest.trim();
}
