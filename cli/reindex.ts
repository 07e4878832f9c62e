import { type Demoted, reindex } from "@/jobs/reindex";
import { guessesSentence } from "@/lib/results/guesses";
import { formatCount, plural } from "@/lib/text/format";
import { type DatabaseOptions, existingDatabasePath, withDatabase } from "./database";
import { progressOf } from "./progress";
import { printable } from "./terminal";

const HOW_TO_CONFIRM =
  "Confirm on an upload's page, ingest the files again with --accept-guesses, or take them all with `reindex --accept-guesses`.";

function demotedLine({ path, upload, figures }: Demoted): string {
  return printable(
    `${path}: ${plural(figures, "figure")} became ${figures === 1 ? "a guess" : "guesses"}. /uploads/${upload}`,
  );
}

export async function reindexCommand(options: DatabaseOptions & { acceptGuesses?: boolean }): Promise<void> {
  const progress = progressOf("Reading");
  const { files, unreadable, demoted, guesses } = await withDatabase(existingDatabasePath(options), (db) =>
    reindex(db, { acceptGuesses: options.acceptGuesses, onCount: progress.update }),
  ).finally(progress.end);
  for (const cause of unreadable) console.error(printable(cause));
  for (const file of demoted) console.log(demotedLine(file));
  const kept = unreadable.length > 0 ? ` ${formatCount(unreadable.length)} could not be read.` : "";
  console.log(`Read ${plural(files, "file")} again.${kept}`);
  if (guesses > 0) console.log(`${guessesSentence(guesses)}\n${HOW_TO_CONFIRM}`);
}
