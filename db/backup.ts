import { existsSync, renameSync, rmSync } from "node:fs";
import type { Database } from "better-sqlite3";
import { Refusal } from "@/lib/api/refusal";
import { faultOf } from "./failures";

/** Copies one consistent state of a live database. The copy gets its name only once it is whole. */
export function copyDatabase(sqlite: Database, destination: string, isStillWanted = (): boolean => true): void {
  const partial = `${destination}.${process.pid}.partial`;
  try {
    sqlite.prepare("VACUUM INTO ?").run(partial);
    if (isStillWanted()) renameSync(partial, destination);
  } catch (error) {
    if (faultOf(error) === "damaged") throw error;
    throw new Refusal(
      500,
      `The backup could not be written to ${destination}: ${(error as Error).message}. Check that its folder exists, may be written and has room.`,
    );
  } finally {
    for (const leftover of [partial, `${partial}-journal`].filter(existsSync)) rmSync(leftover);
  }
}

export function backUp(sqlite: Database, destination: string): void {
  if (existsSync(destination)) throw new Refusal(409, `${destination} already exists. Choose a new name.`);
  copyDatabase(sqlite, destination);
}
