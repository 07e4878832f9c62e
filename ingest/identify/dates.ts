import { format } from "date-fns/format";
import { isValid } from "date-fns/isValid";
import { parse } from "date-fns/parse";

const NUMERIC = /^(\d{1,2})([/.-])(\d{1,2})\2(\d{4}|\d{2})\b/;
const YEAR_FIRST = /^(\d{4})[-/._]?(\d{2})[-/._]?(\d{2})(?:[T _-]?(\d{2})[-:.]?(\d{2})(?:[-:.]?(\d{2}))?)?/;
const CLOCK = /[T, ]+(?:at )?(\d{1,2}):(\d{2})(?::(\d{2}))?(?:\.\d+)? ?([ap]m)?(?: ?(?:Z|UTC|GMT|[+-]\d\d:?\d\d))?/i;
const SPELLED = ["d MMM yy", "d MMM yyyy", "d MMMM yyyy", "MMM d yyyy", "MMMM d yyyy", "yyyy M d", "yyyy MMM d"];
const SPREADSHEET_EPOCH_DAYS = 25_569;

export type DayOrder = "day-first" | "month-first" | null;

/** Whether dates such as 03/04/2026 put the day first, as far as any date of the same file shows. */
export function dayOrderOf(dates: string[]): DayOrder {
  for (const date of dates) {
    const [, first, separator, second] = NUMERIC.exec(date) ?? [];
    if (Number(first) > 12 || separator === ".") return "day-first";
    if (Number(second) > 12) return "month-first";
  }
  return null;
}

export function isAmbiguousDate(date: string, order: DayOrder): boolean {
  const match = NUMERIC.exec(date);
  return order === null && match !== null && Number(match[1]) !== Number(match[3]);
}

function fromCount(count: number): string | null {
  const seconds = count < 80_000 ? (count - SPREADSHEET_EPOCH_DAYS) * 86_400 : count > 1e11 ? count / 1000 : count;
  return seconds > 1e9 && seconds < 5e9 ? new Date(Math.round(seconds) * 1000).toISOString().slice(0, 19) : null;
}

function dayIn(text: string, patterns: string[]): string | null {
  const day = patterns
    .map((pattern) => parse(text, pattern, new Date(2030, 0)))
    .find((date) => isValid(date) && date.getFullYear() > 2000);
  return day ? format(day, "yyyy-MM-dd") : null;
}

function stamp(day: string | null, hour: number, minute = "00", second = "00"): string | null {
  return day && `${day}T${String(hour).padStart(2, "0")}:${minute}:${second}`;
}

/** The local date and time as `YYYY-MM-DDTHH:MM:SS`, or null. A time zone is dropped: the day is the measurer's. */
export function identifyDate(written: string, order: DayOrder): string | null {
  if (/^(\d{5}|\d{10}|\d{13})(\.\d+)?$/.test(written)) return fromCount(Number(written));
  const iso = YEAR_FIRST.exec(written);
  if (iso && !/[ap]m\b|[T ]\d:/i.test(written)) {
    return stamp(dayIn(`${iso[1]} ${iso[2]} ${iso[3]}`, ["yyyy M d"]), Number(iso[4] ?? 0), iso[5], iso[6]);
  }
  if (isAmbiguousDate(written, order)) return null;
  const [, hours = "0", minute, second, half] = CLOCK.exec(written) ?? [];
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hours);
  const words = written
    .replace(CLOCK, " ")
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b/gi, "")
    .replace(/[\s,./-]+/g, " ")
    .trim();
  const numeric = order === "day-first" ? ["d M yy", "d M yyyy"] : ["M d yy", "M d yyyy"];
  return stamp(dayIn(words, NUMERIC.test(written) ? numeric : SPELLED), hour, minute, second);
}
