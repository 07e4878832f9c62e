import { isDeepStrictEqual } from "node:util";
import type { Db } from "@/db/connection";
import { filesOfShape, type StoredFile } from "@/db/read/files";
import { mappingsOfShape, visibleMapping } from "@/db/read/mappings";
import { writeAlone } from "@/db/transactions";
import { deleteMappingRow, saveMapping, setFileMappings } from "@/db/write/mappings";
import { requireAdmin } from "@/lib/access/permissions";
import type { Writer } from "@/lib/access/writer";
import type { MappingChange, Reread } from "@/lib/api/mappings";
import { Refusal } from "@/lib/api/refusal";
import { confirmedRoles, unconfirmed, withRoles, withRolesGiven } from "@/lib/results/roles";
import { holdingFor, offeredTo, type StoredMapping } from "@/lib/results/stored-mapping";
import { remapped } from "./confirm-mapping";
import { rebuildSources } from "./rebuild-source";

interface MappingJob {
  id: string;
  writer: Writer;
}

/** The stored files that read differently once `after` takes the place of `before`, each as it will be. */
function affectedFiles(db: Db, before: StoredMapping, after: StoredMapping | null): StoredFile[] {
  const earlier = mappingsOfShape(db, before.shape);
  const later = [...(after ? [after] : []), ...earlier.filter(({ id }) => id !== before.id)];
  return filesOfShape(db, before.shape).flatMap((file) => {
    const { uploader } = file.upload;
    const [was = {}, next = {}] = [earlier, later].map((all) => confirmedRoles(holdingFor(uploader, all)[0]?.mapping));
    // A file may have roles of its own, from when its script wrote something else. Only what changes reaches it.
    const changes = (path: string): boolean => !isDeepStrictEqual(was[path], next[path]);
    const kept = unconfirmed(file.mapping ?? unconfirmed(before.mapping), (_, path) => changes(path));
    const mapping = withRoles(kept, Object.fromEntries(Object.entries(next).filter(([path]) => changes(path))));
    if (isDeepStrictEqual(confirmedRoles(mapping), confirmedRoles(file.mapping))) return [];
    return { ...remapped(file, mapping), offered: file.guesses_accepted ? file.offered : offeredTo(uploader, later) };
  });
}

/** `change` gives the mapping as it is to be, or null to delete it. */
function replaceMapping(
  db: Db,
  { id, writer, dry_run }: MappingJob & { dry_run?: boolean },
  change: (before: StoredMapping) => StoredMapping | null,
): Promise<Reread> {
  const replace = async (): Promise<Reread> => {
    const before = visibleMapping(db, id, writer);
    if (before.shared) requireAdmin(writer, "change a shared mapping. Correct one of your own files instead");
    const after = change(before);
    const files = affectedFiles(db, before, after);
    if (!dry_run) {
      if (after) saveMapping(db, after);
      else deleteMappingRow(db, id);
      for (const file of files) setFileMappings(db, file);
      await rebuildSources(
        db,
        files.map(({ source_id }) => source_id),
        { isRemapped: true },
      );
    }
    const others = files.filter(({ upload }) => upload.uploader !== before.owner);
    return { files: files.length, files_of_others: others.length };
  };
  return dry_run ? replace() : writeAlone(db, replace);
}

export function changeMapping(db: Db, job: MappingJob & MappingChange): Promise<Reread> {
  return replaceMapping(db, job, (before) => {
    const { roles = {}, shared = before.shared } = job;
    if (shared !== before.shared) requireAdmin(job.writer, "share a mapping");
    const isOwn = (other: StoredMapping): boolean => other.owner === before.owner && !other.shared;
    if (before.shared && !shared && mappingsOfShape(db, before.shape).some(isOwn))
      throw new Refusal(409, `${before.owner} has another mapping for this shape by now. Delete this one instead.`);
    const stray = Object.keys(roles).find((path) => !Object.hasOwn(before.mapping.fields, path));
    if (stray !== undefined) throw new Refusal(400, `The mapping has no field "${stray}".`);
    return { ...before, shared, mapping: withRolesGiven(before.mapping, roles), updated_at: new Date().toISOString() };
  });
}

export function deleteMapping(db: Db, job: MappingJob & { dry_run?: boolean }): Promise<Reread> {
  return replaceMapping(db, job, () => null);
}
