import { inEnglish } from "../../decode/text/translate";
import { PHRASES } from "../vocabulary/phrases";

export const LONGEST_NAME = 160;
/** How a Markdown cell is wrapped. */
export const LINE_BREAK = / ?<br ?\/?> ?/gi;
export const EMPHASIS_TAG = /<\/?(?:b|i|u|em|strong|span|font|mark|code)(?: [^<>]*)?>/gi;
const MOST_CACHED = 20_000;

/** Caches a function of short text. Files repeat their few keys and labels many thousands of times. */
export function cachedByText<Result>(compute: (text: string) => Result): (text: string) => Result {
  const cache = new Map<string, Result>();
  return (text) => {
    if (cache.has(text)) return cache.get(text) as Result;
    const result = compute(text);
    if (cache.size >= MOST_CACHED) cache.clear();
    if (text.length <= LONGEST_NAME) cache.set(text, result);
    return result;
  };
}

function split(name: string): string {
  return inEnglish(name.slice(0, LONGEST_NAME).replace(LINE_BREAK, " "))
    .replace(/^US(?=[ _-])(?![ _-]per)/, "usa")
    .replace(
      /[KMGT]iB|(?<![A-Za-z])(?:mW|kW|kB|vLLM|SGLang|TensorRT|LMDeploy|LMStudio|OpenVINO|DeepSpeed|oMLX|[LSV]LMs)(?![A-Za-z])/g,
      (unit) => ` ${unit.toLowerCase()} `,
    )
    .replace(/([a-z])(?=[A-Z])|([A-Z])(?=[A-Z][a-z]{2})/g, "$& ")
    .replace(/([A-Z]{2})(Ms)\b/, "$1 $2")
    .toLowerCase()
    .replace(/[µμ]s/g, "us")
    .replace(/\/(?=tok(?:en)?s?[_/]s)/, " ")
    .replace(/\/|(?<=\dk? ?)→(?= ?\d)/g, " per ")
    .replace(/%/g, " percent ")
    .replace(/[δ∆]/g, " delta ")
    .replace(/[±σ]/g, " sd ")
    .replace(/\$/g, " usd ")
    .replace(/@/g, " at ")
    .replace(/×/g, " x ")
    .replace(/(\d),(?=\d{3})/g, "$1")
    .replace(/(?<![a-z\d.])\d+\.\d+k(?![a-z])/g, (thousands) => String(Math.round(Number.parseFloat(thousands) * 1000)))
    .replace(/\d+(?:k(?![a-z]))?/g, " $& ")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** A key or label as lower-case words with one spelling for each idea: `avgTokensPerSec` is "avg tps". */
export const nameOf = cachedByText((key) =>
  PHRASES.reduce((name, [spelling, word]) => name.replace(spelling, word), split(key)),
);

export function wordsOf(key: string): string[] {
  const name = nameOf(key);
  return name === "" ? [] : name.split(" ");
}
