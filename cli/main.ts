import { CommanderError } from "commander";
import { isRefusal } from "@/lib/api/refusal";
import { buildProgram } from "./program";
import { printable } from "./terminal";

const [FAILED, WRONG_USAGE] = [1, 2];

// `inferboard export | head` closes the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  await buildProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  } else if (isRefusal(error)) {
    console.error(printable(error.message));
    process.exitCode = error.status === 400 ? WRONG_USAGE : FAILED;
  } else if (error instanceof Error && "syscall" in error) {
    // The system's own message names the cause and the path.
    console.error(printable(error.message));
    process.exitCode = FAILED;
  } else {
    throw error;
  }
}
