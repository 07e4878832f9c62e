export type DecimalMark = "." | ",";

/** Longer text is not a number that anyone wrote, and skipping it keeps the patterns below cheap. */
const LONGEST = 64;
const PLAIN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const STARTS_LIKE_NUMBER = /^\s*[+\-−]?[.,]?\d/;
/** As East Asian keyboards type them. */
const FULL_WIDTH = /^[－＋]?[０-９][０-９．，]*$/;
const SPACED_GROUPS = /^[+-]?[1-9]\d{0,2}(?:[ \u00a0\u202f\u2009'’]\d{3})+(?:[.,]\d+)?$/;
const COMMA_GROUPS = /^[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/;
const DOT_GROUPS = /^[+-]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?$/;
const EITHER_WAY = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

function withoutGroups(text: string, decimal: DecimalMark): string {
  if (SPACED_GROUPS.test(text)) return text.replace(/[^\d.,+-]/g, "");
  if (decimal === ".") return COMMA_GROUPS.test(text) ? text.replaceAll(",", "") : text;
  return DOT_GROUPS.test(text) ? text.replaceAll(".", "") : text;
}

/** A number's digits with a decimal point and no separators, or null for any other text. */
export function plainNumber(text: string, decimal: DecimalMark): string | null {
  if (text.length > LONGEST) return null;
  if (decimal === "." && PLAIN.test(text)) return text;
  if (!STARTS_LIKE_NUMBER.test(text))
    return FULL_WIDTH.test(text) ? plainNumber(text.normalize("NFKC"), decimal) : null;
  const ungrouped = withoutGroups(text.trim().replace("−", "-"), decimal);
  const plain = decimal === "," ? ungrouped.replace(",", ".") : ungrouped;
  return PLAIN.test(plain) ? plain : null;
}

/** A number as people write it, or null for any other text. Separators count only between groups of three digits. */
export function parseNumber(text: string, decimal: DecimalMark = "."): number | null {
  const plain = plainNumber(text, decimal);
  return plain === null ? null : Number(plain);
}

/** Whether text is a number under either decimal mark. */
export function looksNumeric(text: string): boolean {
  return parseNumber(text, ".") !== null || parseNumber(text, ",") !== null;
}

/** The decimal mark that a number proves. `1,234` and `1.234` prove none, and give their mark with a `?`. */
export function markShownBy(text: string): DecimalMark | ".?" | ",?" | null {
  if (text.length > LONGEST || !STARTS_LIKE_NUMBER.test(text)) return null;
  const hasComma = text.includes(",");
  if (!hasComma && !text.includes(".")) return null;
  if (EITHER_WAY.test(text)) return hasComma ? ",?" : ".?";
  if (parseNumber(text, ".") !== null) return ".";
  return parseNumber(text, ",") === null ? null : ",";
}

/** Whether a cell's text stands for "no value". */
export function isBlank(text: string): boolean {
  return /^(?:|-+|–|—|n\/?a|#n\/a|nan|null|none)$/i.test(text.trim());
}
