import type { SourceReport, TreeEntry } from "@/lib/api/sources";
import type { UploadResult } from "@/lib/api/uploads";
import { passedOverLabel } from "@/lib/source/report";
import { formatCount, plural } from "@/lib/text/format";
import { joinLabel } from "@/lib/text/labels";
import { groupBy, unique } from "@/lib/util/collections";
import { guessLines, printable, textTable } from "../terminal";
import { questionLines, refusalLines, refusalsIn, warningLines } from "./remarks";
import { setupLines } from "./setups";

/** What `ingest` and `inspect` print of a source. */
export interface Summary {
  sections: Section[];
  failed: boolean;
}

interface Section {
  lines: string[];
  /** It goes to standard error. */
  isRemark?: boolean;
}

/** Unless it is to list everything. With a few lines of progress, it stays under 60. */
const MAX_LINES = 53;

const NO_RESULT =
  "No benchmark result was found. --verbose lists the files, and `inspect FILE` says why one is not read.";

function countLines({ folder, tree }: SourceReport): string[] {
  if (folder === null && tree.length < 2) return [];
  const kinds = groupBy(tree, ({ kind }) => kind);
  const count = (kind: TreeEntry["kind"]): number => kinds.get(kind)?.length ?? 0;
  const counts = [
    `${formatCount(count("result"))} read`,
    count("copy") > 0 && `${formatCount(count("copy"))} ${count("copy") === 1 ? "copy" : "copies"}`,
    count("sidecar") > 0 && plural(count("sidecar"), "sidecar"),
    count("left_out") > 0 && `${formatCount(count("left_out"))} left out`,
    count("refused") > 0 && `${formatCount(count("refused"))} refused`,
  ];
  const heading = `${folder === null ? "" : `${folder}: `}${plural(tree.length, "file")}`;
  const passed = count("passed_over") > 0 ? [`Passed over ${passedOverLabel(tree)}.`] : [];
  return [`${heading}; ${counts.filter(Boolean).join(", ")}.`, ...passed].map(printable);
}

function fileLines({ tree }: SourceReport): string[] {
  const rows = tree.map(({ path, kind, detail, measurements, copy_of }) => [
    path,
    kind.replace("_", " "),
    joinLabel(
      detail,
      kind === "result" && plural(measurements, "measurement"),
      copy_of.length > 0 && `repeats ${copy_of.join(", ")}`,
    ),
  ]);
  return rows.length > 0 ? textTable({ columns: ["File", "Is", ""], numeric: [], rows }).split("\n") : [];
}

function conclusion({ files, measurements, pruned, changed }: UploadResult, refused: number): string {
  const stored = files.filter(({ status }) => status === "stored");
  const [ids, results] = [new Set(stored.map(({ id }) => id)), stored.filter(({ formats }) => formats.length > 0)];
  // Equal files in one upload are counted as copies, above.
  const known = files.filter(({ status, id, formats }) => status === "duplicate" && formats.length > 0 && !ids.has(id));
  const isReadAgain = changed && results.length + pruned === 0;
  const parts = [
    results.length > 0
      ? `Stored ${plural(measurements, "measurement")} from ${plural(results.length, "file")}`
      : `Stored ${stored.length > 0 ? plural(stored.length, "sidecar") : "nothing new"}`,
    known.length > 0 && `${formatCount(known.length)} already stored${isReadAgain ? ", and read again" : ""}`,
    pruned > 0 && `${formatCount(pruned)} withdrawn`,
    refused > 0 && `${formatCount(refused)} refused`,
  ];
  return `${parts.filter(Boolean).join("; ")}.`;
}

/** The setups get the lines that the other sections leave. */
function withSetups(report: SourceReport, rest: Section[], verbose: boolean, withOrigins: boolean): Section[] {
  const first = [{ lines: countLines(report) }, { lines: verbose ? fileLines(report) : [] }];
  const used = [...first, ...rest].reduce((sum, { lines }) => sum + (lines.length > 0 ? lines.length + 1 : 0), 0);
  const lines = setupLines(report, verbose ? Number.POSITIVE_INFINITY : MAX_LINES - used, withOrigins);
  return [...first, { lines }, ...rest].filter((section) => section.lines.length > 0);
}

export function ingestSummary(
  result: UploadResult,
  { named, verbose, server }: { named: string[]; verbose: boolean; server: string },
): Summary {
  const { report, files, id } = result;
  const refusals = refusalsIn(result, named);
  const isEmpty = report.id === null && refusals.length === 0;
  const remarks = [
    ...refusalLines(refusals, verbose),
    ...warningLines(
      files.filter(({ status }) => status === "stored"),
      verbose,
    ),
    ...unique(files.flatMap(({ status, detail }) => (status === "duplicate" && detail ? printable(detail) : []))),
    ...(isEmpty ? [NO_RESULT] : []),
  ];
  const [link, questions] = [id && `${server}/uploads/${id}`, questionLines(report, verbose)];
  const rest = [
    { lines: remarks, isRemark: true },
    {
      lines: [
        ...questions,
        ...(questions.length > 0 && link ? [`Answer at ${link}`] : []),
        ...guessLines(report.guesses),
      ],
    },
    { lines: [[conclusion(result, refusals.length), link].filter(Boolean).join(" ")] },
  ];
  return { sections: withSetups(report, rest, verbose, false), failed: refusals.length > 0 || isEmpty };
}

export function inspectSummary(result: UploadResult, verbose: boolean): Summary {
  const { report, files } = result;
  const refusals = refusalsIn(result, []);
  const isEmpty = !files.some(({ formats }) => formats.length > 0) && refusals.length === 0;
  const remarks = [
    ...refusalLines(refusals, verbose),
    ...warningLines(files, verbose),
    ...(isEmpty ? [NO_RESULT] : []),
  ];
  const rest = [{ lines: remarks }, { lines: [...questionLines(report, verbose), ...guessLines(report.guesses)] }];
  return { sections: withSetups(report, rest, verbose, true), failed: refusals.length > 0 || isEmpty };
}

export function print({ sections, failed }: Summary): void {
  for (const [index, { lines, isRemark }] of sections.entries())
    (isRemark ? console.error : console.log)(`${index > 0 ? "\n" : ""}${lines.join("\n")}`);
  if (failed) process.exitCode = 1;
}
