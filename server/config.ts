import { type Db, openDatabase } from "@/db/connection";
import { databasePath } from "@/db/locations";

export interface ServerConfig {
  database: string;
  listen: string;
  /** An origin, without a trailing slash. */
  publicUrl: string | null;
  private: boolean;
}

/** The HTTP server and each of Next's routes are separate bundles, so what they share hangs on the global object. */
export function shared<Value>(name: string, create: () => Value): Value {
  const values = globalThis as unknown as Record<symbol, Value | undefined>;
  const key = Symbol.for(`inferboard.${name}`);
  values[key] ??= create();
  return values[key];
}

/** Until `serve` says where it listens, nothing is taken to be local. */
export function serverConfig(): ServerConfig {
  return shared("config", () => ({ database: databasePath(), listen: "", publicUrl: null, private: false }));
}

export function serverDb(): Db {
  return shared("db", () => openDatabase(serverConfig().database));
}
