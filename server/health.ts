import { accessSync, constants } from "node:fs";
import { read } from "@/db/cache";
import { DatabaseError, diagnose, type Fault, faultOfFile, findDamage } from "@/db/failures";
import { Refusal } from "@/lib/api/refusal";
import { serverConfig, serverDb, shared } from "./config";

/** These may pass by themselves. Any other fault stands until the server is started again. */
const PASSING_FAULTS: Fault[] = ["diskFull", "locked"];
const PASSING_MS = 60_000;

/** Each fault that was met, with the time until which it stands. */
function knownFaults(): Map<Fault, number> {
  return shared("faults", () => new Map());
}

/** Logs a fault once, and has `/health` report it. Only the log names the path. */
function reportFault(fault: Fault): DatabaseError {
  if ((knownFaults().get(fault) ?? 0) < Date.now())
    console.error(new DatabaseError(fault, serverConfig().database).message);
  knownFaults().set(fault, PASSING_FAULTS.includes(fault) ? Date.now() + PASSING_MS : Infinity);
  return new DatabaseError(fault);
}

/** A failure that is the database's, as a refusal that says so; any other error as it is. */
export function explainFailure(error: unknown): unknown {
  const fault = diagnose(error, serverConfig().database);
  return fault ? reportFault(fault) : error;
}

/** SQLite opens a read-only file without a word, and goes on reading one that is deleted. */
function checkFile(): void {
  const { database } = serverConfig();
  try {
    for (const suffix of ["", "-wal", "-shm"]) accessSync(database + suffix, constants.W_OK);
  } catch (error) {
    reportFault(faultOfFile(error));
  }
}

/** Finds what is wrong before a request does. The server starts all the same, and serves what it can. */
export function checkAtStart(): void {
  checkFile();
  const damage = findDamage(serverConfig().database);
  if (damage) reportFault(damage);
}

export function requireHealthy(): void {
  checkFile();
  try {
    read(serverDb(), () => {});
  } catch (error) {
    if (explainFailure(error) === error) throw error;
  }
  for (const [fault, until] of knownFaults())
    if (until > Date.now()) throw new Refusal(503, new DatabaseError(fault).message);
}
