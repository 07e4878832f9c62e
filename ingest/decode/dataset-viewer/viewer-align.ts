import { rowMetric } from "@/ingest/formats/flat-rows/metric";
import { takeQuant } from "@/ingest/identify/quant";
import { unitNamed } from "@/lib/metrics/units";
import { parseNumber } from "../tables/numbers";
import { optionsWithinCounts, type Tally, tallyOfSettled } from "./viewer-counts";
import { type PlacedRow, placeRow, settingColumns } from "./viewer-doubts";
import { isAtBound, type ViewerColumn } from "./viewer-header";
import { type Stretch, stretchesOf } from "./viewer-stretches";

export interface Alignment {
  /** A row is null where its cells could belong to the columns in several ways, or in none. */
  rows: (PlacedRow | null)[];
  /** `exceeded`: some column ends up with more different values than its heading says. */
  counts: "met" | "unmet" | "exceeded";
}

/** How much a cell belongs in a column, by one kind of evidence. */
type Evidence = (cell: string, column: number) => number;

const MAX_ROUNDS = 12;

function vocabulary(columns: ViewerColumn[]): Evidence {
  return (cell, column) => {
    const name = columns[column]?.name ?? "";
    if (/^metric/i.test(name)) return Number(rowMetric(cell, null).kind !== "other");
    return Number(/^units?$/i.test(name) && unitNamed(cell) !== null);
  };
}

/** Values that show what they are, and every name of a column that could hold one. */
const KINDS: [RegExp, (cell: string) => boolean][] = [
  [/flag|arg|opt|param|setting|config|command|cmd|extra|note|comment/i, (cell) => /^--?[a-z]/i.test(cell)],
  [/quant|precision|type|format|kv|cache|weight/i, (cell) => takeQuant(cell).rest.trim() === ""],
  [/model|draft|tokenizer|checkpoint|repo|name|base/i, (cell) => /^[a-z][\w./:-]{1,80}[-:_]\d+(\.\d+)?b\b/i.test(cell)],
  [/engine|version|build|driver|runtime|release|rev|tag/i, (cell) => /^v\d+\.\d/.test(cell)],
];

function suitsItsName(columns: ViewerColumn[]): Evidence {
  return (cell, column) => Number(KINDS.some(([names, is]) => names.test(columns[column]?.name ?? "") && is(cell)));
}

function seenBefore(tally: Tally): Evidence {
  return (cell, column) => Number(tally.valuesIn(column).has(cell));
}

function shapeOf(cell: string): string {
  if (cell.includes(" ")) return "phrase";
  return /^[\d.,+-]+$/.test(cell) ? "number" : "word";
}

/** Counts against a phrase in a column of single words, and the like. */
function likeItsColumn(tally: Tally, columns: ViewerColumn[]): Evidence {
  const shapes = columns.map((_, column) => new Set([...tally.valuesIn(column).keys()].filter(Boolean).map(shapeOf)));
  return (cell, column) => (shapes[column]?.size && !shapes[column].has(shapeOf(cell)) ? -1 : 0);
}

function narrow(stretches: Stretch[], optionsOf: (stretch: Stretch) => string[][] | undefined): boolean {
  let changed = false;
  for (const stretch of stretches) {
    const options = stretch.options.length > 1 ? optionsOf(stretch) : undefined;
    if (!options || options.length === stretch.options.length) continue;
    stretch.options = options;
    changed = true;
  }
  return changed;
}

function narrowBy(stretches: Stretch[], evidence: Evidence): boolean {
  return narrow(stretches, ({ from, options }) => {
    const scores = options.map((cells) =>
      cells.reduce((sum, cell, offset) => sum + (cell === "" ? 0 : evidence(cell, from + offset)), 0),
    );
    const best = Math.max(...scores);
    return options.filter((_, index) => scores[index] === best);
  });
}

/** Applies the firmest evidence that still decides anything, until none does. False if the counts rule out every way. */
function settle(stretches: Stretch[], columns: ViewerColumn[], exactly: boolean): boolean {
  narrowBy(stretches, vocabulary(columns));
  for (let round = 0; round < MAX_ROUNDS; round += 1) {
    const kept = optionsWithinCounts(stretches, columns, exactly);
    if (!kept) return false;
    if (narrow(stretches, (stretch) => kept.get(stretch))) continue;
    const tally = tallyOfSettled(stretches, columns);
    if (narrowBy(stretches, seenBefore(tally)) || narrowBy(stretches, suitsItsName(columns))) continue;
    // A likeness is too weak to act on unless the counts can confirm the result.
    if (!exactly || !narrowBy(stretches, likeItsColumn(tally, columns))) break;
  }
  return true;
}

/** What was decided on the belief that the page is the whole dataset is undone if that belief fails. */
function settleWholeOrPart(stretches: Stretch[], columns: ViewerColumn[], whole: boolean): Alignment["counts"] {
  const all = stretches.map(({ options }) => options);
  if (whole && settle(stretches, columns, true)) return "met";
  for (const [index, stretch] of stretches.entries()) stretch.options = all[index] ?? [];
  return settle(stretches, columns, false) ? "unmet" : "exceeded";
}

/** A whole dataset holds the lowest and the highest number that each heading gives. */
function reachesRanges(rows: string[][], columns: ViewerColumn[]): boolean {
  const numbers = rows.flatMap((cells) => cells.flatMap((cell) => parseNumber(cell) ?? []));
  const bounds = columns.flatMap(({ type, range }) => (/^(?:u?int|float)/.test(type) && range) || []);
  return bounds.every((bound) => numbers.some((number) => isAtBound(number, bound)));
}

/** Puts cells back in their columns after the empty ones were dropped. `whole`: no page of rows is missing. */
export function alignRows(rows: string[][], columns: ViewerColumn[], whole: boolean): Alignment {
  const showsNulls = rows.some((cells) => cells.includes("null"));
  // The same cells between the same columns are placed the same way in every row.
  const shared = new Map<string, Stretch>();
  const share = (stretch: Stretch): Stretch => {
    const key = JSON.stringify(stretch);
    const known = shared.get(key) ?? stretch;
    shared.set(key, known);
    return known;
  };
  const cut = rows.map((cells) => stretchesOf(cells, columns, showsNulls)?.map(share));
  const counts = settleWholeOrPart(
    [...shared.values()],
    columns,
    whole && cut.every(Boolean) && reachesRanges(rows, columns),
  );
  const isSetting = settingColumns(columns);
  return { rows: cut.map((stretches) => (stretches ? placeRow(stretches, columns, isSetting) : null)), counts };
}
