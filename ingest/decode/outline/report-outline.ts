import { groupBy } from "@/lib/util/collections";
import type { JsonBlock, Line, Outline, Section, TableBlock } from "../block";
import type { Glossary } from "./glossary";
import { markedTitle } from "./titles";
import { countWords, SENTENCE_WORD, STATED_SPEED } from "./words";

const HEADING = /^(#{1,6}) +(\S.*)$/;
const BOLD_LINE = /^\*\*([^*]+)\*\*:?$/;
const BOLD_OR_PROMPT = /^\s*(?:\*\*[^*\s]|>>)/;
const STATEMENT = /^(?:[-*#>] +)?([\p{L}][\p{L}\d _./-]{0,30}?) ?[:=：] *(\S.*)$/u;
/** In a fence, `Model: x` is printed output, where `model: x` or `MODEL=x` is an example of a config. */
const PRINTED = /^[A-Z][A-Za-z ]+: /;
const ASSIGNMENTS = /^\w+=\S+(?: +\w+=\S+)+$/;
/** Only a whole setup is named in four plain words. A knob is set to less. */
const REMARK = /^(?!config|setup|variant)[^(]*: [^(]*?(?:\b\p{L}+,? ){3}\p{L}/iu;
const LEAD_IN = /^(?:[-*] +)?(\p{L}.*?) ?[:：]$/u;
const FOLDED = /<summary>(?:<\w+>)*([^<]+)/;
const PATH = /[/\\]\S*[/\\]/;
const MAX_LINE_LENGTH = 200;
const MAX_NAME_WORDS = 8;
const MAX_TITLE_LENGTH = 80;
export const BELOW_ALL_HEADINGS = 7;
/** The levels of a plain line above an aligned table, and of a line between its rows. */
const TABLE_TITLE = 8;
export const ROW_TITLE = 9;
/** The levels of a text's first line, of a banner and of a line that leads up to it, above any other kind of table. */
const [FIRST_LINE, BANNER_LINE, LEAD_IN_LINE] = [10, 11, 12];

/** A banner's words without its paths, whose folders are often named like models. */
function bannerIn(text: string): string | undefined {
  const title = BOLD_OR_PROMPT.test(text) ? null : markedTitle(text, "", "");
  const words = title && !title.level ? title.text.split(" ").filter((word) => !PATH.test(word)) : [];
  return words.some((word) => /[\p{L}\d]/u.test(word)) ? words.join(" ").trim() : undefined;
}

/** A log may list its tests one by one and then sum them up. The last test's banner and conditions are not the table's. */
function withoutEarlierTests(lines: Line[], glossary: Glossary): Line[] {
  const speeds = lines.filter(({ text }) => text.length <= MAX_LINE_LENGTH && STATED_SPEED.test(text));
  const [first = 0, last = 0] = [speeds[0]?.number, speeds.at(-1)?.number];
  const end = lines.find(({ number, text }) => number > last && !/\w/.test(text))?.number ?? last;
  const kindOf = ({ number, text }: Line): string | undefined =>
    number > end || text.length > MAX_LINE_LENGTH
      ? undefined
      : bannerIn(text)
        ? "banner"
        : STATEMENT.exec(text.trim())?.[1];
  const series = [...groupBy(speeds.length > 1 ? lines : [], kindOf)].filter(
    ([kind, own]) => kind && own.some(({ number, text }) => number > first && text !== own[0]?.text),
  );
  const dropped = new Set([...series.flatMap(([, own]) => own), ...speeds.filter(({ text }) => text.includes("="))]);
  const isWarmup = (line: Line): boolean =>
    line.number < last && kindOf(line) === "banner" && glossary.kindOfTitle(line.text) === "warmup";
  return lines.filter((line) => !dropped.has(line) && !isWarmup(line));
}

/** Banners nest between headings and a table's title, and `--- decode ---` is a part of `=== tuned ===`. */
function depthOfBanner(text: string): number {
  return BELOW_ALL_HEADINGS + (/^[-─]/.test(text) ? 2 / 3 : 1 / 3);
}

class Report {
  readonly root: Section = { kind: "part", line: 1, pairs: [], children: [] };
  private readonly open = [{ section: this.root, depth: 0 }];
  private headerLine = 0;
  /** A fence may open above one block and close below it. */
  private inCode = false;

  constructor(
    private readonly glossary: Glossary,
    private readonly beginsWithTable: boolean,
  ) {}

  add(block: JsonBlock | TableBlock): void {
    const isWritten = block.before.some(({ text }) => text.startsWith("## "));
    const lines = isWritten ? block.before : withoutEarlierTests(block.before, this.glossary);
    if (block.kind === "table" && block.alignedUnder) this.readLog(lines, block.alignedUnder);
    else {
      this.read(lines);
      this.readLeadIn(lines);
    }
    this.current.children.push(block);
    this.close(LEAD_IN_LINE);
  }

  /** A few words that name a setup, a load or a phase, such as `Warm-up:`, are the title of the one block below them. */
  private readLeadIn(lines: Line[]): void {
    const at = lines.findLastIndex(({ text }) => text.trim() !== "" && !text.startsWith("```"));
    const [last, isWrapped] = [lines[at], /^[^#].*\S/.test(lines[at - 1]?.text ?? "")];
    if (!last || (this.current.heading && this.current.line === last.number)) return;
    const sentence = `${isWrapped ? lines[at - 1]?.text : ""} ${last.text}`.slice(-2 * MAX_LINE_LENGTH).trim();
    const disclaimer = /:\W*$/.test(sentence) && this.glossary.disclaimerIn(sentence);
    if (disclaimer) this.begin(LEAD_IN_LINE, disclaimer, last.number);
    if (disclaimer || isWrapped || last.text.length > MAX_TITLE_LENGTH) return;
    const title = LEAD_IN.exec(this.glossary.plain(last.text))?.[1];
    if (title && countWords(title) <= MAX_NAME_WORDS && !SENTENCE_WORD.test(title) && this.glossary.kindOfTitle(title))
      this.begin(LEAD_IN_LINE, title, last.number);
  }

  private get current(): Section {
    return this.open.at(-1)?.section ?? this.root;
  }

  private read(lines: Line[]): void {
    for (const { number, text: written } of lines) {
      // A statement may go on into a paragraph.
      const isLong = written.length > MAX_LINE_LENGTH && !written.startsWith("#");
      const start = isLong ? this.glossary.plain(written.slice(0, 4 * MAX_LINE_LENGTH)).replace(/\. .*/, "") : written;
      const text = start.replace(/^│(.*)│$/, "$1").trim();
      if (text.startsWith("```")) this.inCode = !this.inCode;
      if ((this.inCode && !PRINTED.test(text)) || !text || text.length > MAX_LINE_LENGTH) continue;
      const [heading, bold, banner] = [
        HEADING.exec(text),
        BOLD_LINE.exec(text),
        bannerIn(text) ?? FOLDED.exec(text)?.[1],
      ];
      if (this.readStatements(this.glossary.plain(text), number, heading !== null)) continue;
      if (heading) this.begin(heading[1]?.length ?? 1, heading[2] ?? "", number);
      else if (bold) this.begin(BELOW_ALL_HEADINGS, bold[1] ?? "", number);
      else if (banner) this.begin(BANNER_LINE, banner, number, depthOfBanner(text));
      else if (number === 1 && text.length <= MAX_TITLE_LENGTH && this.glossary.kindOfTitle(text) === "model")
        this.begin(FIRST_LINE, text, number, BELOW_ALL_HEADINGS);
    }
  }

  /** A log has no headings. Its banners stand in for them, and so does the line above a table. */
  private readLog(lines: Line[], headerLine: number): void {
    const { glossary } = this;
    const above = lines.filter(({ number }) => number < headerLine);
    if (headerLine !== this.headerLine) this.close(TABLE_TITLE);
    this.headerLine = headerLine;
    const last = above.findLast(({ text }) => /\w/.test(text));
    for (const line of [...above, ...lines.filter(({ number }) => number > headerLine)]) {
      const [text, { number }] = [line.text.trim(), line];
      if (text.startsWith("```")) this.inCode = !this.inCode;
      if (!text || text.length > MAX_LINE_LENGTH) continue;
      const banner = bannerIn(text);
      const isBetween = number > headerLine;
      if (banner && isBetween) this.begin(ROW_TITLE, banner, number);
      else if (banner) this.begin(BELOW_ALL_HEADINGS, banner, number, depthOfBanner(text));
      else if (isBetween) {
        if (glossary.isModel(text)) this.begin(ROW_TITLE, text, number);
      } else if (HEADING.test(text) || BOLD_LINE.test(text)) this.read([line]);
      else if (!this.readStatements(glossary.plain(text).replace(/ {2,}(?=\w+=)/g, " | "), number, false)) {
        // A path, or "Warm-up done", only happens to stand above a table.
        const isTitle = text.length <= MAX_TITLE_LENGTH && !PATH.test(text) && glossary.kindOfTitle(text) !== "warmup";
        if (line === last && isTitle) this.begin(TABLE_TITLE, text, number);
      }
    }
  }

  private close(depth: number): void {
    while ((this.open.at(-1)?.depth ?? 0) >= depth) this.open.pop();
  }

  private begin(level: number, title: string, line: number, depth = level): void {
    this.close(depth);
    const section: Section = { kind: "part", line, heading: { level, title }, pairs: [], children: [] };
    this.current.children.push(section);
    this.open.push({ section, depth });
  }

  /** `Model: Qwen3 8B | GPU: RTX 4090`. */
  private readStatements(text: string, line: number, isHeading: boolean): boolean {
    let found = false;
    for (const part of text.split(ASSIGNMENTS.test(text) ? /,? +/ : / [|·] | ?｜ ?/)) {
      const [, key = "", value = ""] = STATEMENT.exec(part.trim()) ?? [];
      // A wrapped sentence may happen to put "checkpoint:" at the start of a line.
      const isProse = /^[a-z]+$/.test(key) && /^[^\w/~.[]/.test(value) && countWords(value) > MAX_NAME_WORDS;
      const isRemark =
        this.glossary.kindOfKey(key) === "setting" &&
        (SENTENCE_WORD.test(value) || STATED_SPEED.test(value) || REMARK.test(`${key}: ${value}`));
      if (!key || isProse || isRemark || !this.glossary.isCondition(key)) continue;
      if (isHeading && (!this.beginsWithTable || this.glossary.kindOfTitle(value) === "model")) continue;
      // A second model begins a second part, even where no heading says so.
      if (this.current.pairs.some(({ keys }) => keys[0] === key)) this.begin(BELOW_ALL_HEADINGS, "", line);
      this.current.pairs.push({ keys: [key], value, line });
      found = true;
    }
    return found;
  }
}

/**
 * The headings and conditions around the tables and JSON that hold a text's results. Figures in that text are left out:
 * they mostly repeat those results, or are someone else's.
 */
export function reportOutline(blocks: (JsonBlock | TableBlock)[], glossary: Glossary): Outline {
  const report = new Report(glossary, blocks[0]?.kind === "table");
  for (const block of blocks) report.add(block);
  return { root: report.root, decimal: "." };
}
