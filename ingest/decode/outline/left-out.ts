import type { Warning } from "@/lib/results/reading";
import { type Line, placeIn, type TextBlock } from "../block";
import { isEngineLine } from "./bare-line";
import { pairsBelow } from "./section";
import { countWords, STATED_SPEED } from "./words";

/** Not `0 failed`, `failed: 0` or a column of that name. */
const FAILED_RUN =
  /(?<![\w-]|\b(?:no|0|if|on|not) )(?:failed|oom|out of memory|timed out|crashed|aborted|skipp(?:ed|ing)|error(?=:))(?![\w-]|\W{0,40}(?:0|none|null|false|no)\b)|(?:失败|失敗|跳过)(?![数率])/i;
const MAX_LINE_LENGTH = 1000;
/** Fewer lines are a remark on the table, and so is a line of more words. */
const MIN_SPEED_LINES = 5;
const MAX_WORDS = 8;

/** Warnings of what a text says besides the results that were read from it. */
export function leftOutOf(block: TextBlock): Warning[] {
  const pairs = block.outline ? [...pairsBelow(block.outline.root)] : [];
  const told = new Set(pairs.flatMap(({ keys, line }) => (/status|fail|skip/i.test(keys.join()) ? line : [])));
  const lines = block.lines.filter(({ text }) => text.length <= MAX_LINE_LENGTH);
  const warning = (code: string, found: Line[], what: string): Warning[] =>
    found.slice(0, 1).map(({ number, text }) => ({
      code,
      message: `Line ${number}${found.length > 1 ? ` (the first of ${found.length})` : ""} ${what}`,
      source: { at: placeIn(block, `line ${number}`), key: "", written: text.trim().slice(0, 200) },
    }));
  const failures = lines.filter(
    ({ number, text }) => FAILED_RUN.test(text) && !told.has(number) && (!isEngineLine(text) || text.includes("ERROR")),
  );
  const speeds = (block.outline ? [] : lines).filter(
    ({ text }) =>
      STATED_SPEED.test(text) && !isEngineLine(text) && countWords(text.replace(/\S*\d\S*/g, "")) <= MAX_WORDS,
  );
  return [
    ...warning("failure-in-text", failures, "says that something failed or was skipped. No run was made of it."),
    ...warning(
      "text-figures",
      speeds.length >= MIN_SPEED_LINES ? speeds : [],
      "gives a speed that was not read, because the file has a table or JSON of results too.",
    ),
  ];
}
