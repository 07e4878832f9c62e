import type { Warning } from "@/lib/results/reading";
import type { DraftRun } from "../draft";
import { dayOrderOf, identifyDate, isAmbiguousDate } from "../identify/dates";
import { ReadError } from "../read-error";

export function writtenDate(draft: DraftRun): string {
  return String(draft.date ?? "")
    .trim()
    .slice(0, 80);
}

/** Reads a file's dates together, because one date can show which way round the others are. */
export function readDates(drafts: DraftRun[], warnings: Warning[]): Map<string, string | null> {
  const places = new Map<string, string>();
  for (const draft of drafts) if (!places.has(writtenDate(draft))) places.set(writtenDate(draft), draft.at);
  places.delete("");
  const order = dayOrderOf([...places.keys()]);
  const dayOf = (written = ""): string | undefined => written.split(/[ T]/, 1)[0];
  const [first] = places.keys();
  const severalDays = [...places.keys()].some((written) => dayOf(written) !== dayOf(first));
  const dates = new Map<string, string | null>();
  let warned = false;
  for (const [written, at] of places) {
    const date = identifyDate(written, order);
    dates.set(written, date);
    if (date !== null) continue;
    const ambiguous = isAmbiguousDate(written, order);
    const cause = `The date "${written}" ${ambiguous ? "could have the day or the month first" : "is not understood"}`;
    // The latest day decides what ranks, so several days in an unknown order cannot be let through.
    if (ambiguous && severalDays) throw new ReadError(`${cause}. Write dates as YYYY-MM-DD`, at);
    if (!warned) {
      const message = `${cause}, so the day of the upload stands in. Write dates as YYYY-MM-DD.`;
      warnings.push({ code: "unread-date", message, source: { at, key: "date", written } });
    }
    warned = true;
  }
  return dates;
}
