import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { median } from "simple-statistics";
import { type Server, timed } from "./http";
import { PATHS } from "./queries";

type Route = keyof typeof PATHS;

const WARM_UP_ROUNDS = 400;
const ROUNDS = 600;
const PAUSE_MS = 10;

/** The p50 of each route on each server. They take turns, so that a noisy moment falls on all alike. */
export async function medians(servers: Server[], routes: Route[]): Promise<Partial<Record<Route, number>>[]> {
  const turns = servers.map((server) => routes.map((route) => ({ server, route, samples: [] as number[] })));
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round += 10) {
    for (const { server, route, samples } of turns.flat()) {
      for (let repeat = 0; repeat < 10; repeat++) {
        const ms = await timed(server.url + PATHS[route](server.nextView()));
        if (round >= 0) samples.push(ms);
      }
    }
  }
  return turns.map((own) => Object.fromEntries(own.map(({ route, samples }) => [route, median(samples)])));
}

/** The times of one request after another, for as long as `work` takes. */
export async function samplesDuring(nextUrl: () => string, work: Promise<unknown>): Promise<number[]> {
  let done = false;
  const finished = work.finally(() => {
    done = true;
  });
  const samples: number[] = [];
  while (!done) {
    samples.push(await timed(nextUrl()));
    await sleep(PAUSE_MS);
  }
  await finished;
  return samples;
}

export function residentMib(pid: number): number {
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024;
}

/** Every script that the leaderboard's HTML loads in a current browser, gzipped. */
export async function firstLoadKb(url: string): Promise<number> {
  const html = await (await fetch(url)).text();
  const tags = [...html.matchAll(/<script[^>]* src="([^"]+)"[^>]*>/g)].filter(([tag]) => !/nomodule/i.test(tag));
  let bytes = 0;
  for (const source of new Set(tags.map(([, found]) => found)))
    bytes += gzipSync(await (await fetch(url + source)).arrayBuffer()).length;
  return bytes / 1000;
}
