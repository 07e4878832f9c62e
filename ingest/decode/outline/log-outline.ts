import { groupBy } from "@/lib/util/collections";
import type { JsonBlock, Line, Outline, Pair, Section, TableBlock } from "../block";
import { markShownBy } from "../tables/numbers";
import type { Glossary, TitleKind } from "./glossary";
import { isMeasured } from "./line-pairs";
import { type LogLine, logLines } from "./log-lines";
import { BELOW_ALL_HEADINGS } from "./report-outline";
import { fieldOf, pairsBelow } from "./section";
import { PLAIN, type Title } from "./titles";

/** A section that later lines may still add to. */
interface Open {
  section: Section;
  title?: Title;
  /** Set for a row, which only lines that are set in further carry on. */
  rowIndent?: number;
  /** The line on which each of its fields stands. */
  fields: Map<string, number>;
  /** The like section before it. */
  previous?: Open;
  lastChild?: Open;
  /** Whether figures stand in it or its rows, and whether any stand further below. */
  hasFigures: boolean;
  holdsFigures: boolean;
  splits: number;
}

/** A title such as `Latency (ms):` that only says what the lines below it are figures of. */
interface Topic {
  words: string;
  /** Set where the topic ends with the lines that are set in under it, or with its paragraph. */
  indent?: number;
  memberIndent?: number;
}

/** These bound how deep sections nest, whatever the text. */
const MAX_OPEN = 12;
const MAX_SPLITS = 6;
/** Titles of one style nest in this order. */
const RANKS: Record<TitleKind, number> = { model: 0, setup: 0, load: 1, workload: 1, warmup: 2, summary: 2, trial: 3 };

function rankOf({ kind }: Title): number {
  return kind ? RANKS[kind] : RANKS.summary;
}

function opened(section: Section): Open {
  return { section, fields: new Map(), hasFigures: false, holdsFigures: false, splits: 0 };
}

function lineOf(child: Section["children"][number]): number {
  if (child.kind === "json") return child.values[0]?.line ?? 1;
  return child.kind === "table" ? (child.rows[0]?.line ?? 1) : child.line;
}

/** Takes out the end of a list, from a line on. */
function cutFrom<Item>(items: Item[], line: number, lineOfItem: (item: Item) => number): Item[] {
  return items.splice(items.findLastIndex((item) => lineOfItem(item) < line) + 1);
}

class Log {
  readonly root = opened({ kind: "part", line: 1, pairs: [], children: [] });
  private readonly open = [this.root];
  private topic: Topic | null = null;
  /** The conditions that the lines of figures have had in common since the last gap, title or summary. */
  private shared: Pair[] | null = null;
  private isAfterSummary = false;

  constructor(
    private readonly glossary: Glossary,
    private readonly hasOneSummary: boolean,
    /** Whether another line of the log has the same fields. */
    private readonly recurs: (line: LogLine) => boolean,
  ) {}

  private get top(): Open {
    return this.open.at(-1) ?? this.root;
  }

  addBlock(block: JsonBlock | TableBlock): void {
    this.closeWhile(({ rowIndent }) => rowIndent !== undefined);
    this.top.section.children.push(block);
  }

  add(line: LogLine): void {
    const continuesRow = line.label !== "" && line.label === this.top.section.label && !this.repeatIn(this.top, line);
    if (!continuesRow)
      this.closeWhile(({ rowIndent, section }) => line.indent <= (section.label ? (rowIndent ?? -1) : -1));
    if (line.title) this.shared = null;
    if (line.title) this.addTitle(line, line.title);
    else this.addFields({ ...line, pairs: this.underTopic(line) }, continuesRow);
  }

  private addTitle(line: LogLine, title: Title): void {
    const isNewPart = title.style !== PLAIN && title.kind !== "trial";
    // A word in a remark such as `(decode kernel patched)`, or in a tag such as `tg128_fast`, is no topic.
    const words = this.glossary.topicOf(
      title.text.replace(/\([^()]*\)|(?<!\w)[a-z\d]+_\w+/gi, (remark) =>
        this.glossary.isGeneric(remark) ? remark : "",
      ),
    );
    const isTopicOnly =
      title.kind === null &&
      line.pairs.length === 0 &&
      this.glossary.isGeneric(title.text) &&
      (words !== "" || title.style === PLAIN);
    // A plain line such as `Details:` does not end the topic of the heading above it.
    if (words || title.style !== PLAIN || title.kind || this.topic?.indent !== undefined)
      this.topic = words ? { words, indent: title.style === PLAIN ? line.indent : undefined } : null;
    this.closeWhile(({ rowIndent }) => rowIndent !== undefined);
    this.closeWhile(
      (open) => open.title?.kind === "warmup" && (isNewPart || [PLAIN, title.style].includes(open.title.style)),
    );
    const { level } = title;
    if (level) this.closeFrom(this.open.findIndex((open) => (open.title?.level ?? 0) >= level));
    if (isTopicOnly) return;
    if (!level) this.closeBefore(title);
    if (title.kind === "summary" && this.hasOneSummary && !level)
      this.closeFrom(this.open.findIndex(({ previous }) => previous?.holdsFigures));
    const heading = title.text ? { level: level ?? BELOW_ALL_HEADINGS, title: title.text } : undefined;
    this.begin({ kind: "part", line: line.line, heading }).title = title;
    this.store(line);
  }

  /** Closes what a title takes the place of: the last of its own kind, or what it cannot be a part of. */
  private closeBefore(title: Title): void {
    const isAlike = (open: Open): boolean => open.title?.style === title.style && open.title.kind === title.kind;
    const alike = this.open.findLastIndex(isAlike);
    // A title without figures under it heads those that follow, unless it is one of a series.
    const isSeries = title.kind !== null || this.open[alike]?.holdsFigures || alike === this.open.length - 1;
    if (alike > 0 && isSeries) this.closeFrom(alike);
    else if (title.kind !== null || title.style !== PLAIN) {
      this.closeWhile(({ title: last, hasFigures, holdsFigures }) => {
        if (!last) return hasFigures;
        if (last.level || (last.style !== title.style && last.style !== PLAIN)) return false;
        return (
          holdsFigures && (rankOf(last) >= rankOf(title) || (hasFigures && rankOf(last) > 0 && title.kind !== "trial"))
        );
      });
    }
  }

  private underTopic({ pairs, indent, isApart }: LogLine): Pair[] {
    const { topic } = this;
    if (topic?.indent !== undefined && topic.memberIndent !== undefined) {
      if (topic.memberIndent > topic.indent ? indent <= topic.indent : isApart) this.topic = null;
    }
    if (!topic || !this.topic) return pairs;
    topic.memberIndent ??= indent;
    const isOpen = ({ keys, unit }: Pair): boolean => unit !== undefined || !this.glossary.isCondition(keys.join(" "));
    const isPhase = this.glossary.kindOfKey(topic.words) === "phase";
    return pairs.map((pair) => {
      if (isPhase && pair.keys.join() === "tokens") return { ...pair, keys: [`${topic.words} tokens`] };
      return isOpen(pair) ? { ...pair, keys: [topic.words, ...pair.keys] } : pair;
    });
  }

  private addFields(line: LogLine, continuesRow: boolean): void {
    const figures = line.pairs.filter((pair) => isMeasured(pair, this.glossary));
    const hasNumbers = figures.length > 0 || line.pairs.some(({ value }) => /^\d+\.\d/.test(String(value)));
    const isLabelled = line.label !== "" && hasNumbers;
    const conditions = line.pairs.filter(
      (pair) => !figures.includes(pair) && this.glossary.isCondition(pair.keys.at(-1) ?? ""),
    );
    const statesConditions = figures.length > 0 && conditions.length > 0;
    const isSummary = figures.length > 0 && !statesConditions && this.sumsUp(line);
    if (isSummary) this.beginSummary(line);
    else if (isLabelled || line.isFailure) {
      // "Warming up…" says nothing of the runs that follow it.
      this.closeWhile(({ title }) => title?.kind === "warmup" && title.style === PLAIN && line.label !== "");
      if (!continuesRow) this.beginRow(line);
    } else if (statesConditions && this.top.section.label === undefined && !this.carriesOn(line)) this.beginRow(line);
    else {
      this.closeWhile(({ rowIndent = -1 }) => line.isApart && line.indent <= rowIndent);
      this.findRecord(line, figures.length > 0);
    }
    this.store(line);
    if (figures.length === 0) return;
    const isStated = (pair: Pair): boolean =>
      conditions.some((own) => fieldOf(own) === fieldOf(pair) && own.value === pair.value);
    if (!isSummary)
      this.shared = line.isApart || this.isAfterSummary || !this.shared ? conditions : this.shared.filter(isStated);
    this.isAfterSummary = isSummary;
    for (const open of this.open) open.holdsFigures = true;
    for (const open of this.open.slice(this.top.rowIndent === undefined ? -1 : -2)) open.hasFigures = true;
  }

  /** Whether a line adds to the lines above it, as `Decode: 128 tokens, 61 tok/s` does to `Prompt: 512 tokens, …`. */
  private carriesOn(line: LogLine): boolean {
    const hasGroup =
      !this.topic &&
      this.glossary.kindOfKey(line.pairs[0]?.keys[0]?.split(" ")[0] ?? "") === "phase" &&
      line.pairs.some(({ keys }) => keys.length > 1);
    return (
      !this.repeatIn(this.top, line) && (hasGroup || (this.top.fields.size > 0 && this.top.hasFigures && !line.isApart))
    );
  }

  /** Whether a line such as `median 61 tok/s` follows the rows that it sums up. */
  private sumsUp(line: LogLine): boolean {
    const { rowIndent, previous } = this.top;
    if (rowIndent === undefined || previous?.rowIndent === undefined || !this.shared?.length) return false;
    // After a gap, a line that comes only once is about the whole log, and one that came before any rows heads the next.
    if (line.isApart && (!this.recurs(line) || this.open.slice(0, -1).some((open) => this.repeatIn(open, line))))
      return false;
    const { glossary } = this;
    const words = (line.label || (line.pairs[0]?.keys.join(" ") ?? "")).split(/[ _]/);
    return (
      words.some((word) => glossary.kindOfKey(word) === "statistic") ||
      (line.label ? glossary.kindOfTitle(line.label) === "summary" : !this.repeatIn(previous, line))
    );
  }

  /** A summary has the conditions that the rows above it agree on. */
  private beginSummary(line: LogLine): void {
    this.beginRow({ ...line, indent: 0 });
    this.top.section.pairs.push(...(this.shared ?? []));
  }

  private beginRow({ line, label, indent }: LogLine): void {
    this.closeWhile(({ rowIndent }) => rowIndent !== undefined && indent <= rowIndent);
    this.begin({ kind: "item", line, label: label || undefined }).rowIndent = indent;
  }

  /** Makes the top section the one that a line's fields belong to. A field that comes again begins the next record. */
  private findRecord(line: LogLine, hasFigures: boolean): void {
    const isNew = ({ fields }: Open): boolean => !line.pairs.some((pair) => fields.has(fieldOf(pair)));
    // What the blocks before this one lacked, and stands apart from it, is about them all.
    this.closeWhile((open) => {
      const isAfter = !open.title && open.hasFigures && (line.isApart || open.rowIndent !== undefined);
      return isAfter && open.previous?.hasFigures === true && isNew(open.previous) && isNew(open);
    });
    // A header line that comes again ends the sections below the last one.
    const reach = hasFigures || (this.top.title && !this.top.holdsFigures) ? 1 : this.open.length;
    const holder = this.open.slice(-reach).findLast((open) => this.repeatIn(open, line));
    const first = holder && this.repeatIn(holder, line);
    if (!holder || !first) return;
    this.closeFrom(this.open.indexOf(holder) + 1);
    if (holder.section.kind === "item" && (first === holder.section.line || holder.rowIndent !== undefined))
      this.open.pop();
    else this.split(holder, first);
    this.begin({ kind: "item", line: line.line });
  }

  /** The line on which a section already has one of a line's fields. */
  private repeatIn({ fields }: Open, { pairs }: LogLine): number | undefined {
    return pairs.map((pair) => fields.get(fieldOf(pair))).find(Boolean);
  }

  /** What a section has gathered from a line on turns out to be the first of several records. The lines above describe them all. */
  private split(holder: Open, line: number): void {
    holder.splits += 1;
    if (holder.splits > MAX_SPLITS) return;
    const pairs = cutFrom(holder.section.pairs, line, (pair) => pair.line);
    const children = cutFrom(holder.section.children, line, lineOf);
    const first = opened({ kind: "item", line, pairs, children });
    for (const field of pairs.map(fieldOf)) if (holder.fields.delete(field)) first.fields.set(field, line);
    [first.hasFigures, first.holdsFigures] = [holder.hasFigures, holder.holdsFigures];
    holder.section.children.push(first.section);
    holder.lastChild = first;
  }

  private begin(start: Omit<Section, "pairs" | "children">): Open {
    this.closeFrom(MAX_OPEN);
    const [parent, open] = [this.top, opened({ ...start, pairs: [], children: [] })];
    open.previous = parent.lastChild && { ...parent.lastChild, previous: undefined };
    parent.lastChild = open;
    parent.section.children.push(open.section);
    this.open.push(open);
    return open;
  }

  /** Of two values under one name in a line, as in `50 → 61 tok/s`, neither can be told to be the result. */
  private store({ pairs, line }: LogLine): void {
    const fields = pairs.map(fieldOf);
    pairs.forEach((pair, index) => {
      const field = fields[index] ?? "";
      if (fields.indexOf(field) !== fields.lastIndexOf(field)) return;
      this.top.section.pairs.push(pair);
      this.top.fields.set(field, line);
    });
  }

  private closeFrom(index: number): void {
    if (index > 0) this.open.splice(index);
  }

  private closeWhile(isOver: (open: Open) => boolean): void {
    while (this.open.length > 1 && isOver(this.top)) this.open.pop();
  }
}

/** The records in a text that gives its figures as labelled values. `blocks` are its tables and JSON, which hold none. */
export function logOutline(lines: Line[], blocks: (JsonBlock | TableBlock)[], glossary: Glossary): Outline {
  const found = logLines(lines, glossary);
  const fieldsOf = ({ pairs }: LogLine): string => pairs.map(fieldOf).join();
  const alike = groupBy(found, fieldsOf);
  const hasOneSummary = found.filter(({ title }) => title?.kind === "summary").length === 1;
  const log = new Log(glossary, hasOneSummary, (line) => alike.get(fieldsOf(line))?.length !== 1);
  const waiting = blocks.toReversed();
  const addBlocksBefore = (line: number): void => {
    for (let next = waiting.at(-1); next && lineOf(next) < line; next = waiting.at(-1))
      log.addBlock(waiting.pop() ?? next);
  };
  for (const line of found) {
    addBlocksBefore(line.line);
    log.add(line);
  }
  addBlocksBefore(Infinity);
  const root = log.root.section;
  const marks = new Set(Array.from(pairsBelow(root), ({ value }) => markShownBy(String(value).split(" ")[0] ?? "")));
  return { root, decimal: marks.has(",") && !marks.has(".") ? "," : "." };
}
