import { mkdtempSync, rmSync, statSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite, { type Database } from "better-sqlite3";

const PREFIX = "inferboard-upload-";
const LOCK_FILE = "in-use";
const WHOLLY = { recursive: true, force: true };

interface TemporaryFolder {
  path: string;
  remove(): Promise<void>;
}

/** The lock of each folder that this process has. */
const locks = new Map<string, Database>();
process.on("exit", () => {
  for (const [path, lock] of locks) {
    lock.close();
    rmSync(path, WHOLLY);
  }
});

/**
 * Locks a folder until the lock is closed or the process ends, or throws. Node has no file locks, but SQLite does. A
 * process id would not tell a live owner: ids are used again, and each container has its own.
 */
function lockFolder(path: string): Database {
  const lock = new Sqlite(join(path, LOCK_FILE), { timeout: 0 });
  try {
    return lock.exec(`
      PRAGMA locking_mode = EXCLUSIVE;
      PRAGMA synchronous = OFF;
      PRAGMA journal_mode = MEMORY;
      BEGIN EXCLUSIVE;
      COMMIT`);
  } catch (error) {
    lock.close();
    throw error;
  }
}

/** A folder for incoming files. It goes when the process exits, or after a kill with `removeAbandonedFolders`. */
export async function createTemporaryFolder(): Promise<TemporaryFolder> {
  const path = mkdtempSync(join(tmpdir(), PREFIX));
  const remove = async (): Promise<void> => {
    locks.get(path)?.close();
    await rm(path, WHOLLY);
    locks.delete(path);
  };
  try {
    locks.set(path, lockFolder(path));
  } catch (error) {
    await remove();
    throw error;
  }
  return { path, remove };
}

/** Removes the folders of processes that were killed. */
export async function removeAbandonedFolders(): Promise<void> {
  const names = await readdir(tmpdir()).catch(() => []);
  for (const path of names.filter((name) => name.startsWith(PREFIX)).map((name) => join(tmpdir(), name))) {
    try {
      // The file is empty until its owner has locked it.
      if (statSync(join(path, LOCK_FILE)).size === 0) continue;
      lockFolder(path).close();
      await rm(path, WHOLLY);
    } catch {
      // It is in use, or another user's.
    }
  }
}
