import { expect, it } from "vitest";
import { bareSpeeds } from "../folder";
import { speed } from "../samples";
import { runCli } from "../server";
import { ownServer } from "./client";

const SPEEDS = bareSpeeds(["2026-03-01", "m-8b", 61.4]);

it("inspect gives the evidence of each figure, and the rule and grade of each field", async () => {
  const inspect = async (input, ...flags) => (await runCli(["inspect", "-", ...flags], { input })).stdout;
  const evidenceOf = async (...call) =>
    JSON.parse(await inspect(...call, "--json")).runs[0].points[0].measurements[0].evidence;
  expect(await evidenceOf(speed("m-8b", "desk", 10))).toBe("stated");
  expect(await evidenceOf(SPEEDS)).toBe("guessed");
  expect(await evidenceOf(SPEEDS, "--accept-guesses")).toBe("confirmed");
  const text = await inspect(SPEEDS);
  expect(text).toMatch(/\(guess: 61.4 tok\/s\).*1 figure is a guess/s);
  expect(text).toMatch(/^server_tps +61.4 +decode_tps \(tok\/s\) +guessed +[a-z-]+ +\w/m);
  expect(text).toMatch(/^model +m-8b +model +stated +[a-z-]+ +\w/m);
});

it("a guess sent to a server gets no rank or badge until it is sent with --accept-guesses", async () => {
  const server = await ownServer();
  const ingest = (...flags) => runCli(["ingest", server.file("a.csv", SPEEDS), "--server", server.url, ...flags]);
  const shown = async () => {
    const [{ rank, figure }] = (await server.get("/leaderboard")).rows;
    const [run] = (await server.get(`/runs/${figure.run}`)).rows;
    const [row] = (await server.get("/measurements")).rows;
    return [
      rank,
      run.points[0].measurements[0].evidence,
      row.evidence,
      (await server.get("/badge.svg")).includes("61.4"),
    ];
  };
  expect((await ingest()).stdout).toMatch(/1 figure is a guess.*--accept-guesses/s);
  expect(await shown()).toEqual([null, "guessed", "guessed", false]);
  expect((await ingest("--accept-guesses")).stdout).not.toMatch(/is a guess/);
  expect(await shown()).toEqual([1, "confirmed", "confirmed", true]);
});

it("check fails a file of nothing but guesses, and compares them with --accept-guesses", async () => {
  const server = await ownServer();
  await server.store(SPEEDS, "?host=desk&accept_guesses=true");
  const path = server.file("later.csv", bareSpeeds(["2026-03-09", "m-8b", 61.9]));
  const check = (...flags) => runCli(["check", path, "--host", "desk", "--server", server.url, ...flags]);
  expect(await check()).toMatchObject({ status: 1, stdout: expect.stringContaining("Nothing was checked") });
  expect(await check("--accept-guesses")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("No regression in 1 figure"),
  });
});

it("only its uploader or an admin can accept a stored file's guesses", async () => {
  const server = await ownServer();
  const [kim, lee] = [server.as(await server.token("kim")), server.as(await server.token("lee"))];
  const rank = async () => (await server.get("/leaderboard")).rows[0].rank;
  await kim.store(SPEEDS);
  expect((await lee.store(SPEEDS, "?accept_guesses=true")).files[0].detail).toMatch(/someone else's/);
  expect(await rank()).toBeNull();
  await kim.store(SPEEDS, "?accept_guesses=true");
  expect(await rank()).toBe(1);
});
