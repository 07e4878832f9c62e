import { databasePath } from "@/db/locations";
import { UNLIKE_LABELS } from "@/lib/analysis/change";
import type { Comparison } from "@/lib/analysis/regression";
import { Refusal } from "@/lib/api/refusal";
import type { CheckResult } from "@/lib/api/uploads";
import { METRICS, type MetricId } from "@/lib/metrics/metrics";
import { markdownTable } from "@/lib/present/markdown";
import { formatChange, plural } from "@/lib/text/format";
import { caveatsOf, figureText, joinLabel, setupLabel, targetLabel, workloadLabel } from "@/lib/text/labels";
import { type DatabaseOptions, existingDatabasePath, withDatabase } from "./database";
import { type Destination, localDestination, remoteDestination } from "./destination";
import { fileOptionsFrom, type InputOptions, pathKind } from "./inputs";
import { gatherSources } from "./sources";
import { questionLine, textTable } from "./terminal";

const VERDICTS: Record<Comparison["verdict"], string> = {
  better: "better",
  worse: "REGRESSION",
  level: "no change",
  new: "no history",
  unlike: "not comparable",
};

function cellsOf({ metric, target, before, after, verdict, unlike }: Comparison): string[] {
  const { label, unit } = METRICS[metric as MetricId];
  const change = before ? formatChange(after.value / before.value) : "";
  return [
    joinLabel(label, target && targetLabel(target)),
    workloadLabel(after),
    before ? figureText(before, unit) : "–",
    figureText(after, unit),
    change,
    joinLabel(VERDICTS[verdict], unlike && UNLIKE_LABELS[unlike], caveatsOf(after)),
  ];
}

/** Such a file must not pass unseen. */
function hasOnlyDoubts({ rows, questions, guesses }: CheckResult): boolean {
  const isUnchecked = rows.every(({ comparisons, failure }) => comparisons.length === 0 && failure === null);
  return isUnchecked && (questions.length > 0 || guesses > 0);
}

function passedOver({ guesses, stored_guesses }: CheckResult): string[] {
  return [
    guesses > 0 &&
      `Passed over ${plural(guesses, "guessed figure")} of this file. Confirm with --accept-guesses or --mapping; \`inspect\` shows the reading.`,
    stored_guesses > 0 &&
      `Passed over ${plural(stored_guesses, "guessed figure")} of the stored history. Confirm on the upload's page, or ingest those files again with --accept-guesses.`,
  ].filter((line) => line !== false);
}

function conclusion(result: CheckResult): string {
  const { rows, regressed } = result;
  if (hasOnlyDoubts(result) && result.guesses > 0) return "Nothing was checked: the file's figures are guesses.";
  if (hasOnlyDoubts(result))
    return "Nothing was checked: the file's fields need an answer first. Upload it once and answer there, or give --mapping.";
  const found = rows.flatMap(({ comparisons }) => comparisons).filter(({ before }) => before);
  const compared = found.filter(({ unlike }) => !unlike);
  const regressions =
    compared.filter(({ verdict }) => verdict === "worse").length + rows.filter(({ failure }) => failure).length;
  if (regressed) return `${plural(regressions, "regression")}.`;
  if (compared.length > 0) return `No regression in ${plural(compared.length, "figure")}.`;
  if (found.length > 0)
    return "Nothing was compared: the stored results were timed on another clock, or at other lengths.";
  if (result.stored_guesses > 0) return "Nothing was compared: no confirmed result has this setup and workload.";
  return "Nothing was compared: no stored result has this setup and workload. Give the same --host and --model as for the stored ones.";
}

type CheckOptions = InputOptions & DatabaseOptions & { server?: string; markdown?: boolean };

async function checkAt(destination: Destination, path: string, options: CheckOptions): Promise<CheckResult> {
  const { knownSources } = destination;
  const gatherOptions = {
    fileOptions: fileOptionsFrom(options),
    database: databasePath(options.db),
    knownSources,
    withNeighbours: true,
  };
  const [source] = pathKind(path) === "folder" ? [] : await gatherSources([path], gatherOptions);
  const [file, ...neighbours] = source?.files ?? [];
  if (!source || !file) throw new Refusal(400, `${path} is a folder. Name one file.`);
  const [{ location, folder }, { pattern, override, acceptGuesses: accept_guesses }] = [source, options];
  return destination.check({ file, neighbours, location, folder, pattern, override, accept_guesses });
}

export async function check(path: string, options: CheckOptions): Promise<void> {
  const result = options.server
    ? await checkAt(await remoteDestination(options.server), path, options)
    : await withDatabase(existingDatabasePath(options), (db) => checkAt(localDestination(db), path, options));
  const rows = result.rows.flatMap((row) => [
    ...(row.failure ? [[setupLabel(row), "Run", "", "ok", "failed", "", `${VERDICTS.worse} · ${row.failure}`]] : []),
    ...row.comparisons.map((comparison) => [setupLabel(row), ...cellsOf(comparison)]),
  ]);
  const table = {
    columns: ["Setup", "Metric", "Workload", "Stored", "New", "Change", "Verdict"],
    numeric: [3, 4, 5],
    rows,
  };
  console.log(`${options.markdown ? markdownTable(table) : `${textTable(table)}\n`}\n${conclusion(result)}`);
  for (const line of passedOver(result)) console.log(line);
  for (const question of result.questions) console.error(questionLine(question));
  if (result.regressed || hasOnlyDoubts(result)) process.exitCode = 1;
}
