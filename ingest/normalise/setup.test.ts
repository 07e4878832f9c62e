import { expect, test } from "vitest";
import type { Run } from "@/lib/results/reading";
import { readText } from "@/test/read-text";
import type { DraftRun } from "../draft";
import { normaliseRuns } from "./runs";

type Stated = Partial<DraftRun>;

function runsOf(stated: Stated[]): Run[] {
  const drafts = stated.map((draft) => ({ at: "/", points: [], ...draft }));
  return normaliseRuns([{ format: "test", member: null, drafts }], []);
}

test.each([
  ["Tiny-3B [draft=4]", { model: "tiny-3b", settings: { draft: "4" } }],
  ["Tiny-3B (tp=2)", { model: "tiny-3b", settings: { tp: "2" } }],
  ["Tiny-3B [Two Cards]", { model: "tiny-3b", settings: { variant: "two cards" } }],
  ["Tiny-3B [Q4_0]", { model: "tiny-3b", quant: "Q4_0", settings: {} }],
  ["unsloth.Q4_K_M.gguf", { model: null, quant: "Q4_K_M" }],
  ["bartowski/Tiny-3B-GGUF", { model: "tiny-3b", publisher: "bartowski" }],
  ["/data/unsloth/Tiny-3B-GGUF/Tiny-3B-Q4_0.gguf", { publisher: "unsloth" }],
  ["/home/kim/Tiny-3B-Q4_0.gguf", { publisher: null }],
])("the model %s", (model, expected) => {
  expect(runsOf([{ model }])).toMatchObject([expected]);
});

test.each([
  ["2026-10-06T01:00:00+09:00", "+09:00"],
  ["2026-10-06 01:00:00.5 -0700", "-07:00"],
  ["2026-10-06T01:00:00Z", "+00:00"],
  ["1790000000", "+00:00"],
  ["2026-10-06", null],
  ["20261006-010000", null],
])("the date %s is in the zone %s", (date, utc_offset) => {
  expect(runsOf([{ date }])).toMatchObject([{ utc_offset }]);
});

test("a run stands for an hour at most, so that two nights of one day stay two", () => {
  const dates = ["2026-10-06T00:05:00", "2026-10-06T00:40:00", "2026-10-06T23:55:00"];
  expect(runsOf(dates.map((date) => ({ date }))).map(({ date }) => date)).toEqual([dates[0], dates[2]]);
});

test("tags with one digest are one model", () => {
  const runs = runsOf([
    { model: "fast:tiny-3b", digest: "a" },
    { model: "tiny:3b", digest: "a" },
  ]);
  expect(runs).toMatchObject([{ model: "tiny-3b", model_name: "fast:tiny-3b" }, { model: "tiny-3b" }]);
});

test("files that name no model are not one model", () => {
  const [one, other] = runsOf([{ model: "/home/alice/model.gguf" }, { model: "/mnt/model.gguf" }]);
  expect(one?.unnamed_model).not.toBe(other?.unnamed_model);
  expect(JSON.stringify(one)).not.toContain("alice");
});

test("hosts that are only addresses stay apart", () => {
  expect(runsOf([{ host: "10.0.0.1" }, { host: "10.0.0.2" }])).toMatchObject([
    { host: null, settings: { machine: "1" } },
    { host: null, settings: { machine: "2" } },
  ]);
});

test("a backend and a driver are settings", () => {
  expect(runsOf([{ engine: "Vulkan", hardware: "Card (RADV X)", settings: { backend: null } }])).toMatchObject([
    { engine: null, hardware: "Card", settings: { backend: "vulkan", driver: "radv" } },
  ]);
});

test.each(["http://hush.example.com/v1", "10.77.0.1:8000", "/home/hush/a/b", "--api-key hush", "hush@example.com"])(
  "%s reaches no public text",
  async (text) => {
    const columns = "model model_name quant host hardware engine engine_version reason notes target unit date flags";
    const row = Object.fromEntries(columns.split(" ").map((column) => [column, `x ${text}`]));
    const rows = [
      { ...row, metric: "other", value: 1, [text]: 2, nested: { [text]: 3 } },
      { ...row, model: text, host: text, metric: text, value: 1 },
      { model: "tiny", metric: "other", value: text },
    ];
    expect(JSON.stringify(await readText(rows))).not.toMatch(/hush|10\.77/);
  },
);
