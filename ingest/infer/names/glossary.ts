import { unitNamed } from "@/lib/metrics/units";
import type { Glossary, KeyKind, TitleKind } from "../../decode/outline/glossary";
import { plainText } from "../../decode/tables/amount";
import { inEnglish } from "../../decode/text/translate";
import { KNOB_NAMES } from "../vocabulary/conditions";
import {
  QUANTITY_WORDS,
  SHARE_OR_SUM,
  STAT_WORDS,
  SUBJECT_WORDS,
  UNIT_WORDS,
  UNMEASURED_SECTION,
} from "../vocabulary/figures";
import { DECODING_METHOD, SUMMARY_TITLE, TOPIC_SUBJECTS, TRIAL_TITLE, UNMEASURED_TITLE } from "../vocabulary/structure";
import { isVocabulary, namesFigure, namesSpeed, numberHint, textConditionOf } from "./key-kinds";
import { looksLikeModel, readLabel } from "./label";
import { parseName } from "./parse-name";
import { cachedByText, nameOf, wordsOf } from "./words";

function topicOf(title: string): string {
  // In "qwen3-8b-no-decode-split" and "speculative decoding" the words are part of a name.
  const words = wordsOf(title.replace(readLabel(title).model ?? "", " ").replace(DECODING_METHOD, " "));
  const telling = words.filter(
    (word) =>
      TOPIC_SUBJECTS.has(word) ||
      (QUANTITY_WORDS.has(word) && !SUBJECT_WORDS.has(word) && QUANTITY_WORDS.get(word) !== "temperature") ||
      (STAT_WORDS.has(word) && word !== "max") ||
      (word.length > 1 && UNIT_WORDS.time.has(word)),
  );
  const isMixed = (meanings: ReadonlyMap<string, string>): boolean =>
    new Set(telling.flatMap((word) => meanings.get(word) ?? [])).size > 1;
  if (isMixed(QUANTITY_WORDS)) return "";
  if (isMixed(SUBJECT_WORDS)) return telling.every((word) => /prefill|ttft|latency|ms/.test(word)) ? "ttft" : "";
  return (
    UNMEASURED_SECTION.exec(words.join(" ").replace(/\bnot \S+/, ""))?.[0].trim() ?? [...new Set(telling)].join(" ")
  );
}

function kindOfKey(key: string): KeyKind | null {
  const name = nameOf(key);
  if (KNOB_NAMES.test(name)) return "setting";
  if (SHARE_OR_SUM.test(name) || (namesSpeed(key) && (namesFigure(key) || isVocabulary(key)))) return "speed";
  if (STAT_WORDS.has(name) || name === "otherstat") return "statistic";
  // A temperature is mostly the sampler's.
  if (namesFigure(key)) return parseName([key]).quantity === "temperature" ? "unmeasured" : "figure";
  if (SUBJECT_WORDS.has(name)) return "phase";
  if (textConditionOf(key)) return "name";
  if (numberHint(key)) return "count";
  return isVocabulary(key) ? "word" : parseName([key]).notMeasured ? "unmeasured" : null;
}

function kindOfTitle(title: string): TitleKind | null {
  const { model, hardware, engine, quant, workload, phase, manyStreams } = readLabel(title);
  if (phase === "cold") return "warmup";
  if (model || hardware || engine || quant) return model ? "model" : "setup";
  if (workload?.concurrency || workload?.rate || manyStreams) return "load";
  if (workload) return "workload";
  return TRIAL_TITLE.test(nameOf(title)) || phase ? "trial" : SUMMARY_TITLE.test(nameOf(title)) ? "summary" : null;
}

/** What the vocabulary knows, for finding the records in a text. */
export const GLOSSARY: Glossary = {
  kindOfKey: cachedByText(kindOfKey),
  kindOfTitle: cachedByText(kindOfTitle),
  topicOf: cachedByText(topicOf),
  isCondition: cachedByText(
    (key) =>
      numberHint(key) !== null ||
      KNOB_NAMES.test(nameOf(key)) ||
      !/status|error|notes/.test(textConditionOf(key) ?? "notes"),
  ),
  hasSubject: cachedByText((key) => parseName([key]).subject !== null && namesFigure(key)),
  isGeneric: isVocabulary,
  disclaimerIn: (text) => UNMEASURED_TITLE.exec(text)?.[0],
  isModel: looksLikeModel,
  plain: plainText,
  unitNamed: cachedByText((written) => unitNamed(inEnglish(written))),
};
