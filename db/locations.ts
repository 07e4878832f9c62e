import { join, resolve } from "node:path";

/** A file that ships with the package. The launcher sets the root, since bundles do not know where they are. */
export function packagePath(...parts: string[]): string {
  return join(/* turbopackIgnore: true */ process.env.INFERBOARD_ROOT ?? process.cwd(), ...parts);
}

export function databasePath(flag?: string): string {
  return resolve(/* turbopackIgnore: true */ flag || process.env.INFERBOARD_DB || "data/inferboard.db");
}
