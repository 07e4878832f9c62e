import { PARTICLES, WHOLE_WORDS, WORD_PARTS } from "./translations";

function bySpelling(languages: Record<string, string>[]): Map<string, string> {
  const entries = languages.flatMap((language) => Object.entries(language));
  return new Map(entries.flatMap(([english, text]) => text.split(/,\s+/).map((spelling) => [spelling, english])));
}

function anyOf(spellings: Map<string, string>): string {
  const longestFirst = [...spellings.keys()].sort((a, b) => b.length - a.length);
  return longestFirst.map((spelling) => spelling.replace("(", "\\(").replace("*", "\\*")).join("|");
}

const [PARTS, WORDS] = [bySpelling(WORD_PARTS), bySpelling(WHOLE_WORDS)];
const STEMS = new Map(
  [...WORDS].flatMap(([word, english]) => (word.endsWith("*") ? [[word.slice(0, -1), english]] : [])),
);
const FOREIGN = new RegExp(
  String.raw`(?<!\p{L})(?:(${anyOf(WORDS)})(?:(?<=\()|(?!\p{L}))|(${anyOf(STEMS)})\p{L}*)|(${anyOf(PARTS)})`,
  "gu",
);

/** Text with the words that the translations know in English, and full-width signs as plain ones. English is left as it is. */
export function inEnglish(written: string): string {
  const text = written.replace(/[\uff01-\uff5e\u3000]/g, (sign) => sign.normalize("NFKC"));
  const folded = text
    .toLowerCase()
    .replace(/[à-ÿ]/g, (letter) => letter.normalize("NFD").charAt(0))
    .replaceAll("’", "'")
    .replaceAll("_", " ");
  const english = folded.replace(
    FOREIGN,
    (_, word, stem, part) => ` ${WORDS.get(word) ?? STEMS.get(stem) ?? PARTS.get(part)} `,
  );
  return english === folded ? text : english.replace(PARTICLES, " ").replace(/ +/g, " ").trim();
}
