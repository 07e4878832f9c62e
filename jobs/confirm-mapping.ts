import { isDeepStrictEqual } from "node:util";
import type { Db } from "@/db/connection";
import { filesOfShape, type StoredFile } from "@/db/read/files";
import { mappingsOfShape } from "@/db/read/mappings";
import { rememberMapping, setFileMappings } from "@/db/write/mappings";
import type { Mapping } from "@/lib/results/mapping";
import { confirmedRoles, layered, unconfirmed } from "@/lib/results/roles";
import { holdingFor } from "@/lib/results/stored-mapping";

/** A stored file with another mapping. What the former confirmed does not live on in how it was read before an upgrade. */
export function remapped(file: StoredFile, mapping: Mapping): StoredFile {
  const [former, legacy] = [confirmedRoles(file.mapping), file.legacy_mapping];
  return { ...file, mapping, legacy_mapping: legacy && unconfirmed(legacy, (_, path) => Object.hasOwn(former, path)) };
}

/** The mapping that an uploader has for a shape, with what this one confirms on top. */
export function addedToOwn(db: Db, uploader: string, mapping: Mapping): Mapping {
  return layered(unconfirmed(mapping), holdingFor(uploader, mappingsOfShape(db, mapping.shape))[0]?.mapping, mapping);
}

/** The uploader's stored files of a shape in which `mappingOf` confirms something else, each as it will be. */
export function remappedFiles(
  db: Db,
  uploader: string,
  shape: string,
  mappingOf: (file: StoredFile) => Mapping,
): StoredFile[] {
  return filesOfShape(db, shape)
    .filter(({ upload }) => upload.uploader === uploader)
    .flatMap((file) => {
      const mapping = mappingOf(file);
      return isDeepStrictEqual(confirmedRoles(mapping), confirmedRoles(file.mapping)) ? [] : remapped(file, mapping);
    });
}

/** Remembers a mapping as an uploader's own, and saves those of the files that it changes. */
export function confirmMapping(db: Db, uploader: string, mapping: Mapping, files: StoredFile[]): void {
  rememberMapping(db, uploader, mapping);
  for (const file of files) setFileMappings(db, file);
}
