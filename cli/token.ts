import { databasePath } from "@/db/locations";
import { createToken, listTokens, revokeToken } from "@/db/tokens";
import { type DatabaseOptions, existingDatabasePath, withDatabase } from "./database";
import { textTable } from "./terminal";

export async function create(name: string, options: DatabaseOptions & { admin?: boolean }): Promise<void> {
  console.log(await withDatabase(databasePath(options.db), (db) => createToken(db, name, options.admin === true)));
  console.error("Keep this token: it is not shown again. From now on, writing to the server takes a token.");
}

export async function list(options: DatabaseOptions): Promise<void> {
  const tokens = await withDatabase(existingDatabasePath(options), listTokens);
  const rows = tokens.map(({ name, admin, created_at, revoked_at }) => [
    name,
    admin ? "admin" : "uploader",
    created_at.slice(0, 10),
    revoked_at ? `revoked ${revoked_at.slice(0, 10)}` : "live",
  ]);
  console.log(
    rows.length > 0
      ? textTable({ columns: ["Name", "Role", "Created", "Status"], numeric: [], rows })
      : "There are no tokens.",
  );
}

export async function revoke(name: string, options: DatabaseOptions): Promise<void> {
  await withDatabase(existingDatabasePath(options), (db) => revokeToken(db, name));
  console.log(`Revoked ${name}.`);
}
