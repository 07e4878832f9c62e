import { and, eq, exists, inArray, type SQL, sql } from "drizzle-orm";
import type { OpenGuesses } from "@/lib/results/guesses";
import { sumBy, unique } from "@/lib/util/collections";
import { read, remember } from "../cache";
import type { Db } from "../connection";
import { files, readings, runs, sources } from "../schema";

export interface FigureCounts {
  id: string;
  folder: string | null;
  name: string;
  upload: string;
  measurements: number;
  guesses: number;
}

/** A literal, since SQLite uses no partial index for a bound value. */
const HAS_GUESSES = sql`${readings.guesses} > 0`;

/** A file that is withdrawn or left out keeps its counts, and has no runs. */
function hasRuns({ orm }: Db): SQL {
  return exists(orm.select({ key: runs.key }).from(runs).where(eq(runs.file_id, files.id)));
}

/** For each file whose results are stored. */
export function figureCounts(db: Db): FigureCounts[] {
  const { measurements, guesses } = readings;
  return db.orm
    .select({ id: files.id, folder: sources.folder, name: files.name, upload: files.upload_id, measurements, guesses })
    .from(files)
    .innerJoin(readings, eq(readings.file_id, files.id))
    .innerJoin(sources, eq(sources.id, files.source_id))
    .where(hasRuns(db))
    .orderBy(sources.folder, files.name)
    .all();
}

/** Null where no figure waits to be confirmed. */
export function openGuesses(db: Db): OpenGuesses | null {
  const find = (): OpenGuesses | null => {
    const found = db.orm
      .select({ upload: files.upload_id, guesses: readings.guesses })
      .from(readings)
      .innerJoin(files, eq(files.id, readings.file_id))
      .where(and(HAS_GUESSES, hasRuns(db)))
      .all();
    const [only, another] = unique(found.map(({ upload }) => upload));
    return only ? { count: sumBy(found, ({ guesses }) => guesses), upload: another ? null : only } : null;
  };
  return read(db, () => remember(db, "guesses", find));
}

/** Whether a file with runs of this setup has guesses. */
export function mayHaveGuesses(db: Db, setup: number): boolean {
  const find = (): Set<number> => {
    const guessing = db.orm.select({ id: readings.file_id }).from(readings).where(HAS_GUESSES);
    const found = db.orm.selectDistinct({ key: runs.setup_key }).from(runs).where(inArray(runs.file_id, guessing));
    return new Set(found.all().map(({ key }) => key));
  };
  return remember(db, "setups with guesses", find).has(setup);
}
