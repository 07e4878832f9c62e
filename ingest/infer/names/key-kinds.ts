import { DATE_OR_ID } from "../../identify/mentions";
import { takeQuant } from "../../identify/quant";
import { TEXT_NAMES } from "../vocabulary/conditions";
import { ADDRESS_OR_FILE } from "../vocabulary/structure";
import { isKnownWord, looksLikeEngine, looksLikeHardware, looksLikeModel, readLabel } from "./label";
import { parseName } from "./parse-name";
import { cachedByText, nameOf } from "./words";
import { workloadIn } from "./workload";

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

/** The condition that text of this name would be. */
export function textConditionOf(key: string): string | undefined {
  return TEXT_NAMES.find(([, spelling]) => spelling.test(nameOf(key)))?.[0];
}
