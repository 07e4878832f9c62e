import type { StoredFile } from "@/db/read/files";
import type { SourceRows } from "@/db/read/sources";
import { mayChange } from "@/lib/access/permissions";
import type { ReceivedUpload } from "./identify";

/**
 * Accepts the guesses of the files that come again, and of their earlier versions, with which the older rows of an
 * appended file are stored. Changes those files in `rows`, and returns them.
 */
export function acceptStoredGuesses({ listed, job }: ReceivedUpload, { entries, stored }: SourceRows): StoredFile[] {
  if (!job.accept_guesses) return [];
  const paths = new Set(listed.map(({ path }) => path));
  const versions = entries.flatMap(({ path, file_id }) => (paths.has(path) ? file_id : []));
  return [...new Set([...listed.map(({ id }) => id), ...versions])]
    .flatMap((id) => stored.get(id) ?? [])
    .filter(({ reading, legacy_mapping }) => reading.guesses > 0 || legacy_mapping !== null)
    .filter(({ upload }) => mayChange(job.writer, upload.uploader))
    .map((file) => Object.assign(file, { guesses_accepted: true, legacy_mapping: null }));
}
