import { type Document, isScalar, LineCounter, parseAllDocuments, visit } from "yaml";
import type { JsonValue } from "../block";
import { mentionsSpeed } from "../text/speed-names";
import { parseWhole } from "./json-value";

/** The parser takes a second and 100 MB for each. A longer text is read as a log. */
const MAX_CHARACTERS = 2 ** 21;
const NESTED = /^(?: +|- )[\w"'][^\n:]{0,80}:(?: |$)/m;
/** A key with a bare decimal or a list of them. A log has units and words there, and a config round numbers. */
const FIGURE = /[\w"']: +(?:- |\[)?\d+\.\d+ *(?:[,}\]#]|$)|^ *- \d+\.\d+$/m;

/** The parser's own test for this takes quadratic time. */
function repeatsKey(document: Document): boolean {
  let repeats = false;
  visit(document, {
    Map(_, { items }) {
      repeats ||= new Set(items.map(({ key }) => (isScalar(key) ? String(key.value) : key))).size < items.length;
    },
  });
  return repeats;
}

/** A YAML text's documents as JSON. Null for any other text, and for a log that only happens to be valid YAML. */
export function parseYaml(text: string): JsonValue[] | null {
  if (text.length > MAX_CHARACTERS || !NESTED.test(text) || !FIGURE.test(text) || !mentionsSpeed(text)) return null;
  const lineCounter = new LineCounter();
  try {
    const documents = parseAllDocuments(text, { lineCounter, uniqueKeys: false, merge: true, logLevel: "silent" });
    if (documents.some((document) => document.errors.length > 0 || repeatsKey(document))) return null;
    const written = documents.map((document) => JSON.stringify(document.toJS()));
    // A key in words is a log's, whose headings and units the reader of logs knows better.
    if (written.some((json) => /"[A-Z][a-z]+ [^"]{0,80}":/.test(json))) return null;
    const values = documents.flatMap(({ range }, index) => {
      const value = parseWhole(written[index] ?? "");
      return value ? { value, line: documents.length > 1 ? lineCounter.linePos(range[0]).line : null } : [];
    });
    return values.length > 0 ? values : null;
  } catch {
    // Aliases that refer to themselves or multiply, or nesting too deep for the stack.
    return null;
  }
}
