import type { SourceReport, SourceSetup } from "@/lib/api/sources";
import { METRIC_IDS, METRICS, type MetricId } from "@/lib/metrics/metrics";
import { isMarkedGuess } from "@/lib/results/guesses";
import { HEADLINE_METRICS, originsLabel, withoutRepeat } from "@/lib/source/report";
import { plural } from "@/lib/text/format";
import { figureText, hostLabel, joinLabel, modelLabel, sharedLabel } from "@/lib/text/labels";
import { groupBy, isPresent, minBy, unique } from "@/lib/util/collections";
import { lengthsOf } from "@/lib/workload/lengths";
import { levelLabel } from "@/lib/workload/workload";
import { printable, textTable } from "../terminal";

const MAX_WIDTH = { name: 28, settings: 36 };

/** A value may have commas of its own. */
const BETWEEN_SETTINGS = /, (?=--|[\w.-]+(?:=|, |$))/;

type Cell = SourceSetup["figures"][number];

interface Column {
  /** On two lines. */
  head: [string, string];
  cells: string[];
  numeric: boolean;
}

/** "512/128", or "512/128@4096" at a depth. Empty where no length is stated. */
function lengthsText({ figure }: Cell): string {
  const { input, output, depth } = lengthsOf(figure);
  return input || output || depth ? `${input || "–"}/${output || "–"}${depth ? `@${depth}` : ""}` : "";
}

function loadText({ metric, figure: { level } }: Cell): string {
  return level === "1" || METRICS[metric].workload === "any"
    ? ""
    : levelLabel(level).replace("concurrency unstated", "? users");
}

/** A metric's figures, and then their workloads. What all those share is said once, in the heading. */
function columnsOf(metric: MetricId, setups: SourceSetup[]): Column[] {
  const { label, unit } = METRICS[metric];
  const cells = setups.map(({ figures }) => figures.find((found) => found.metric === metric));
  const each = (textOf: (cell: Cell) => string): string[] => cells.map((cell) => (cell ? textOf(cell) : ""));
  const stated = cells.filter(isPresent);
  const parts = [loadText, lengthsText];
  const varying = parts.filter((textOf) => unique(stated.map(textOf)).length > 1);
  const said = (own: typeof parts, cell: Cell | undefined): string =>
    own.flatMap((textOf) => (cell && textOf(cell)) || []).join(", ");
  const shared = said(
    parts.filter((part) => !varying.includes(part)),
    stated[0],
  );
  const figures = each(({ figure }) =>
    figure.rankable
      ? figureText(figure, unit)
      : `(${isMarkedGuess(figure) ? "guess: " : ""}${figureText(figure, unit)})`,
  );
  const workloads: Column = { head: ["", "at"], cells: each((cell) => said(varying, cell)), numeric: false };
  return [
    { head: [label, shared && `at ${shared}`], cells: figures, numeric: true },
    ...(varying.length > 0 ? [workloads] : []),
  ];
}

/** A long name loses its middle, unless another would then read the same. */
function shortened(name: string, others: string[]): string {
  const half = MAX_WIDTH.name / 2;
  const cut = (text: string): string =>
    text.length > MAX_WIDTH.name + 4 ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
  return others.some((other) => other !== name && cut(other) === cut(name)) ? name : cut(name);
}

/** A long list is cut to the settings that it takes to tell this setup from its siblings, so that no two rows look alike. */
function distinguishingSettings(own: string[], siblings: string[][]): string {
  if (own.join(", ").length <= MAX_WIDTH.settings) return own.join(", ");
  const telling = new Set<string>();
  let alike = siblings;
  do {
    const holders = (setting: string): string[][] => alike.filter((other) => other.includes(setting));
    const best = minBy(own, (setting) => holders(setting).length * 1000 + setting.length) ?? "";
    if (telling.size > 0 && holders(best).length === alike.length) break;
    telling.add(best);
    alike = holders(best);
  } while (alike.length > 0);
  const shown = own.filter((setting) => telling.has(setting));
  return [...shown, ...(shown.length < own.length ? ["…"] : [])].join(", ");
}

function namesOf(setup: SourceSetup): string[] {
  return [modelLabel(setup), setup.quant ?? "", hostLabel(setup), setup.engine ?? ""];
}

/** Without the names that all share, which only a whole list can tell. */
function labeller({ setups, setups_total }: SourceReport, isCut: boolean): (setup: SourceSetup) => string {
  const names = [0, 1, 2, 3].map((at) => unique(setups.map((setup) => namesOf(setup)[at] ?? "")));
  const isShared = (at: number): boolean =>
    setups_total > 1 && setups.length === setups_total && names[at]?.length === 1;
  const siblings = groupBy(setups, (setup) => namesOf(setup).join("\n"));
  const settingsOf = ({ distinct }: SourceSetup): string[] => distinct.split(BETWEEN_SETTINGS);
  return (setup) => {
    const own = namesOf(setup).map((name, at) => (isShared(at) ? "" : isCut ? shortened(name, names[at] ?? []) : name));
    const others = isCut ? siblings.get(namesOf(setup).join("\n"))?.filter((other) => other !== setup) : undefined;
    const settings = others ? distinguishingSettings(settingsOf(setup), others.map(settingsOf)) : setup.distinct;
    return `${joinLabel(...own, settings) || "no other settings"}${setup.failed ? " (failed)" : ""}`;
  };
}

/** Rows that a cut would leave alike keep their whole labels. */
function labelsOf(shown: SourceSetup[], report: SourceReport, isCut: boolean): string[] {
  const [labels, whole] = [shown.map(labeller(report, isCut)), labeller(report, false)];
  const alike = groupBy(labels, (label) => label);
  return shown.map((setup, at) => (alike.get(labels[at] ?? "")?.length === 1 && labels[at]) || whole(setup));
}

/** Where not all fit, those with a headline figure come first, and each model gets a row before any gets a second. */
function setupsToShow(setups: SourceSetup[], count: number): SourceSetup[] {
  const hasHeadline = ({ figures }: SourceSetup): boolean =>
    figures.some(({ metric }) => HEADLINE_METRICS.includes(metric));
  const turns = [...groupBy(setups, (setup) => `${setup.model_id} ${hasHeadline(setup)}`).values()].flatMap((own) =>
    own.map((setup, turn) => ({ setup, turn: hasHeadline(setup) ? turn : setups.length + turn })),
  );
  const taken = new Set(
    turns
      .sort((a, b) => a.turn - b.turn)
      .slice(0, count)
      .map(({ setup }) => setup),
  );
  return setups.filter((setup) => taken.has(setup));
}

function legendOf(setups: SourceSetup[]): string {
  const cells = setups.flatMap(({ figures }) => figures);
  const notes = [
    cells.some(lengthsText) &&
      `Lengths are tokens in/out${cells.some(({ figure }) => figure.depth_tokens) ? "@depth" : ""}.`,
    cells.some(({ figure }) => !figure.rankable) && "A figure in brackets does not rank.",
  ];
  return notes.filter(Boolean).join(" ");
}

/** The setups with their headline figures, in at most `maxLines` lines. */
export function setupLines(report: SourceReport, maxLines: number, withOrigins: boolean): string[] {
  const { setups_total } = report;
  const setups = report.setups.map(withoutRepeat);
  if (setups.length === 0) return [];
  const originOf = (setup: SourceSetup): string => (withOrigins ? originsLabel(setup.origins) : "");
  // The table's head and the notes below it take two lines each.
  const shown = setupsToShow(setups, Math.floor((maxLines - 4) / (setups.some(originOf) ? 2 : 1)));
  const metrics = unique(shown.flatMap(({ figures }) => figures.map(({ metric }) => metric)));
  const shared = setups.length === setups_total ? sharedLabel(setups) : "";
  const columns: Column[] = [
    {
      head: [plural(setups_total, "setup"), shared],
      cells: labelsOf(shown, report, Number.isFinite(maxLines)),
      numeric: false,
    },
    ...metrics
      .sort((a, b) => METRIC_IDS.indexOf(a) - METRIC_IDS.indexOf(b))
      .flatMap((metric) => columnsOf(metric, shown)),
  ];
  const [first, second, ...rows] = textTable({
    columns: columns.map(({ head }) => head[0]),
    numeric: columns.flatMap(({ numeric }, at) => (numeric ? at : [])),
    rows: [columns.map(({ head }) => head[1]), ...shown.map((_, at) => columns.map(({ cells }) => cells[at] ?? ""))],
  }).split("\n");
  return [
    first,
    second,
    ...shown.flatMap((setup, at) => [rows[at], originOf(setup) && `    ${originOf(setup)}`]),
    shown.length < setups_total && `and ${plural(setups_total - shown.length, "more setup")}; --verbose lists all`,
    legendOf(shown),
  ].flatMap((line) => (line ? printable(line) : []));
}
