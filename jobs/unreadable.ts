import type { Db } from "@/db/connection";
import { runPlacesOf, type StoredFile } from "@/db/read/files";
import type { Entry } from "@/db/read/sources";
import type { FileReading } from "@/ingest/source/source";
import { Refusal } from "@/lib/api/refusal";
import type { Outcome } from "@/lib/source/outcome";

/** A stored file, or a member of a stored archive, that today's readers refuse. */
export interface Unreadable {
  /** The stored file's id. */
  file: string;
  path: string;
  /** A whole sentence. */
  reason: string;
}

export type OnUnreadable = (unreadable: Unreadable) => void;

export const RESULTS_KEPT = "Its stored results were kept.";

/** A new mapping may well leave a file without results, so only outright refusals count then. */
function failuresIn({ outcomes, error }: FileReading, isRemapped: boolean): Outcome[] {
  const hasNoResult = ({ kind }: Outcome): boolean =>
    kind === "passed_over" || (kind === "sidecar" && (error !== null || outcomes.length > 1));
  return outcomes.filter((outcome) => outcome.kind === "refused" || (!isRemapped && hasNoResult(outcome)));
}

/** The parts of a file that have results in the database and give none today. */
export function findUnreadable(
  db: Db,
  file: StoredFile,
  entry: Entry,
  read: FileReading,
  isRemapped: boolean,
): Unreadable[] {
  const failures = failuresIn(read, isRemapped);
  if (failures.length === 0) return [];
  const places = runPlacesOf(db, file.id);
  const earlier = new Map(entry.outcomes.map((outcome) => [outcome.path, outcome]));
  const isLost = ({ path, kind }: Outcome): boolean => {
    if (path === entry.path) return places.length > 0 || kind === "refused";
    const before = earlier.get(path);
    if (before) return places.length > 0 && (before.kind === "result" || !!before.detail?.endsWith(RESULTS_KEPT));
    // Format 1 listed no members, but a run's place starts with the name of its own.
    return places.some((at) => `/${at}:`.includes(`${path.slice(entry.path.length)}:`));
  };
  return failures.filter(isLost).map(({ path, kind, detail }) => {
    const cause = path === entry.path && read.error ? read.error.message : "No benchmark result is found in it";
    return { file: file.id, path, reason: (kind === "refused" && detail) || `${cause}.` };
  });
}

/** So that the source's report names each of them, whatever had the source read again. */
export function markUnreadable(outcomes: Outcome[], unreadable: Unreadable[]): Outcome[] {
  const reasons = new Map(unreadable.map(({ path, reason }) => [path, reason]));
  return outcomes.map((outcome) => {
    const reason = reasons.get(outcome.path);
    return reason ? { ...outcome, kind: "refused", detail: `${reason} ${RESULTS_KEPT}` } : outcome;
  });
}

/** A correction cannot reach results that are kept as they are, and must not seem to have. */
export function refuseToCorrect(files: { id: string }[]): OnUnreadable {
  return ({ file, path, reason }) => {
    if (files.some(({ id }) => id === file))
      throw new Refusal(422, `${path}: ${reason} Results that cannot be read again cannot be corrected.`);
  };
}
