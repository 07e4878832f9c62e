import { isDeepStrictEqual } from "node:util";
import { isSidecar, type StoredFile } from "@/db/read/files";
import type { SourceRows } from "@/db/read/sources";
import { mayChange } from "@/lib/access/permissions";
import { restated } from "@/lib/results/restated";
import { confirmedRoles, unconfirmed } from "@/lib/results/roles";
import { groupBy } from "@/lib/util/collections";
import type { ReceivedFile, ReceivedUpload } from "./identify";

type StoredOptions = Pick<StoredFile, "hints" | "corrections" | "mapping">;

/** What is said of a stored file once it has come again, or null if that is nothing new. */
export function changedOptions(stored: StoredFile, file: StoredOptions): StoredOptions | null {
  const { hints, corrections, mapping, reading } = stored;
  const roles = Object.entries(confirmedRoles(file.mapping)).filter(([field]) =>
    reading.fields.some(({ path }) => path === field),
  );
  const isRemapped = roles.some(([field, role]) => !isDeepStrictEqual(role, mapping?.fields[field]));
  const fields = {
    ...(reading.mapping && unconfirmed(reading.mapping).fields),
    ...mapping?.fields,
    ...Object.fromEntries(roles),
  };
  const said: StoredOptions = {
    hints: restated(hints, file.hints),
    corrections: restated(corrections, file.corrections),
    mapping: isRemapped ? { version: 1, shape: reading.shape ?? "", fields } : mapping,
  };
  return isDeepStrictEqual(said, { hints, corrections, mapping }) ? null : said;
}

/**
 * Names are for the files that they come with. They reach stored files with override, or when a folder comes again
 * with nothing new in it, since they can then mean no others. A mapping also reaches those with open questions.
 * Changes those files in `rows`, and returns them.
 */
export function restate(
  { listed, job }: ReceivedUpload,
  { row, entries, stored }: SourceRows,
  adopted: Set<StoredFile>,
  isRepeat: boolean,
): Set<StoredFile> {
  const isMeant = (file: ReceivedFile, known: StoredFile): boolean =>
    file.isCorrected || (row.folder !== null && known.source_id === row.id && (isRepeat || adopted.has(known)));
  const versions = groupBy(entries, ({ path }) => path);
  const changed = new Set<StoredFile>();
  for (const file of listed) {
    const known = stored.get(file.id);
    if (!known || isSidecar(known)) continue;
    const answers = { hints: {}, corrections: {}, mapping: known.reading.questions.length > 0 ? file.mapping : null };
    const options = isMeant(file, known) ? file : answers;
    if (!changedOptions(known, options)) continue;
    // An appended file's older rows are stored with its earlier versions. One that was given other names is another test.
    const alike = (versions.get(file.path) ?? [])
      .flatMap(({ file_id }) => stored.get(file_id) ?? [])
      .filter(({ hints, corrections }) => isDeepStrictEqual([hints, corrections], [known.hints, known.corrections]));
    for (const version of new Set([known, ...alike])) {
      const said = mayChange(job.writer, version.upload.uploader) && changedOptions(version, options);
      if (said) changed.add(Object.assign(version, said));
    }
  }
  return changed;
}
