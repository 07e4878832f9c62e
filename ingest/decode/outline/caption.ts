import type { TableBlock } from "../block";
import type { Glossary } from "./glossary";
import { countWords, SENTENCE_WORD } from "./words";

const MAX_LINES = 4;
const MAX_CAPTION_WORDS = 14;
const ABOUT_CELLS = /\b(?:cells?|units?|values|numbers|figures)\b/i;

/** The speed or latency that the text just above a table says its cells hold; empty if it names none. */
export function captionOf({ before }: TableBlock, glossary: Glossary): string {
  const above = before.slice(-2 * MAX_LINES).map(({ text }) =>
    text
      .slice(0, 400)
      .replace(/^[#╰└].*/, "")
      .trim(),
  );
  const lines = above.join("\n").trimEnd().split("\n\n").at(-1)?.split("\n").slice(-MAX_LINES) ?? [];
  const last = lines.at(-1) ?? "";
  const isCaption = countWords(last) <= MAX_CAPTION_WORDS && !SENTENCE_WORD.test(last) && !/\d\.\d|\.$/.test(last);
  const sentences = lines.join(" ").split(/\. /);
  const clauses = [isCaption ? last : [], sentences.filter((sentence) => ABOUT_CELLS.test(sentence))].flat();
  const topics = clauses.flatMap((text) => text.split(/ \+ |[,:] /)).map(glossary.topicOf);
  return topics.find((topic) => glossary.kindOfKey(topic) === "speed") ?? "";
}
