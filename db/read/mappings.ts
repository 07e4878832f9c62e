import { desc, eq, or, type SQL, sql } from "drizzle-orm";
import { mayChange } from "@/lib/access/permissions";
import type { Writer } from "@/lib/access/writer";
import type { Mappings, MappingsQuery } from "@/lib/api/mappings";
import { Refusal } from "@/lib/api/refusal";
import { confirmsAnything } from "@/lib/results/roles";
import { holdingFor, type StoredMapping } from "@/lib/results/stored-mapping";
import { groupBy } from "@/lib/util/collections";
import type { Db } from "../connection";
import { isAmong } from "../prepared";
import { files, mappings, readings, uploads } from "../schema";

const MAX_LISTED_FILES = 20;

/** The latest first. */
export function mappingsWhere(db: Db, condition?: SQL): StoredMapping[] {
  return db.orm.select().from(mappings).where(condition).orderBy(desc(mappings.updated_at), desc(sql`rowid`)).all();
}

export function mappingsOfShape(db: Db, shape: string): StoredMapping[] {
  return mappingsWhere(db, eq(mappings.shape, shape));
}

/** Field patterns are as the files have them, unredacted, so a mapping that is not shared is as private as an original. */
export function visibleMapping(db: Db, id: string, writer: Writer): StoredMapping {
  const [found] = mappingsWhere(db, eq(mappings.id, id));
  if (!found) throw new Refusal(404, `There is no mapping "${id}".`);
  if (!found.shared && !mayChange(writer, found.owner))
    throw new Refusal(403, "This mapping is someone else's. Only they or an admin may open or change it.");
  return found;
}

function mappedFiles(
  db: Db,
  shapes: string[],
): (Mappings["rows"][number]["files"][number] & { shape: string | null })[] {
  const { id, name, upload_id: upload, mapping } = files;
  return db.orm
    .select({ id, name, upload, mapping, uploader: uploads.uploader, shape: readings.shape })
    .from(files)
    .innerJoin(uploads, eq(uploads.id, upload))
    .innerJoin(readings, eq(readings.file_id, id))
    .where(isAmong(readings.shape, shapes))
    .orderBy(desc(sql`${files}.rowid`))
    .all()
    .flatMap(({ mapping: own, ...file }) => (confirmsAnything(own) ? file : []));
}

export function listMappings(db: Db, writer: Writer, { limit, offset }: MappingsQuery): Mappings {
  const all = mappingsWhere(
    db,
    writer.admin ? undefined : or(eq(mappings.owner, writer.name), eq(mappings.shared, true)),
  );
  const page = all.slice(offset, offset + limit);
  const byShape = groupBy(
    mappedFiles(
      db,
      page.map(({ shape }) => shape),
    ),
    ({ shape }) => shape,
  );
  const rows = page.map(({ shape, ...stored }) => {
    const rivals = mappingsOfShape(db, shape);
    const users = (byShape.get(shape) ?? []).filter(
      ({ uploader }) => holdingFor(uploader, rivals)[0]?.id === stored.id,
    );
    const listed = users.slice(0, MAX_LISTED_FILES).map(({ shape: _, ...file }) => file);
    return { ...stored, files: listed, files_total: users.length };
  });
  return { total: all.length, offset, limit, rows };
}
