import { existsSync, renameSync, rmSync } from "node:fs";
import { Refusal } from "@/lib/refusal";
import type { Db } from "./connection";

/** Copies one consistent state of a live database. The copy gets its name only once it is whole. */
export function backUp(db: Db, destination: string): void {
  if (existsSync(destination)) throw new Refusal(409, `${destination} already exists. Choose a new name.`);
  const partial = `${destination}.partial`;
  try {
    rmSync(partial, { force: true });
    db.sqlite.prepare("VACUUM INTO ?").run(partial);
    renameSync(partial, destination);
  } catch (error) {
    rmSync(partial, { force: true });
    throw new Refusal(500, `The backup could not be written to ${destination}: ${(error as Error).message}.`);
  }
}
