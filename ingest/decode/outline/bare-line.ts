/** A line's message. What decorated it is blanked, so that every character keeps its column. */
export interface BareLine {
  text: string;
  /** How far it is set in, after any prefix of the log. A bullet counts as two spaces. */
  indent: number;
}

const TIME = String.raw`\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d| [AP]M)?`;
const STAMP = String.raw`(?:(?:\d{4}[-/])?\d\d[-/]\d\d[T ])?${TIME}`;
const LEVEL = "(?:INFO|DEBUG|NOTICE|WARN|WARNING|SUCCESS|TRACE)";
const PREFIX_PARTS = [
  String.raw`\[? *${STAMP}\]?`,
  String.raw`\[ *\d+\.\d+s?\]`,
  String.raw`\[${LEVEL} *\]`,
  String.raw`(?:[\w.]+ - | )?${LEVEL}\b(?::[\w.]+(?=:)| \w+(?:::\w+)+(?=:))?`,
  String.raw`\[?[\w.]+(?:\.py|:[\w<>]+):\d+(?:\]|(?= - ))`,
];
const LOG_PREFIX = new RegExp(`^(?:(?:${PREFIX_PARTS.join("|")})(?: *[|:-](?!\\S)|:)? ?)+`);
const BULLET = /^(\s*)(?:(?:[-*+•·▸►▶→>]|[├└│]─*|\d{1,2}[.)]|\[\d+\/\d+\]) +)+/;
const DECORATION = /\*\*|`|\p{Extended_Pictographic}|\ufe0f|[✓✗║┃]|\.{3,}|…/gu;
/** Full-width signs, and spaces of any kind but those that part the thousands of a number. */
const WIDE_OR_SPACE = /[\uff01-\uff5e\u3000]|[\u00a0\u2009\u202f](?!(?<=\d.)\d{3})/g;

/** What servers, engines and progress bars print as they work. Their speeds are not those of a test. */
const ENGINE_LINE =
  /^[A-Z]+ \d\d-\d\d [\d:]{8} \[?\w+\.py:|^\[?[IWE]\d{3,4} \d\d:|\((?:APIServer|EngineCore|Worker)\S* pid=|Avg (?:prompt|generation) throughput|SpecDecoding|\d running, \d+ waiting|#(?:running-req|new-seq)|est\. speed input|(?:^|\s)(?:slot|srv) +\w+:|(?:eval|total|sampl\w+) time = +[\d.]+ ms|(?:^|\s)(?:llama|ggml|common|load|print)_\w+:|\[GIN\]|level=[A-Z]+ source=|\d%\||(?:it\/s|s\/it)[\],]|\d% +[\d.]+ ?\w+ \/ /;

export function isEngineLine(text: string): boolean {
  return ENGINE_LINE.test(text);
}

function blank(text: string): string {
  return " ".repeat(text.length);
}

export function bareLine(written: string): BareLine {
  const text = written.replace(WIDE_OR_SPACE, (mark) => mark.normalize("NFKC")).replace(/[、。]/g, ",");
  const prefix = LOG_PREFIX.exec(text)?.[0] ?? "";
  const message = text.slice(prefix.length);
  const [bullet = "", margin = /^\s*/.exec(message)?.[0] ?? ""] = BULLET.exec(message) ?? [];
  return {
    text: blank(prefix + bullet) + message.slice(bullet.length).replace(DECORATION, blank).trimEnd(),
    indent: margin.length + (/[^\s→>]/.test(bullet) && !bullet.includes("[") ? 2 : 0),
  };
}
