import type { Condition } from "@/lib/workload/conditions";
import { DATE_OR_ID } from "../../identify/mentions";
import { takeQuant } from "../../identify/quant";
import type { Hint } from "../vocabulary/conditions";
import { ALLOCATION_PER_STREAM, COUNT_FILLER, NUMBER_NAMES, TEXT_NAMES } from "../vocabulary/conditions";
import { ADDRESS_OR_FILE } from "../vocabulary/structure";
import { isKnownWord, looksLikeEngine, looksLikeHardware, looksLikeModel, readLabel } from "./label";
import { parseName } from "./parse-name";
import { cachedByText, nameOf, wordsOf } from "./words";
import { workloadIn } from "./workload";

function lookUp<Meaning>(table: [Meaning, RegExp][], name: string): [meaning: Meaning | null, rank: number] {
  const rank = table.findIndex(([, spelling]) => spelling.test(name));
  return [table[rank]?.[0] ?? null, rank < 0 ? Infinity : rank];
}

/** The condition that a number of this name would be. A lower rank is more trusted. */
export const rankedHint = cachedByText((key) => {
  const words = ALLOCATION_PER_STREAM.test(nameOf(key)) ? [] : wordsOf(key);
  const [hint, rank] = lookUp(NUMBER_NAMES, words.filter((word) => !COUNT_FILLER.has(word)).join(" "));
  return [hint, words.includes("actual") ? rank - 0.5 : rank] as const;
});

export function numberHint(key: string): Hint | null {
  return rankedHint(key)[0];
}

/** The same for a text. `gpu.model` is hardware and `model.name` a model, so the pair is tried before the key alone. */
export function rankedText(key: string, parent = ""): [Condition | null, number] {
  const paired = lookUp(TEXT_NAMES, `${nameOf(parent)} ${nameOf(key)}`);
  return paired[0] ? paired : lookUp(TEXT_NAMES, nameOf(key));
}

export const namesFigure = cachedByText((key) => {
  const { quantity, notMeasured } = parseName([key]);
  return quantity !== null && notMeasured === null;
});

export const namesSpeed = cachedByText((key) => {
  const { quantity, subject, notMeasured, name } = parseName([key]);
  if (notMeasured !== null) return false;
  if (quantity === "time") return subject !== null || /latenc/.test(name);
  return quantity === "rate" || quantity === "request_rate" || (subject !== null && workloadIn(key).workload !== null);
});

/** Whether every word of a key is in the vocabulary, so that it cannot be someone's label. */
export const isVocabulary = cachedByText((key) => {
  const { rest, workload } = workloadIn(key);
  return (rest.length > 0 || workload !== null) && rest.every(isKnownWord);
});

/** Whether a key is by itself a value: a number, a model, a machine, a path, a date. */
export const isData = cachedByText((key): boolean => {
  if (/^\d+(\.\d+)?k?$/i.test(key) || ADDRESS_OR_FILE.test(key) || key.length > 80) return true;
  if (namesFigure(key) && readLabel(key).variant === "" && !looksLikeModel(key)) return false;
  if (key.replace(DATE_OR_ID, "") !== key) return true;
  return !namesSpeed(key) && (looksLikeModel(key) || looksLikeHardware(key));
});

export function namesSetup(key: string): boolean {
  return !namesSpeed(key) && (looksLikeEngine(key) || takeQuant(key).quant !== null);
}

export function textConditionOf(key: string): Condition | null {
  return rankedText(key)[0];
}
