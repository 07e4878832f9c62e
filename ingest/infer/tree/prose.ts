import { groupBy, unique } from "@/lib/util/collections";
import { placeIn, type Section, type TextBlock } from "../../decode/block";
import { isNumber } from "../../decode/outline/line-pairs";
import { STATED_SPEED } from "../../decode/outline/words";
import { soleModelIn } from "../names/label";
import { nameOf } from "../names/words";
import { countIn } from "../names/workload";
import { CUES } from "../vocabulary/cues";
import { MAY_STATE_WORKLOAD, NOT_OF_THE_TEST, STATED_IN_PROSE } from "../vocabulary/prose";
import { LENGTH, SAMPLE, TEXT } from "../vocabulary/thresholds";
import type { Entry, Tree } from "./tree";

/** A line of running text, a command or a note, with the part of the file that it stands in. */
interface Remark {
  entry: Entry;
  at: string;
  text: string;
}

/** What the patterns of the fields that are found in remarks begin with. */
export const IN_TEXT = "{text} ";

/** Each line of a text that states no field, with the last part that began above it. */
export function remarksIn(text: TextBlock, parts: [Section, Entry][], end: number): Remark[] {
  const taken = new Set(
    parts.flatMap(([{ heading, line, pairs }]) => [
      heading ? line : 0,
      ...pairs.filter(isNumber).map((pair) => pair.line),
    ]),
  );
  const titled = parts.filter(([{ kind }]) => kind === "part");
  let index = 0;
  return text.lines.slice(0, SAMPLE.results).flatMap(({ number, text: written }) => {
    while ((titled[index + 1]?.[0].line ?? Infinity) <= number) index += 1;
    const entry = titled[index]?.[1] as Entry;
    return taken.has(number) || number > end ? [] : { entry, at: placeIn(text, `line ${number}`), text: written };
  });
}

/** The notes of a JSON file, such as `"method": "512 input tokens"`. */
export function notesIn({ slots }: Tree): Remark[] {
  return [...slots.values()].flatMap(({ pattern, keys, leaves: [note, other] }) =>
    note &&
    !other &&
    (pattern.startsWith("/")
      ? [CUES.explanation, CUES.command].some((cue) => cue.test(nameOf(keys.at(-1) ?? "")))
      : !note.amount && note.entry.kind === "part" && !pattern.startsWith("{"))
      ? { ...note, text: `${note.key}: ${note.value}` }
      : [],
  );
}

function statementsIn({ text, at }: Remark): { key: string; count: number | null; at: string }[] {
  const sentences = text
    .slice(0, TEXT.note)
    .split(". ")
    .filter((sentence) => !NOT_OF_THE_TEST.test(sentence));
  const clauses = sentences.join(". ").split(/[.;:] (?=\p{L})|, (?=\p{L}|\d+\S* (?!and |or )\p{L})| \| | (?=--)/u);
  return clauses.flatMap((clause) =>
    STATED_IN_PROSE.flatMap(([key, spelling]) =>
      [...nameOf(clause).matchAll(spelling)].map((match) => {
        const [count, next] = match.slice(1).filter(Boolean);
        // Several numbers in a row are the levels of a sweep.
        return { key, count: next ? null : countIn(count), at };
      }),
    ),
  );
}

/** Adds the lengths and the load that the remarks of a part state in one way only: "We send a 512-token prompt". */
export function addRemarks(tree: Tree, remarks: Remark[]): void {
  for (const [entry, own] of groupBy(remarks, (remark) => remark.entry))
    entry.mentioned ??= soleModelIn(own.map(({ text }) => text.slice(0, TEXT.note)));
  // A remark with a speed in it is about that speed.
  const telling = remarks.filter(({ text }) => MAY_STATE_WORKLOAD.test(text) && !STATED_SPEED.test(text));
  for (const [entry, own] of groupBy(telling.slice(0, SAMPLE.values), (remark) => remark.entry))
    for (const [key, statements] of groupBy(own.flatMap(statementsIn), (statement) => statement.key)) {
      const [count, other] = unique(statements.map((statement) => statement.count));
      const place = { pattern: IN_TEXT + key, keys: [key], key, at: statements[0]?.at ?? entry.at };
      if (count && other === undefined && (count >= LENGTH.shortReply || !key.endsWith("tokens")))
        tree.addLeaf(entry, place, count);
    }
}
