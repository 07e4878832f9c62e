import type { SourceReport } from "@/lib/api/sources";
import type { FileResult, UploadResult } from "@/lib/api/uploads";
import { formatCount, plural } from "@/lib/text/format";
import { groupBy, unique } from "@/lib/util/collections";
import { printable, questionLine, warningLine } from "../terminal";

const MAX_LINES = { refusals: 6, warnings: 7, questions: 6 };
/** The counts and the refusals say these already. */
const COUNTED_WARNINGS = new Set(["skipped-members", "refused-member", "copy"]);

function limited(lines: string[], max: number, noun: string, verbose: boolean): string[] {
  if (verbose || lines.length <= max) return lines;
  return [...lines.slice(0, max - 1), `and ${plural(lines.length - max + 1, `more ${noun}`)}; --verbose lists all`];
}

/** The digits in a field's name, as in `ttft_p50`, stay. */
function withoutFigures(message: string): string {
  return message.replace(/(?<![\w/])\d[\d.,]*/g, "0");
}

/** Damaged results, also inside archives, and files that were named outright but hold none. */
export function refusalsIn({ files, report }: UploadResult, named: string[]): string[] {
  const outright = new Set(named);
  const kept = new Set(files.flatMap(({ id, status }) => (status === "refused" ? [] : id)));
  const members = report.tree.filter(({ kind, file }) => kind === "refused" && kept.has(file ?? ""));
  const leftOut = new Set(report.tree.flatMap(({ kind, path }) => (kind === "left_out" ? path : [])));
  const ofFiles = files.flatMap(({ name, status, detail }) => {
    if (status === "refused") return detail ?? name;
    const isLeftOut = detail === "left out" || leftOut.has(name);
    return status === "passed_over" && outright.has(name) && !isLeftOut
      ? `${name}: No benchmark result was found (${detail}).`
      : [];
  });
  return [...ofFiles, ...members.map(({ path, detail }) => `${path}: ${detail}`)];
}

export function refusalLines(refusals: string[], verbose: boolean): string[] {
  const lines = refusals.map((detail) => printable(`refused ${detail}`));
  return limited(lines, MAX_LINES.refusals, "refused file", verbose);
}

/** Warnings that differ only in their figures are one line, and each kind has a line before any has a second. */
export function warningLines(files: FileResult[], verbose: boolean): string[] {
  const all = files
    .flatMap(({ name, warnings }) => warnings.map((warning) => ({ name, warning })))
    .filter(({ warning }) => !COUNTED_WARNINGS.has(warning.code));
  const lineOf = ({ name, warning }: (typeof all)[number]): string => printable(`${name}: `) + warningLine(warning);
  if (verbose) return all.map(lineOf);
  const lines = [...groupBy(all, ({ warning }) => warning.code).values()].flatMap((ofCode) =>
    [...groupBy(ofCode, ({ warning }) => withoutFigures(warning.message)).values()].flatMap((alike, turn) => {
      const files = unique(alike.map(({ name }) => name)).length;
      const more = ` ${formatCount(alike.length - 1)} more like it${files > 1 ? `, in ${plural(files, "file")}` : ""}.`;
      return alike[0] ? { turn, line: lineOf(alike[0]) + (alike.length > 1 ? more : "") } : [];
    }),
  );
  const inTurn = lines.sort((a, b) => a.turn - b.turn).map(({ line }) => line);
  return limited(inTurn, MAX_LINES.warnings, "warning", false);
}

/** Each shape is answered by itself, but what several ask in the same words is printed once. */
export function questionLines({ questions }: SourceReport, verbose: boolean): string[] {
  const alike = groupBy(questions, (open) => (verbose ? open : withoutFigures(open.question.message)));
  const lines = [...alike.values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const more = others.reduce((sum, { files }) => sum + files, first.files - 1);
    return (
      printable(`${first.path}${more > 0 ? ` and ${formatCount(more)} more` : ""}: `) + questionLine(first.question)
    );
  });
  return limited(lines, MAX_LINES.questions, "question", verbose);
}
