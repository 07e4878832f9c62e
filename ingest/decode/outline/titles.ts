import type { Pair } from "../block";
import type { Glossary, TitleKind } from "./glossary";
import { isMeasured, isNumber, pairsIn, type Stated } from "./line-pairs";
import { countWords, SENTENCE_WORD } from "./words";

export interface Title {
  text: string;
  kind: TitleKind | null;
  /** How it is set off. Titles of one style are of one level, unless their words say otherwise. */
  style: string;
  /** The level of a Markdown heading. */
  level?: number;
}

/** A title's words, each in its column of the line. */
export type Marked = Pick<Title, "text" | "style" | "level">;

/** The style of a title that only its words or its place show to be one. */
export const PLAIN = "plain";
const MAX_TITLE_WORDS = 12;
const MAX_SETUP_WORDS = 6;
const ASSIGNMENT = /(?<![\w.-])[\w.-]+=[^\s,;)]+,?/g;
const RULE = /^\s*[╔╚╠┌└├+]?([=*#~_─━═-])\1{2,}[╗╝╣┐┘┤+]?$/;
const HEADING = /^(\s*(#{1,6}) +)([^#]+)$/;
const BANNER = /^(\s*(([=*#>─━═-])\3+) *)([^=*#>─━═-].*)$/;
const BANNER_END = /(?<![=*#<─━═-])[=*#<─━═-]{2,}\S{0,2}$/;
/** `Completed 80/80 requests` states no lengths. */
const PROGRESS =
  /^(?:completed?|finished|done|passed|sent|progress)\b|\d\/\d+ (?:req|ok|succe|pass|prompts|comple|done)/i;
const SENTENCE_OR_PATH = /[a-z][.?!]$|[/\\]\S*[/\\]|\.(?:jsonl?|log|txt|csv)$|\\$|^--\w/;

/** A Markdown heading, a banner such as `=== 4 users ===`, or a line that rules or a box set off. */
export function markedTitle(text: string, above: string, below: string): Marked | null {
  const [, start = "", hashes, heading] = HEADING.exec(text) ?? [];
  if (hashes) return { text: " ".repeat(start.length) + heading, style: "#", level: hashes.length };
  const [, lead = "", marks = "", mark, banner] = BANNER.exec(text) ?? [];
  if (banner && !/^\s*--\w/.test(text)) {
    // A centred title's marks vary in number, so only long is told from short.
    const style = `${marks.length > 5 ? "long" : "short"} ${mark}`;
    return { text: " ".repeat(lead.length) + banner.replace(BANNER_END, "").trimEnd(), style };
  }
  if (/[a-z][.?!]$/.test(text) || SENTENCE_WORD.test(text)) return null;
  const rule = RULE.exec(below)?.[1];
  if (/^\s*╔/.test(above) || (rule && RULE.test(above))) return { text, style: `between ${RULE.exec(above)?.[1]}` };
  return rule && above.trim() === "" ? { text, style: `above ${rule}` } : null;
}

/** A short line that names what is tested next, such as `Testing 4 users`, or that leads up to the lines below it. */
export function plainTitle(text: string, stated: Stated, isSetOff: boolean, glossary: Glossary): Marked | null {
  const words = text.trim();
  if (countWords(words) > MAX_TITLE_WORDS || SENTENCE_OR_PATH.test(words) || SENTENCE_WORD.test(words)) return null;
  if (PROGRESS.test(words)) return null;
  const [first] = stated.pairs;
  const isKeyed = first && /[:=]|\s\s/.test(words);
  const key = first?.keys.join(" ") ?? "";
  // An engine's messages mention its backend and the hardware in passing.
  const kind = glossary.kindOfTitle(isKeyed ? stated.label : words);
  const isTelling = kind !== null && (kind !== "setup" || countWords(words) <= MAX_SETUP_WORDS);
  const leadsUp = isKeyed
    ? glossary.kindOfTitle(key) === "trial" || (isSetOff && stated.pairs.length === 1 && !glossary.isCondition(key))
    : !first && (isSetOff || words.endsWith(":"));
  const isTitle = isTelling || leadsUp;
  return isTitle ? { text, style: PLAIN } : null;
}

/** A title's `key=value` parts are fields like any others, and the rest is its text. */
export function readTitle(marked: Marked, line: number, glossary: Glossary): { title: Title; pairs: Pair[] } {
  const { text } = marked;
  const isCondition = (pair: Pair): boolean => {
    const [key, before] = [pair.keys.join(" "), text.slice(0, (pair.column ?? 1) - 1)];
    if (isMeasured(pair, glossary)) return false;
    return (
      /=["']?$/.test(before) ||
      (/[:=]\s*$/.test(before) && glossary.isCondition(key) && (isNumber(pair) || glossary.kindOfKey(key) === "name"))
    );
  };
  const { label, pairs } = pairsIn(text, line, glossary);
  const isSplit = pairs.length > 0 && pairs.every(isCondition);
  const whole = text.trim().replace(/:$/, "");
  const isAssigned = (pair: Pair): boolean => isCondition(pair) && text.charAt((pair.column ?? 0) - 2) === "=";
  return {
    title: {
      ...marked,
      text: isSplit ? label : whole.replace(ASSIGNMENT, "").trim(),
      kind: glossary.kindOfTitle(whole),
    },
    pairs: isSplit ? pairs : pairs.filter(isAssigned),
  };
}
