import { spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { Agent, get, request } from "node:http";
import { type AddressInfo, createServer } from "node:net";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI } from "./commands";
import { PATHS, type View, views } from "./queries";

export interface Started {
  url: string;
  pid: number;
  stop(): void;
}

export interface Server extends Started {
  nextView(): View;
}

const agent = new Agent({ keepAlive: true });

/** Milliseconds to the last byte. Anything but 200 is an error, so that a failure cannot pass for speed. */
export function timed(url: string): Promise<number> {
  const started = performance.now();
  return new Promise((resolve, reject) => {
    get(url, { agent }, (response) => {
      if (response.statusCode !== 200) reject(new Error(`${url} answered ${response.statusCode}`));
      response.resume().on("end", () => resolve(performance.now() - started));
    }).on("error", reject);
  });
}

export async function requestsPerSecond(nextUrl: () => string, connections: number, seconds: number): Promise<number> {
  const started = performance.now();
  let count = 0;
  const loop = async (): Promise<void> => {
    for (; performance.now() - started < seconds * 1000; count++) await timed(nextUrl());
  };
  await Promise.all(Array.from({ length: connections }, loop));
  return count / ((performance.now() - started) / 1000);
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Starts a server on loopback and waits until `readyPath` answers. It ends with this process at the latest. */
export async function startServer(
  command: string,
  argsFor: (port: string) => string[],
  readyPath: string,
): Promise<Started> {
  const port = await freePort();
  const child = spawn(command, argsFor(String(port)), { stdio: "ignore" });
  const stop = (): boolean => child.kill();
  process.once("exit", stop);
  const url = `http://127.0.0.1:${port}`;
  for (let attempt = 0; attempt < 300; attempt++) {
    if (await timed(url + readyPath).catch(() => false)) return { url, pid: child.pid ?? 0, stop };
    await sleep(100);
  }
  throw new Error(`${command} did not start.`);
}

export async function serve(database: string, contextCount: number): Promise<Server> {
  const argsFor = (port: string): string[] => [CLI, "serve", "--db", database, "--port", port];
  return { ...(await startServer(process.execPath, argsFor, PATHS.health())), nextView: views(contextCount) };
}

export async function upload(server: Server, path: string): Promise<void> {
  const post = request(`${server.url}/api/v1/uploads?name=${basename(path)}`, { method: "POST" });
  const [response] = await once(createReadStream(path).pipe(post), "response");
  await once(response.resume(), "end");
  if (response.statusCode !== 201) throw new Error(`The upload answered ${response.statusCode}`);
}
