import { randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Mapping } from "@/lib/results/mapping";
import type { StoredMapping } from "@/lib/results/stored-mapping";
import type { Db } from "../connection";
import { mappingsOfShape } from "../read/mappings";
import { files, mappings } from "../schema";

export function saveMapping(db: Db, row: StoredMapping): void {
  db.orm.insert(mappings).values(row).onConflictDoUpdate({ target: mappings.id, set: row }).run();
}

/** Never changes a shared mapping, which other people's files rest on. Its owner gets a private one beside it. */
export function rememberMapping(db: Db, owner: string, mapping: Mapping): void {
  const own = mappingsOfShape(db, mapping.shape).find((one) => one.owner === owner && !one.shared);
  const id = own?.id ?? randomBytes(6).toString("hex");
  saveMapping(db, { id, owner, shape: mapping.shape, shared: false, mapping, updated_at: new Date().toISOString() });
}

export function deleteMappingRow(db: Db, id: string): void {
  db.orm.delete(mappings).where(eq(mappings.id, id)).run();
}

export type FileMappings = Pick<typeof files.$inferSelect, "id" | "mapping" | "offered" | "legacy_mapping">;

export function setFileMappings(db: Db, { id, mapping, offered, legacy_mapping }: FileMappings): void {
  db.orm.update(files).set({ mapping, offered, legacy_mapping }).where(eq(files.id, id)).run();
}
