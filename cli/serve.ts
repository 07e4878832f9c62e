import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { hostname } from "node:os";
import { setFlagsFromString } from "node:v8";
import { databasePath, packagePath } from "@/db/locations";
import { needsUpgrade } from "@/db/read/sources";
import { createToken, listTokens } from "@/db/tokens";
import { warmUp } from "@/db/views/load-view";
import { removeAbandonedFolders } from "@/jobs/temporary-folder";
import { isRefusal, Refusal } from "@/lib/api/refusal";
import { isLoopback } from "@/server/access";
import { serverConfig, serverDb } from "@/server/config";
import { guard } from "@/server/guard";
import { checkAtStart, explainFailure } from "@/server/health";
import { killWorkers, runJob } from "@/server/run-job";
import { type DatabaseOptions, withDatabase } from "./database";

interface ServeOptions extends DatabaseOptions {
  port: number;
  listen: string;
  publicUrl?: string;
  examples?: boolean;
  private?: boolean;
}

/** For receiving a request, such as a large upload over a slow link. Its answer may take any time. */
const REQUEST_TIMEOUT_MS = 30 * 60_000;
/** A client that is busy packing a large folder would not notice its connection close after Node's five seconds. */
const KEEP_ALIVE_MS = 120_000;

async function listenOn(server: Server, { port, listen }: ServeOptions): Promise<number> {
  await once(server.listen(port, listen), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new Refusal(
      500,
      error.code === "EADDRINUSE"
        ? `Port ${port} is in use. Choose another with --port.`
        : `Cannot listen on ${listen}:${port}: ${error.message}.`,
    );
  });
  return (server.address() as AddressInfo).port;
}

function addressOf({ listen, publicUrl }: ServeOptions, port: number): string {
  const name = listen === "0.0.0.0" || listen === "::" ? hostname() : listen.includes(":") ? `[${listen}]` : listen;
  return publicUrl ?? `http://${name}:${port}`;
}

/** Where the local rule does not let anyone write, a first token is the only way in. */
async function firstSignInLink(options: ServeOptions, address: string): Promise<string | null> {
  const needsToken = !isLoopback(options.listen) || options.publicUrl !== undefined || options.private;
  if (!needsToken || listTokens(serverDb()).some(({ revoked_at }) => !revoked_at)) return null;
  return `${address}/sign-in#token=${await createToken(serverDb(), "admin", true)}`;
}

/** As Next's own standalone server does. To read next.config.ts instead, it would load a compiler of 40 MB. */
function applyBuiltConfig(): void {
  const { config } = JSON.parse(readFileSync(packagePath(".next", "required-server-files.json"), "utf8"));
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(config);
}

function stop(): void {
  killWorkers();
  serverDb().sqlite.close();
  process.exit(0);
}

export async function serve(options: ServeOptions): Promise<void> {
  const development = process.env.INFERBOARD_DEV === "1";
  Object.assign(process.env, { NODE_ENV: development ? "development" : "production" });
  // On a machine with much memory V8 lets garbage grow to several times what is live.
  setFlagsFromString("--heap-growing-percent=40");
  const { listen, publicUrl = null } = options;
  const config = Object.assign(serverConfig(), {
    database: databasePath(options.db),
    listen,
    publicUrl,
    private: options.private === true,
  });
  // The port comes first: a start that fails on it must not leave a database that is no longer new.
  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS, keepAliveTimeout: KEEP_ALIVE_MS });
  const port = await listenOn(server, options);
  const prepare = async (): Promise<RequestListener> => {
    await removeAbandonedFolders();
    if (needsUpgrade(serverDb())) await withDatabase(config.database, () => {});
    checkAtStart();
    if (serverDb().created && options.examples) await runJob("addExamples", undefined);
    if (!development) applyBuiltConfig();
    const app = (await import("next")).default({
      dir: packagePath(),
      dev: development,
      hostname: "localhost",
      port,
      httpServer: server,
    });
    await app.prepare();
    return app.getRequestHandler();
  };
  const ready = prepare();
  server.on("request", (request, response) => {
    ready
      .then((handle) => guard(request, response, development) && handle(request, response))
      .catch((error: unknown) => {
        console.error(error);
        response.destroy();
      });
  });
  const address = addressOf(options, port);
  const link = await ready
    .then(() => firstSignInLink(options, address))
    .catch((error: unknown) => {
      server.close().closeAllConnections();
      throw error;
    });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, stop);
  console.log(
    `Inferboard is at ${address}${publicUrl ? `, listening on ${listen}:${port}` : ""}\nDatabase: ${config.database}`,
  );
  if (link)
    console.log(
      `No token existed, so an admin token was made. Sign in with this link, which is shown only once:\n${link}`,
    );
  warmUp(serverDb()).catch((error: unknown) => isRefusal(explainFailure(error)) || console.error(error));
}
