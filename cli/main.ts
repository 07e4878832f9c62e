import { CommanderError } from "commander";
import { databasePath } from "@/db/locations";
import { isRefusal } from "@/lib/api/refusal";
import { buildProgram } from "./program";
import { printable } from "./terminal";

const [FAILED, WRONG_USAGE] = [1, 2];

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // `inferboard export | head` closes the pipe early, which is no fault.
  if (error.code === "EPIPE") process.exit();
  // A pipeline that fails passes its error on to its end, and rejects with it too.
  if (error.syscall !== "write") return;
  console.error(`The output could not be written: ${error.message}.`);
  process.exit(FAILED);
});

/** The message for a failure that is no bug. The system's own names the cause and the path. */
async function messageOf(error: unknown, database: string): Promise<string> {
  if (isRefusal(error) || (error instanceof Error && "syscall" in error)) return error.message;
  const { DatabaseError, diagnose } = await import("@/db/failures");
  const fault = diagnose(error, database);
  if (!fault) throw error;
  return new DatabaseError(fault, database).message;
}

const program = buildProgram();
try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  } else {
    console.error(printable(await messageOf(error, databasePath(program.opts().db))));
    process.exitCode = isRefusal(error) && error.status === 400 ? WRONG_USAGE : FAILED;
  }
}
