/** A number as people write it, or null for any other text. */
export function parseNumber(text: string, decimal: "." | "," = "."): number | null {
  const plain = decimal === "," ? text.replaceAll(".", "").replace(",", ".") : text.replace(/,(?=\d{3}\b)/g, "");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain.trim()) ? Number(plain) : null;
}

/** Whether a cell's text stands for "no value". */
export function isBlank(text: string): boolean {
  return /^(|-+|–|—|n\/?a|#n\/a|nan|null|none)$/i.test(text.trim());
}
