import { spawn } from "node:child_process";
import { once } from "node:events";
import { Agent, get } from "node:http";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const agent = new Agent({ keepAlive: true });

/** Milliseconds to the last byte. Anything but 200 is an error, so that a failure cannot pass for speed. */
export function timed(url) {
  const started = performance.now();
  return new Promise((resolve, reject) => {
    get(url, { agent }, (response) => {
      if (response.statusCode !== 200) reject(new Error(`${url} answered ${response.statusCode}`));
      response.resume().on("end", () => resolve(performance.now() - started));
    }).on("error", reject);
  });
}

export async function requestsPerSecond(nextUrl, connections, seconds) {
  const started = performance.now();
  let count = 0;
  const loop = async () => {
    for (; performance.now() - started < seconds * 1000; count++) await timed(nextUrl());
  };
  await Promise.all(Array.from({ length: connections }, loop));
  return count / ((performance.now() - started) / 1000);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a server on loopback and waits until `readyPath` answers. It ends with this process at the latest. */
export async function startServer(command, argsFor, readyPath) {
  const port = await freePort();
  const child = spawn(command, argsFor(String(port)), { stdio: "ignore" });
  const stop = () => child.kill();
  process.once("exit", stop);
  const url = `http://127.0.0.1:${port}`;
  for (let attempt = 0; attempt < 300; attempt++) {
    if (await timed(url + readyPath).catch(() => false)) return { url, pid: child.pid, stop };
    await sleep(100);
  }
  throw new Error(`${command} did not start.`);
}
