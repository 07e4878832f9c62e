import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");
const BIN = join(ROOT, "bin", "inferboard.js");

export interface Launch {
  env?: Record<string, string>;
  cwd?: string;
  /** A command that runs the program, such as a shell that sets a limit first. */
  wrapper?: string[];
}

export function temporaryFolder() {
  return mkdtempSync(join(tmpdir(), "inferboard-test-"));
}

/** Starts the built program. A developer's own INFERBOARD_ variables do not reach it. */
export function launch(args: string[], { env = {}, cwd, wrapper = [] }: Launch = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("INFERBOARD_"));
  const [command, ...rest] = [...wrapper, process.execPath, BIN, ...args];
  const child = spawn(command, rest, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const)
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  const ended = once(child, "close").then(([status]) => ({ status: status as number | null, ...output }));
  return { child, output, ended };
}

/** Runs a command to its end, and gives its exit status and what it printed. */
export function runCli(args: string[], { input = "", ...options }: Launch & { input?: string } = {}) {
  const { child, ended } = launch(args, options);
  child.stdin.on("error", () => {}).end(input);
  return ended;
}

/** Serves the production build on a free port, from a temporary database unless `database` names one. */
export async function startServer(args: string[] = [], options: Launch & { database?: string } = {}) {
  const folder = temporaryFolder();
  const database = options.database ?? join(folder, "inferboard.db");
  const spool = join(folder, "tmp");
  mkdirSync(spool);
  const { child, output, ended } = launch(["serve", "--port", "0", "--db", database, ...args], {
    ...options,
    env: { TMPDIR: spool, ...options.env },
  });
  const port = await new Promise((resolve, reject) => {
    child.stdout.on("data", () => {
      const found = /:(\d+)\nDatabase: /.exec(output.stdout);
      if (found) resolve(found[1]);
    });
    ended.then(({ stderr }) => reject(new Error(`The server did not start: ${stderr}`)));
  }).catch((error) => {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  });
  return {
    url: `http://127.0.0.1:${port}`,
    database,
    /** For a test's own files; removed by `stop`. */
    folder,
    /** The server's temporary folder. */
    spool,
    pid: child.pid as number,
    output,
    /** Runs the CLI on the server's database. */
    cli: (cliArgs: string[], cliOptions: Parameters<typeof runCli>[1] = {}) =>
      runCli([...cliArgs, "--db", database], cliOptions),
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      await ended;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;
