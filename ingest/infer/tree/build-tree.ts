import { type Block, type Line, originOf, placeIn, type TableBlock } from "../../decode/block";
import { plainText } from "../names/amount";
import { numberHint } from "../names/hint";
import { looksLikeModel, readLabel } from "../names/label";
import { nameOf, wordsOf } from "../names/words";
import { KNOB_NAMES, TEXT_NAMES } from "../vocabulary/conditions";
import { QUANTITY_WORDS, STAT_WORDS, SUBJECT_WORDS, UNIT_WORDS, UNMEASURED_SECTION } from "../vocabulary/figures";
import { addJson } from "./from-json";
import { addTable } from "./from-table";
import { namesSpeed } from "./keys";
import { type Entry, Tree } from "./tree";

interface Section {
  level: number;
  title: string;
  entry: Entry;
}

const HEADING = /^(#{1,6}) +(\S.*)$/;
const BOLD_LINE = /^\*\*([^*]+)\*\*:?$/;
const STATEMENT = /^(?:[-*#] +)?([\p{L}][\p{L}\d _./-]{0,30}?) ?[:=] *(\S.*)$/u;
const LONGEST_LINE = 200;
const BANNER = /^[=*#─━═-]{2,} +(\S.*?) +[=*#─━═-]{2,}$/;
const MAX_TITLE_LENGTH = 80;
const BELOW_ALL_HEADINGS = 7;
/** The levels of a plain line above an aligned table, and of a line between its rows. */
const TABLE_TITLE = 8;
const ROW_TITLE = 9;

/** The words of a title that say which figure the table below it holds. */
function topicOf(title: string): string {
  // In "qwen3-8b-no-decode-split" the words are part of a name.
  const words = wordsOf(title.replace(readLabel(title).model ?? "", " "));
  const unmeasured = UNMEASURED_SECTION.exec(words.join(" ").replace(/\bnot \S+/, ""))?.[0].trim();
  const telling = words.filter(
    (word) =>
      /^(prefill|decode|decoding|tg|generation|e2e|ttft|tpot|itl|aggregate|perstream|embeddings?)$/.test(word) ||
      (QUANTITY_WORDS.has(word) && !SUBJECT_WORDS.has(word)) ||
      (STAT_WORDS.has(word) && word !== "max") ||
      (word.length > 1 && UNIT_WORDS.time.has(word)),
  );
  const isMixed = (meanings: (string | undefined)[]): boolean => new Set(meanings.filter(Boolean)).size > 1;
  if (
    isMixed(telling.map((word) => QUANTITY_WORDS.get(word))) ||
    isMixed(telling.map((word) => SUBJECT_WORDS.get(word)))
  )
    return "";
  return unmeasured ?? [...new Set(telling)].join(" ");
}

/** A path, or "Warm-up done", only happens to stand above a table. */
function couldBeTitle(text: string): boolean {
  return text.length <= MAX_TITLE_LENGTH && !/[/\\]\S*[/\\]/.test(text) && !readLabel(text).phase;
}

/** The headings of one text, as entries that the tables and statements below them belong to. */
class Outline {
  private readonly open: Section[];
  private headerLine = 0;

  constructor(
    private readonly tree: Tree,
    private readonly block: Block,
  ) {
    this.open = [{ level: 0, title: "", entry: tree.addEntry(null, placeIn(block, "line 1"), "part") }];
  }

  get current(): Section {
    return this.open.at(-1) as Section;
  }

  /** Not that of a line between rows, which would give the rows of one table different fields. */
  get title(): string {
    return this.open.findLast(({ level }) => level < ROW_TITLE)?.title ?? "";
  }

  read(lines: Line[]): void {
    let inCode = false;
    for (const { number, text: written } of lines) {
      const text = written.trim();
      if (text.startsWith("```")) inCode = !inCode;
      if (inCode || text.length > LONGEST_LINE) continue;
      const at = placeIn(this.block, `line ${number}`);
      const heading = HEADING.exec(text);
      const bold = BOLD_LINE.exec(text);
      const isStatement = this.readStatements(plainText(text), at, heading !== null);
      if (heading && !isStatement) this.begin(heading[1]?.length ?? 1, heading[2] ?? "", at);
      else if (bold && !isStatement) this.begin(BELOW_ALL_HEADINGS, bold[1] ?? "", at);
    }
  }

  /** A log has no headings. Its banners stand in for them, and so does the line above a table. */
  readLog(lines: Line[], headerLine: number): void {
    const [above, between] = [
      lines.filter(({ number }) => number < headerLine),
      lines.filter(({ number }) => number > headerLine),
    ];
    if (headerLine !== this.headerLine) while (this.current.level >= TABLE_TITLE) this.open.pop();
    this.headerLine = headerLine;
    const last = above.findLast(({ text }) => /\w/.test(text));
    for (const line of [...above, ...between]) {
      const [text, at] = [line.text.trim(), placeIn(this.block, `line ${line.number}`)];
      if (text.length > LONGEST_LINE) continue;
      const banner = BANNER.exec(text)?.[1];
      const isBetween = line.number > headerLine;
      if (banner) this.begin(isBetween ? ROW_TITLE : BELOW_ALL_HEADINGS, banner, at);
      else if (isBetween) {
        if (looksLikeModel(text)) this.begin(ROW_TITLE, text, at);
      } else if (HEADING.test(text) || BOLD_LINE.test(text)) this.read([line]);
      else if (!this.readStatements(plainText(text).replace(/ {2,}(?=\w+=)/g, " | "), at, false) && line === last) {
        if (couldBeTitle(text)) this.begin(TABLE_TITLE, text, at);
      }
    }
  }

  private begin(level: number, title: string, at: string): void {
    while (this.current.level >= level) this.open.pop();
    const entry = this.tree.addEntry(this.current.entry, at, "part");
    this.tree.addLeaf(entry, { pattern: `{heading ${level}}`, keys: [], key: "heading", at, kind: "heading" }, title);
    this.open.push({ level, title: plainText(title), entry });
  }

  /** `Model: Qwen3 8B | GPU: RTX 4090`. Only conditions are taken: a figure in prose is too easily someone else's. */
  private readStatements(text: string, at: string, isHeading: boolean): boolean {
    let found = false;
    for (const part of text.split(/ [|·] /)) {
      const [, key = "", value = ""] = STATEMENT.exec(part.trim()) ?? [];
      const name = nameOf(key);
      const isKnown =
        numberHint(key) ||
        KNOB_NAMES.test(name) ||
        TEXT_NAMES.some(([condition, spelling]) => !/status|error|notes/.test(condition) && spelling.test(name));
      if (!key || !isKnown || (isHeading && (this.block.kind !== "table" || readLabel(value).model))) continue;
      // A second model begins a second part, even where no heading says so.
      if (this.current.entry.leaves.some((leaf) => leaf.key === key)) this.begin(BELOW_ALL_HEADINGS, "", at);
      this.tree.addLeaf(this.current.entry, { pattern: `${key}:`, keys: [key], key, at }, value);
      found = true;
    }
    return found;
  }
}

/** Numbers the layouts of a file's tables where they would otherwise share a column's name. */
function suffixer(): (block: TableBlock) => string {
  const suffixes = new Map<string, string>();
  const seen = new Set<string>();
  return (block) => {
    const speeds = block.header.filter(namesSpeed);
    const layout = block.header.join("\n");
    const suffix =
      suffixes.get(layout) ?? (speeds.some((name) => seen.has(name)) ? ` (table ${suffixes.size + 1})` : "");
    suffixes.set(layout, suffix);
    for (const name of speeds) seen.add(name);
    return suffix;
  };
}

export function buildTree(blocks: Block[]): Tree {
  const tree = new Tree();
  const outlines = new Map<string | null, Outline>();
  const suffixOf = suffixer();
  for (const block of blocks) {
    if (block.kind === "text") continue;
    const outline = outlines.get(block.member) ?? new Outline(tree, block);
    outlines.set(block.member, outline);
    if (block.kind === "table" && block.alignedUnder) outline.readLog(block.before, block.alignedUnder);
    else outline.read(block.before);
    const { entry } = outline.current;
    if (block.kind === "json") {
      for (const found of block.values) addJson(tree, entry, found.value, originOf(block, found));
    } else {
      const topic = topicOf(outline.title);
      // "PP" by itself is a speed, which "prefill" need not be.
      const words = /\bpp\b/i.test(outline.title) ? topic.replace("prefill", "pp") : topic;
      addTable(tree, { block, parent: entry, topic: words, suffix: (topic && ` [${topic}]`) + suffixOf(block) });
    }
  }
  return tree;
}
