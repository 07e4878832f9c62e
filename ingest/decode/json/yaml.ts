import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments } from "yaml";
import { LimitError } from "@/ingest/read-error";
import { LIMITS } from "@/lib/api/limits";
import { formatCount } from "@/lib/text/format";
import { isJsonObject, type Json } from "@/lib/util/json";
import type { JsonValue } from "../block";
import { mentionsSpeed } from "../text/speed-names";

/** The parser takes a second and 100 MB for each. A longer text is read as a log. */
const MAX_CHARACTERS = 2 ** 21;
/** What aliases may repeat in all. A number, a list or a map counts as ten. */
const MAX_REPEATED_CHARACTERS = 10_000_000;
const TOO_DEEP = `The YAML is nested more than ${LIMITS.nesting} levels deep`;
const NESTED = /^(?: +|- )[\w"'][^\n:]{0,80}:(?: |$)/m;
/** A bare decimal, or a list of decimals or records. A log has units and words there, and a config round numbers. */
const FIGURE = /[\w"']: +(?:- |\[)?\d+\.\d+ *(?:[,}\]#]|$)|^ *- \d+\.\d+$|^- \w+: \S+\r?\n {2}\w+: /m;
/** A log's key, whose headings and units the reader of logs knows better. */
const KEY_IN_WORDS = /^[A-Z][a-z]+ /;
/** A whole text that was pasted as a block of Markdown. Its lines keep their numbers. */
const FENCED = /^```\w*(\n[^`]*\n)```\s*$/;

/** The library's own conversion, and its test for repeated keys, take quadratic time. */
class Converter {
  /** Whether the text has shown itself to be a log. */
  isLog = false;
  private readonly anchors = new Map<string, Json>();
  private repeated = 0;

  convert(node: unknown, depth: number): Json {
    if (isAlias(node)) return this.copy(this.anchored(node.source), depth);
    const value = this.contentOf(node, depth);
    if (isNode(node) && node.anchor) this.anchors.set(node.anchor, value);
    return value;
  }

  private anchored(name: string): Json {
    this.isLog ||= !this.anchors.has(name);
    return this.anchors.get(name) ?? null;
  }

  private contentOf(node: unknown, depth: number): Json {
    if (!isSeq(node) && !isMap(node)) return isScalar(node) ? (node.value as Json) : null;
    if (depth > LIMITS.nesting) throw new LimitError(TOO_DEEP);
    if (isSeq(node)) return node.items.map((item) => this.convert(item, depth + 1));
    const entries = node.items.map(
      ({ key, value }) => [String(this.convert(key, depth + 1)), this.convert(value, depth + 1)] as const,
    );
    const keys = new Set(entries.map(([key]) => key));
    this.isLog ||= keys.size < entries.length || entries.some(([key]) => KEY_IN_WORDS.test(key));
    // A map's own keys come before those merged in with `<<`, and an earlier source before a later one.
    const sources = entries.flatMap(([key, value]) => (key === "<<" ? value : [])).filter(isJsonObject);
    const merged = sources.reverse().flatMap((source) => Object.entries(source));
    return Object.fromEntries([...merged, ...entries.filter(([key]) => key !== "<<")]);
  }

  private copy(value: Json, depth: number): Json {
    this.repeated += typeof value === "string" ? value.length + 10 : 10;
    if (this.repeated > MAX_REPEATED_CHARACTERS)
      throw new LimitError(`The YAML's aliases repeat more than ${formatCount(MAX_REPEATED_CHARACTERS)} characters`);
    if (typeof value !== "object" || value === null) return value;
    if (depth > LIMITS.nesting) throw new LimitError(TOO_DEEP);
    if (Array.isArray(value)) return value.map((item) => this.copy(item, depth + 1));
    return Object.fromEntries(Object.entries(value).map((entry) => entry.map((part) => this.copy(part, depth + 1))));
  }
}

/** A YAML text's documents as JSON. Null for any other text, and for a log that only happens to be valid YAML. */
export function parseYaml(text: string): JsonValue[] | null {
  if (text.length > MAX_CHARACTERS || !NESTED.test(text) || !FIGURE.test(text) || !mentionsSpeed(text)) return null;
  const lineCounter = new LineCounter();
  // Without the tags of YAML 1.1, every scalar is one that JSON has.
  const options = { schema: "core", resolveKnownTags: false, uniqueKeys: false, prettyErrors: false, lineCounter };
  const documents = parseAllDocuments(text.replace(/\r\n?/g, "\n").replace(FENCED, "$1"), options);
  const errors = documents.flatMap((document) => document.errors);
  if (errors[0]?.code === "RESOURCE_EXHAUSTION") throw new LimitError(TOO_DEEP);
  if (errors.length > 0) return null;
  const converter = new Converter();
  const values = documents.flatMap(({ contents, range }) => {
    const value = converter.convert(contents, 1);
    const line = documents.length > 1 ? lineCounter.linePos(range[0]).line : null;
    return value && typeof value === "object" ? { value, line } : [];
  });
  return values.length > 0 && !converter.isLog ? values : null;
}
