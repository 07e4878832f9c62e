import { expect, test } from "vitest";
import type { Corrections, Hints } from "@/lib/hints";
import type { Run } from "@/lib/reading";
import { readText } from "@/test/read-text";
import type { DraftRun } from "../draft";
import { normaliseRuns } from "./runs";

type Stated = Partial<DraftRun>;

function runsOf(stated: Stated[], hints: Hints = {}, corrections: Corrections = {}): Run[] {
  const drafts = stated.map((draft) => ({ at: "/", points: [], ...draft }));
  return normaliseRuns([{ format: "test", member: null, drafts }], hints, corrections, []);
}

const STATED = { model: "Tiny-3B-Q4_0", engine: "vllm 0.9", host: "desk", hardware: "Card A" };
const GIVEN = { model: "Big-70B", quant: "fp8", engine: "sglang 0.5", host: "rack" };
const AS_GIVEN = {
  model: "big-70b",
  model_name: "Big-70B",
  quant: "FP8",
  engine: "SGLang",
  engine_version: "0.5",
  host: "rack",
};

test("hints fill gaps and nothing else", () => {
  expect(runsOf([{}], { ...GIVEN, hardware: "2x Card B" })).toMatchObject([
    { ...AS_GIVEN, hardware: "Card B", device_count: 2 },
  ]);
  expect(runsOf([STATED], { ...GIVEN, hardware: "2x Card B" })).toEqual(runsOf([STATED]));
});

test("corrections replace, and leave the runs as they were", () => {
  const runs = runsOf([STATED, { ...STATED, host: "other" }], {}, { ...GIVEN, date: "2026-03-14" });
  expect(runs).toMatchObject([{ ...AS_GIVEN, date: "2026-03-14T00:00:00" }, AS_GIVEN]);
});

test("a corrected name brings its quant, unless a field states one", () => {
  const runs = runsOf([STATED, { ...STATED, quant: "Q6_K" }], {}, { model: "Big-70B-Q8_0" });
  expect(runs.map(({ quant }) => quant)).toEqual(["Q8_0", "Q6_K"]);
});

test("hardware given for one host stays with it", () => {
  const runs = runsOf([{ host: "Desk" }, { host: "rack" }, {}], { host: "desk", hardware: "Card" });
  expect(runs.map(({ hardware }) => hardware)).toEqual(["Card", null, "Card"]);
});

test.each([
  [
    ["llama 7B Q4_0", "llama 7B Q8_0"],
    ["tiny", "tiny"],
  ],
  [
    ["llama 7B Q4_0", "llama 13B Q4_0"],
    ["llama-7b", "llama-13b"],
  ],
])("a description is a gap only where it is the file's only one: %j", (models, expected) => {
  const runs = runsOf(
    models.map((model) => ({ model, model_described: true })),
    { model: "tiny" },
  );
  expect(runs.map(({ model }) => model)).toEqual(expected);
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

test("hardware that is given for a file of several hosts says that it went to all", () => {
  const warningsFor = (...hosts: string[]) => {
    const [drafts, warnings] = [hosts.map((host) => ({ at: "/", points: [], host })), []];
    normaliseRuns([{ format: "test", member: null, drafts }], { hardware: "Card" }, {}, warnings);
    return warnings;
  };
  expect(warningsFor("desk", "Desk")).toEqual([]);
  expect(warningsFor("desk", "rack")).toMatchObject([{ message: expect.stringContaining("applies to 2 hosts") }]);
});
