import { median } from "simple-statistics";
import { unique } from "@/lib/util/collections";
import { DATE_OR_ID } from "../../identify/mentions";
import { taskIn } from "../../identify/scores";
import { isLabel } from "../conditions/labels";
import { originIn } from "../conditions/marks";
import { numbersStreams } from "../fields/complete-names";
import { type Field, isRound, isTimed, isUnder, leafAt, mostly, placeOf, says } from "../fields/field";
import { numberOf } from "../fields/observation";
import { looksLikeModel, mentionsSetup } from "../names/label";
import { nameOf, wordsOf } from "../names/words";
import type { KnownFile, Result } from "../resolve/known-file";
import type { Leaf } from "../tree/tree";
import { BOOKKEEPING } from "../vocabulary/conditions";
import { CUES } from "../vocabulary/cues";
import { FACTOR, LENGTH, SAMPLE, TEXT } from "../vocabulary/thresholds";
import { DATA_FILE, FLAG_VALUE, ORDINAL, SENTENCE, WORKLOAD_WORDS } from "../vocabulary/values";
import { differencesIn, isFreeText, isKnob, isSwitch, shareOfSetups, splitsBy, valueFor } from "./pools";
import { isGenerationSpeed } from "./speed-formulas";

/** Whether a field tells prompts or repeats apart, so that it must not split a setup. */
function namesPrompts(field: Field, file: KnownFile): boolean {
  const texts = unique(field.texts);
  const parent = nameOf(field.slot.keys.at(field.slot.kind === "value" ? -2 : -1) ?? "");
  if (
    CUES.prompts.test(field.key) ||
    CUES.prompts.test(parent) ||
    (field.slot.kind === "value" && CUES.identifier.test(field.key))
  )
    return true;
  if (shareOfSetups(field, file) > 1 / 4) return false;
  const isListed = (text: string): boolean =>
    ["prompts", "tasks", "questions"].some((list) => file.tree.slots.has(`/${list}/${text}`));
  const isGraded = field.sample.every(({ entry }) =>
    entry.leaves.some((leaf) => CUES.grade.test(file.fieldAt(leaf).key)),
  );
  const topics = texts.filter((text) => taskIn(text) || wordsOf(text).some((word) => WORKLOAD_WORDS.has(word)));
  // Variants of a server are sent the same prompts, so values that each have their own length name prompts.
  const hasOwnLengths = splitsBy(field, file).every((pool) => {
    const lengths = [...pool.values()].map((results) => unique(results.map(({ conditions }) => conditions.input)));
    return lengths.every(({ length }) => length === 1) && unique(lengths.flat().filter(Boolean)).length > pool.size / 2;
  });
  return (
    texts.every(isListed) ||
    CUES.testTitle.test(field.key) ||
    texts.filter((text) => CUES.testTitle.test(nameOf(text))).length > 1 ||
    isGraded ||
    hasOwnLengths ||
    topics.length >= Math.max(2, texts.length / 3) ||
    texts.every((text) => ORDINAL.test(nameOf(text)) && !field.isNumeric && isLabel(field))
  );
}

function isName(text: string): boolean {
  return text.length <= TEXT.setting && !SENTENCE.test(text) && !DATA_FILE.test(text) && text.search(DATE_OR_ID) < 0;
}

/** Whether somebody set a field's values, as opposed to measuring or counting them. */
function isChosen(field: Field, file: KnownFile): boolean {
  const isPlaced = file.precedesFigures(field) || field.context.some((name) => CUES.configuration.test(name));
  if (!field.isNumeric)
    return (
      field.texts.every(isName) &&
      (isPlaced || (unique(field.texts).length <= field.texts.length / 2 && typeof field.sample[0]?.value === "string"))
    );
  const levels = unique(field.numbers).sort((a, b) => a - b);
  // Trials are not numbered "off, 1, 2".
  const isCounter =
    field.sample.every(({ amount }) => amount) &&
    levels.length > 4 &&
    levels.every((level, at) => level === at + (levels[0] ?? 0));
  return field.numbers.every(isRound) && !isCounter && !field.isList && (isPlaced || movesFigures(field, file));
}

/** Whether the figures differ by more than noise between the field's values, and hardly within each. */
function movesFigures(field: Field, file: KnownFile, counts: (figure: Field) => boolean = isTimed): boolean {
  return splitsBy(field, file).some((pool) => {
    const groups = [...pool.values()].map((results) =>
      results.map(({ leaf }) => (counts(file.fieldAt(leaf)) ? numberOf(leaf) : NaN)),
    );
    const centres = groups.map((values) => median(values));
    return (
      Math.max(...centres) > FACTOR.wellAbove * Math.min(...centres) &&
      groups.every((values) => Math.max(...values) < FACTOR.noise * Math.min(...values))
    );
  });
}

/** Whatever its header says, a column of words before the figures names the rows if the speeds follow it. */
function titlesRows(field: Field, file: KnownFile): boolean {
  const isTitle = (leaf: Leaf, text = String(leaf.value)): boolean =>
    !leaf.amount && !isIdentifier(text) && (leaf.entry.leaves[0] === leaf || isName(text));
  const areTitles = !placeOf(field) && field.sample.every((leaf) => isTitle(leaf)) && file.precedesFigures(field);
  return areTitles && movesFigures(field, file, isGenerationSpeed);
}

function isIdentifier(text: string): boolean {
  return ORDINAL.test(nameOf(text)) || nameOf(text) === "trial" || DATA_FILE.test(text) || text.search(DATE_OR_ID) >= 0;
}

/** A context or a target that is sized to fit each prompt is part of the workload, and as a setting would split its curve. */
function followsPrompt(field: Field, { results }: KnownFile): boolean {
  const own = results.filter(({ entry }) => leafAt(field, entry));
  const ratios = own.map(({ entry, conditions }) => numberOf(leafAt(field, entry)) / (conditions.input ?? NaN));
  return ratios.filter((ratio) => ratio >= 0.4 && ratio <= 2.5).length > own.length / 2;
}

function maySplit(field: Field, file: KnownFile): boolean {
  if (!(field.varies || isSwitch(field) || field.slot.kind === "section")) return false;
  const meaning = file.meaningOf(field);
  if (isFreeText(field, file))
    return (
      (field.slot.kind === "heading" || !mostly(field, (text) => SENTENCE.test(text) && !looksLikeModel(text))) &&
      splitsBy(field, file).length > 0 &&
      !namesPrompts(field, file)
    );
  if (field.slot.kind !== "value" || isKnob(field, file) || (meaning && meaning !== "ignore" && meaning !== "setting"))
    return false;
  const isSized = says(field, "allocation") || field.hint === "maybe_context";
  // Runs and versions are numbered or dated. One that is called "CPU" was set up differently.
  const isNamedRun =
    !field.isNumeric && CUES.numbered.test(field.key) && field.texts.every(isName) && mostly(field, mentionsSetup);
  const isOutcome =
    BOOKKEEPING.test(field.key || "index") ||
    isUnder(field, "outcomes") ||
    numbersStreams(field) ||
    field.sample.some(originIn) ||
    field.notMeasured ||
    field.quantity ||
    field.stat ||
    (field.hint && field.name !== "n") ||
    says(field, "tokens");
  const isTypedLength =
    says(field, "tokens") && !field.hint && !field.quantity && Math.max(...field.numbers) >= LENGTH.longPrompt;
  const isCandidate =
    (isSized || isNamedRun || titlesRows(field, file) || ((isTypedLength || !isOutcome) && isChosen(field, file))) &&
    !followsPrompt(field, file);
  return isCandidate && splitsBy(field, file).length > 0 && (field.isNumeric || !namesPrompts(field, file));
}

/** The fields that tell apart records which are otherwise alike. Of two that do so alike, the first is enough. */
export function splitters(file: KnownFile): Field[] {
  return file.once("splitters", () => {
    const candidates = file.fields
      .filter((field) => field.kind !== "foreign" && !file.isAmongFigures(field) && maySplit(field, file))
      .slice(0, SAMPLE.fields);
    const found: Field[] = [];
    // What only goes with the prompt, such as its score, is no setting unless its words say so.
    const prompts = file.fields
      .filter((field) => field.varies && field.kind === "text" && isLabel(field) && namesPrompts(field, file))
      .slice(0, 4);
    const variants = candidates.filter((field) => isVariant(field, file));
    for (const field of unique([...variants, ...candidates])) {
      const known = variants.includes(field) ? found : [...found, ...prompts];
      const isNews = (pool: Map<string | null, Result[]>): boolean => {
        const others = [...pool.values()].flatMap((results) =>
          unique(results.map((result) => known.map((other) => valueFor(other, result)).join())),
        );
        return unique(others).length < others.length;
      };
      if (splitsBy(field, file).some(isNews)) found.push(field);
    }
    return found;
  });
}

export function isVariant(field: Field, file: KnownFile): boolean {
  if (says(field, "allocation") || field.hint === "maybe_context" || isUnder(field, "configuration")) return true;
  if (says(field, "manner") && field.slot.kind === "value") return true;
  const values = differencesIn(field, file);
  if (values.every((value) => FLAG_VALUE.test(value.toLowerCase())))
    return CUES.toggle.test(field.key) || mentionsSetup(field.key) || values.includes("off");
  if (field.isNumeric) return mentionsSetup(field.key);
  // Headings also title summaries and repeats.
  return shareOfSetups(field, file) > (field.slot.kind === "heading" ? 1 / 2 : 1 / 4);
}
