import { unique } from "@/lib/util/collections";
import type { Line, Pair } from "../block";
import { checkInferable } from "../sample";
import { type BareLine, bareLine, isEngineLine } from "./bare-line";
import { failureIn, withTallies } from "./failure";
import type { Glossary } from "./glossary";
import { isMeasured, isNumber, pairsIn, type Stated } from "./line-pairs";
import { markedTitle, PLAIN, plainTitle, readTitle, type Title } from "./titles";
import { countWords } from "./words";

interface Content extends Stated {
  title?: Title;
  isFailure?: boolean;
}

/** A line that has a part in a log's structure: a title, labelled values, or both. */
export interface LogLine extends Content {
  line: number;
  indent: number;
  /** Whether an empty line or a rule stands above it. */
  isApart: boolean;
}

const MAX_LINE_LENGTH = 1000;
const MAX_VALUE_WORDS = 3;
const HAS_WORDS = /[\p{L}\d]/u;
const FENCE = /^\s*(?:```|~~~)/;
/** Several such lines in a row are comments, and no Markdown headings. */
const COMMENT = /^# /;
const BOLD_LINE = /^\*\*.*\*\*:?$/;
/** The last two columns of a line such as `Model      Qwen3 8B`. */
const COLUMNS = /(?<=^|\s)(\p{L}\S*(?: \S+)?)\s{2,}(\S+(?: \S+)*)$/u;

function statedIn(text: string, line: number, glossary: Glossary): Stated {
  const found = pairsIn(text, line, glossary);
  // Under a key that nothing explains, a longer text is a message or a piece of a model's reply.
  const isField = (pair: Pair): boolean =>
    isNumber(pair) ||
    countWords(String(pair.value)) <= MAX_VALUE_WORDS ||
    glossary.kindOfKey(pair.keys.join(" ")) !== null;
  const stated = { ...found, pairs: found.pairs.filter(isField) };
  // A word such as `summary` that stands before one pair in each line is a heading, and makes no rows.
  if (stated.pairs.length === 1 && glossary.kindOfKey(stated.label) === "word" && !/\d/.test(stated.label))
    return glossary.kindOfTitle(stated.label) === "warmup" ? stated : { ...stated, label: "" };
  const [, key = "", value = ""] = (found.pairs.length === 0 && COLUMNS.exec(text)) || [];
  if (glossary.kindOfKey(key) !== "name" && glossary.kindOfTitle(value) !== "model") return stated;
  return { label: "", pairs: [{ keys: [key], value, line, column: text.length - value.length + 1 }] };
}

function contentOf(line: Line, [above, { text, indent }, below]: Window, glossary: Glossary): Content | null {
  const stated = statedIn(text, line.number, glossary);
  if (COMMENT.test(text) && (COMMENT.test(above.text) || COMMENT.test(below.text)))
    return { label: "", pairs: stated.pairs.filter(({ keys }) => glossary.isCondition(keys.join(" "))) };
  const marked = markedTitle(text, above.text, below.text);
  // A figure in a heading or a comment is a claim, and not a script's output.
  if (marked?.level) return { label: "", ...readTitle(marked, line.number, glossary) };
  const tallied = withTallies(text, stated, line.number);
  if (tallied) return tallied;
  const failure = failureIn(text, stated, line.number, glossary);
  if (failure) return { ...failure, isFailure: true };
  if (stated.pairs.some((pair) => isMeasured(pair, glossary))) return stated;
  const title = marked ?? plainTitle(text, stated, below.indent > indent || BOLD_LINE.test(line.text), glossary);
  if (title) return { label: "", ...readTitle(title, line.number, glossary) };
  return stated.pairs.length > 0 ? stated : null;
}

type Window = [above: BareLine, here: BareLine, below: BareLine];

/** Lines such as `Output:` and `Starting request 3` look like titles, but head nothing unless numbers follow. */
function withoutEmptyTitles(lines: LogLine[]): LogLine[] {
  let numbersFollow = false;
  let next: LogLine | undefined;
  const isKept = (line: LogLine): boolean => {
    const { title } = line;
    const isWeak = title?.style === PLAIN && line.pairs.length === 0 && (title.kind === null || title.kind === "trial");
    const isDirectlyAbove = next !== undefined && next.line - line.line <= 2;
    const headsTitle = isDirectlyAbove && next?.title !== undefined && next.indent > line.indent;
    if (isWeak && !headsTitle && !(numbersFollow && (title.kind || isDirectlyAbove))) return false;
    numbersFollow = !title && (numbersFollow || line.isFailure === true || line.pairs.some(isNumber));
    next = line;
    return true;
  };
  return lines.toReversed().filter(isKept).reverse();
}

const TWO_PART_TAG = /^(\w+)[-/]([a-z]\S*)$/i;

/** Tags such as `mtp-short`, `mtp-long`, `off-short` and `off-long` form a grid, and so are two fields each. */
function withTagsSplit(lines: LogLine[], glossary: Glossary): LogLine[] {
  const partsOf = (label: string): string[] =>
    glossary.isModel(label) ? [] : (TWO_PART_TAG.exec(label)?.slice(1) ?? []);
  const tags = unique(lines.flatMap(({ label, pairs }) => (label && pairs.length > 1 ? label : []))).map(partsOf);
  const [rows = 0, columns = 0] = [0, 1].map((index) => new Set(tags.map((parts) => parts[index])).size);
  if (Math.min(rows, columns) < 2 || tags.length < 0.8 * rows * columns || tags.some(({ length }) => length === 0))
    return lines;
  return lines.map((line) => {
    const [label, value] = partsOf(line.label);
    return label && value
      ? { ...line, label, pairs: [{ keys: ["test"], value, line: line.line }, ...line.pairs] }
      : line;
  });
}

/** The lines of a log that are titles or hold labelled values. Sentences, a model's replies and engines' messages are neither. */
export function logLines(lines: Line[], glossary: Glossary): LogLine[] {
  const bareAt = (index: number): BareLine => {
    const text = lines[index]?.text ?? "";
    return bareLine(text.length > MAX_LINE_LENGTH || FENCE.test(text) || isEngineLine(text) ? "" : text);
  };
  let window: Window = [bareAt(-1), bareAt(-1), bareAt(0)];
  let values = 0;
  const found = lines.flatMap((line, index) => {
    window = [window[1], window[2], bareAt(index + 1)];
    const [above, { text, indent }] = window;
    const content = HAS_WORDS.test(text) ? contentOf(line, window, glossary) : null;
    values += content?.pairs.length ?? 0;
    checkInferable(values);
    return content?.title || content?.pairs.length
      ? [{ line: line.number, indent, isApart: !HAS_WORDS.test(above.text), ...content }]
      : [];
  });
  return withTagsSplit(withoutEmptyTitles(found), glossary);
}
