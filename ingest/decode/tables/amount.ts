import { unitNamed } from "@/lib/metrics/units";
import { type DecimalMark, parseNumber } from "./numbers";

/** A number with whatever its cell says about it. */
export interface Amount {
  number: number;
  /** A name from `lib/metrics/units.ts`, or as written where that knows none. */
  unit?: string;
  sd?: number;
  /** The upper end, where `number` is the lower end of a range. */
  max?: number;
}

const LONGEST = 80;
const NUMBER = String.raw`\d[\d.,]*(?:e[+-]?\d+)?`;
const UNIT = "[a-zµμ°%×]+(?: ?/ ?[a-z]+)*";
const CELL = new RegExp(
  String.raw`^(?:[~≈]|about|approx\.?)? ?(${NUMBER}) ?(${UNIT})?(?: ?(±|\+/?-|[-–]|to) ?(${NUMBER}) ?(${UNIT})?)?(?: ?\(.*\))?(?: *(?:[←⟵◀]|<-).*)?$`,
  "i",
);

/** Text without Markdown's emphasis, links and escapes, or the medals and ticks that decorate a cell. */
export function plainText(text: string): string {
  return text
    .replace(/<sup>[^<]*<\/sup>/g, "")
    .replace(/\*\*|`|\p{Extended_Pictographic}|\ufe0f|[✓✗†‡]/gu, "")
    .replace(/\[([^[\]]+)\]\([^()]*\)/g, "$1")
    .replace(/\\([_*|])/g, "$1")
    .replace(/^\*|\*$/g, "")
    .trim();
}

/** "8k" is 8,192, "131k" is 131,072 as "128k" is, and "2.5k" is 2,500. */
export function inThousands(count: number): number {
  if (!Number.isInteger(count)) return 1000 * count;
  const power = 2 ** Math.round(Math.log2(1000 * count));
  return Math.abs(power / 1000 - count) < 0.6 ? power : 1024 * count;
}

/** Reads `45.2`, `1,503 MiB (36%)`, `45.2 ± 0.3`, `10–12 tok/s`, `512t` and `8k`. Null for any other text. */
export function amountIn(text: string, decimal: DecimalMark): Amount | null {
  const plain = parseNumber(text.replace(/^(\d{1,9})t$/, "$1"), decimal);
  if (plain !== null) return { number: plain };
  const [, minutes, seconds] = /^(\d{1,4})m ?(\d{1,2}(?:\.\d+)?)s$/.exec(text) ?? [];
  if (minutes) return { number: Number(minutes) * 60 + Number(seconds), unit: "s" };
  const [, thousands, rate] = /^[~≈]?([\d.,]{1,8})k (t\w*\/s\w*)$/i.exec(text) ?? [];
  if (thousands) return amountIn(`${thousands}e3 ${rate}`, decimal);
  const match = text.length <= LONGEST ? CELL.exec(text) : null;
  const number = match ? parseNumber(match[1] ?? "", decimal) : null;
  if (!match || number === null) return null;
  const [, , firstUnit, joint, secondText, secondUnit] = match;
  const written = firstUnit ?? secondUnit;
  if (written?.toLowerCase() === "k") return joint ? null : { number: inThousands(number) };
  // "8B" is a model's size, not eight bytes.
  const unit = written && !/^b$/i.test(written) ? (unitNamed(written) ?? (/^[%x×]$/.test(written) ? "%" : null)) : null;
  if (written && !unit) return null;
  const amount: Amount = unit ? { number, unit } : { number };
  if (!joint) return amount;
  const second = parseNumber(secondText ?? "", decimal);
  if (second === null || (firstUnit && secondUnit && firstUnit !== secondUnit)) return amount;
  if (/±|\+/.test(joint)) return { ...amount, sd: second };
  return second >= number ? { ...amount, max: second } : null;
}
