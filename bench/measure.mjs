import { execFileSync } from "node:child_process";
import { createReadStream } from "node:fs";
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { median, quantile } from "simple-statistics";
import { timed } from "./http.mjs";
import { PATHS } from "./queries.mjs";

const WARM_UP_ROUNDS = 400;
const ROUNDS = 600;
const PAUSE_MS = 10;

export function secondsToRun(args) {
  const started = performance.now();
  execFileSync(process.execPath, args, { stdio: ["ignore", "ignore", "pipe"] });
  return (performance.now() - started) / 1000;
}

/** The p50 of each route on each server. They take turns, so that a noisy moment falls on all alike. */
export async function medians(servers, routes) {
  const samples = servers.map(() => Object.fromEntries(routes.map((route) => [route, []])));
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round += 10) {
    for (const [index, { url, nextView }] of servers.entries()) {
      for (const route of routes) {
        for (let repeat = 0; repeat < 10; repeat++) {
          const ms = await timed(url + PATHS[route](nextView()));
          if (round >= 0) samples[index][route].push(ms);
        }
      }
    }
  }
  return samples.map((ofServer) => Object.fromEntries(routes.map((route) => [route, median(ofServer[route])])));
}

/** The leaderboard's p95 for as long as `work` takes. */
export async function p95During(server, work) {
  let done = false;
  const finished = work.finally(() => {
    done = true;
  });
  const samples = [];
  while (!done) {
    samples.push(await timed(server.url + PATHS.leaderboard(server.nextView())));
    await sleep(PAUSE_MS);
  }
  await finished;
  return quantile(samples, 0.95);
}

export function upload(server, path) {
  return new Promise((resolve, reject) => {
    const post = request(`${server.url}/api/v1/uploads?name=synthetic.csv`, { method: "POST" }, (response) => {
      response
        .resume()
        .on("end", () =>
          response.statusCode === 201 ? resolve() : reject(new Error(`The upload answered ${response.statusCode}`)),
        );
    });
    createReadStream(path).pipe(post.on("error", reject));
  });
}

export function residentMib(pid) {
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024;
}

/** Every script that the leaderboard's HTML loads in a current browser, gzipped. */
export async function firstLoadKb(url) {
  const html = await (await fetch(url)).text();
  const tags = html.match(/<script[^>]* src="[^>]*>/g).filter((tag) => !/nomodule/i.test(tag));
  let bytes = 0;
  for (const source of new Set(tags.map((tag) => /src="([^"]+)"/.exec(tag)[1]))) {
    bytes += gzipSync(await (await fetch(url + source)).arrayBuffer()).length;
  }
  return bytes / 1000;
}
