import { readLabel } from "../names/label";
import { nameOf, wordsOf } from "../names/words";
import type { Leaf } from "../tree/tree";
import { KNOB_NAMES, PROMPT_NAMES } from "../vocabulary/conditions";
import { TOPIC_WORDS } from "../vocabulary/values";
import type { Field, Inquiry } from "./inquiry";
import { ownName, textsOf } from "./named-conditions";

/** A label of a prompt, or of an item in a list of prompts. */
function isNamedForPrompts({ slot }: Field): boolean {
  const own = slot.kind === "value" ? nameOf(slot.keys.at(-1) ?? "") : "";
  const parent =
    (slot.kind === "value" ? /([^/*]+)(?:\/\*)?\/[^/]+$/ : /([^/*]+)\/\{\w+\}$/).exec(slot.pattern)?.[1] ?? "";
  return (
    PROMPT_NAMES.test(own) ||
    PROMPT_NAMES.test(nameOf(parent)) ||
    /^((run|test|case) )?id$|^(file|description)$/.test(own)
  );
}

/** Among `code`, `math` and `limerick`, the word that nothing explains names a prompt too. */
function isAmongPrompts(inquiry: Inquiry, field: Field): boolean {
  const texts = [...new Set(textsOf(field))];
  const isListedAsPrompt = (text: string): boolean =>
    ["prompts", "tasks", "questions"].some((list) => inquiry.tree.slots.has(`/${list}/${text}`));
  if (texts.every(isListedAsPrompt)) return true;
  const [topics, others] = [true, false].map((isTopic) =>
    texts.filter(
      (text) => (readLabel(text).variant === "" && wordsOf(text).some((word) => TOPIC_WORDS.has(word))) === isTopic,
    ),
  ) as [string[], string[]];
  const isVariant = (text: string): boolean => {
    const { model, engine, quant, hardware } = readLabel(text);
    const words = wordsOf(text);
    const extendsTopic = topics.some((topic) => wordsOf(topic).every((word) => words.includes(word)));
    return Boolean(model ?? engine ?? quant ?? hardware) || extendsTopic || words.some((word) => KNOB_NAMES.test(word));
  };
  return field.slot.kind !== "heading" && topics.length >= Math.max(2, texts.length / 3) && !others.some(isVariant);
}

/** Records that each passed or failed, and each have a name of their own, are the tasks of a quality test. */
function namesTasks(inquiry: Inquiry, field: Field): boolean {
  const isVerdict = ({ slot, value }: Leaf): boolean =>
    typeof value === "boolean" && /^(pass|passed|correct)$/.test(nameOf(slot.keys.at(-1) ?? ""));
  const isGraded = field.sample.every(({ entry }) => entry.leaves.some(isVerdict));
  return isGraded && ownName(field) === "name" && !inquiry.figures.some(({ sense }) => sense.quantity === "rate");
}

/** A name or scenario that is filed under a category or a difficulty is a prompt's, unless it names a setup. */
function isCategorised(field: Field): boolean {
  const isCategory = ({ key }: Leaf): boolean => /^(cat|category|difficulty)$/.test(nameOf(key));
  const namesSetup = (text: string): boolean => {
    const { model, engine, quant, hardware } = readLabel(text);
    return Boolean(model ?? engine ?? quant ?? hardware);
  };
  return (
    /^(name|scenario)$/.test(ownName(field)) &&
    field.sample.every(({ entry }) => entry.leaves.some(isCategory)) &&
    !textsOf(field).some(namesSetup)
  );
}

/** Whether a label tells prompts apart, so that it must not split a setup. */
export function namesPrompts(inquiry: Inquiry, field: Field): boolean {
  return (
    isNamedForPrompts(field) || isCategorised(field) || isAmongPrompts(inquiry, field) || namesTasks(inquiry, field)
  );
}
