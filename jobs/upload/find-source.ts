import type { Db } from "@/db/connection";
import { uploadId } from "@/db/ids";
import { type StoredSource, sourceById, sourceNamed, sourcesAt } from "@/db/read/sources";
import { uploadsById } from "@/db/read/uploads";
import { mayChange } from "@/lib/access/permissions";
import type { ReceivedUpload } from "./identify";

/** The source that an upload adds to: the one whose id it gives, else its sender's of that name, else of that place. */
export function earlierSource(db: Db, { job, name }: ReceivedUpload): StoredSource | undefined {
  const { writer, source, location } = job;
  const byId = source ? sourceById(db, source) : undefined;
  if (byId && mayChange(writer, byId.owner)) return byId;
  const named = name ? sourceNamed(db, writer.name, name) : undefined;
  // Checkouts of different projects may take turns in one place.
  return named ?? sourcesAt(db, writer.name, location ? [location] : []).find((found) => !name || found.name === null);
}

/** For an upload of these new files, and for the source that it may start. */
export function unusedId(db: Db, files: string[]): string {
  let id = uploadId(files);
  while (uploadsById(db, [id]).length > 0 || sourceById(db, id)) id = uploadId([id]);
  return id;
}

/** The source's row once it has this upload. */
export function sourceWith(
  { job, name, folder }: ReceivedUpload,
  earlier: StoredSource | undefined,
  id: string,
): StoredSource {
  const { writer, location, pattern = [] } = job;
  return {
    id: earlier?.id ?? id,
    owner: earlier?.owner ?? writer.name,
    scope: earlier?.scope ?? id,
    takes_names: earlier?.takes_names ?? true,
    name: name && name !== earlier?.id ? name : (earlier?.name ?? null),
    location: location ?? earlier?.location ?? null,
    // Clones of one project lie in folders of any name, and a name can be evidence, so the first stays.
    folder: earlier?.folder ?? folder,
    patterns: pattern.length > 0 ? pattern : (earlier?.patterns ?? []),
  };
}
