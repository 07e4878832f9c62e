import type { Db } from "@/db/connection";
import { mappingsWhere } from "@/db/read/mappings";
import type { FileMappings } from "@/db/write/mappings";
import type { FileReading } from "@/ingest/source/source";
import type { SourceFile } from "@/ingest/source/source-file";
import { isGuess } from "@/lib/results/evidence";
import { hasShape, type KnownMappings, type Mapping } from "@/lib/results/mapping";
import type { Reading } from "@/lib/results/reading";
import { asRead, confirmedRoles, confirmsAnything, layered, unconfirmed } from "@/lib/results/roles";
import { knownTo } from "@/lib/results/stored-mapping";
import { groupBy } from "@/lib/util/collections";
import { addedToOwn, confirmMapping, remappedFiles } from "../confirm-mapping";
import type { ReceivedUpload } from "./identify";

export type KeptMappings = Pick<FileMappings, "mapping" | "offered">;

export interface Confirmed {
  uploader: string;
  mapping: Mapping;
}

/** A mapping that comes with one file holds for the upload's other files of its shape, on top of the remembered one. */
export function mappingsForUpload(db: Db, { listed, job }: ReceivedUpload): KnownMappings {
  const { remembered, offered } = knownTo(job.writer.name, mappingsWhere(db));
  // Recalled, a mapping written by hand would lend its made-up shape to the file, and all such scripts would share one.
  const given = listed.flatMap(({ mapping }) => (mapping && hasShape(mapping) ? mapping : []));
  const firsts = [...groupBy(given, ({ shape }) => shape).values()].flatMap((own) => own.slice(0, 1));
  const earlier = (first: Mapping): Mapping | undefined => remembered.find(({ shape }) => shape === first.shape);
  return { remembered: [...firsts.map((first) => layered(first, earlier(first), first)), ...remembered], offered };
}

function confirmsAnyOf(mapping: Mapping | null, fields: Reading["fields"]): boolean {
  const roles = confirmedRoles(mapping);
  return fields.some(({ path }) => Object.hasOwn(roles, path));
}

/** A mapping that was sent for a whole folder confirms only the files that have its fields. */
export function usesOwnMapping({ mapping }: SourceFile, { fields, mapping: read }: Reading): boolean {
  return confirmsAnyOf(mapping, fields) || (mapping?.shape === read?.shape && confirmsAnything(mapping));
}

/**
 * What a new file keeps of the mappings that it was read with, so that it reads the same at every rebuild. Only the
 * roles that a person gave are confirmed in it.
 */
export function keptMappings({ file, outcomes }: FileReading, reading: Reading): KeptMappings {
  const guessed = reading.fields.filter(isGuess);
  const offered = (file.offered ?? []).filter((mapping) => confirmsAnyOf(mapping, guessed));
  if (!reading.mapping) return { mapping: null, offered };
  const shapes = new Set(outcomes.map(({ shape }) => shape));
  const recalled = [...shapes].map((shape) => file.remembered.find((mapping) => mapping.shape === shape));
  const said = confirmedRoles(layered(unconfirmed(reading.mapping), ...recalled, file.mapping));
  const mapping = asRead(reading.mapping, said);
  return { mapping: confirmsAnything(mapping) || recalled.some(Boolean) ? mapping : null, offered };
}

/**
 * Remembers the mappings that came with files. The uploader's stored files take from them only the roles that nobody
 * has confirmed there, since the script may have changed since. Returns the sources to read again.
 */
export function rememberConfirmed(db: Db, confirmed: Confirmed[]): string[] {
  return [...groupBy(confirmed, ({ uploader, mapping }) => `${mapping.shape} ${uploader}`).values()].flatMap((own) => {
    const [{ uploader, mapping: first }, ...rest] = own as [Confirmed, ...Confirmed[]];
    const given = layered(first, ...rest.map(({ mapping }) => mapping));
    const files = remappedFiles(db, uploader, given.shape, (file) => layered(given, file.mapping));
    confirmMapping(db, uploader, addedToOwn(db, uploader, given), files);
    return files.map(({ source_id }) => source_id);
  });
}
