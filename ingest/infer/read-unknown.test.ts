import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { figuresOf, readText } from "@/test/read-text";
import { decode } from "../decode/decode";
import { readUnknown } from "./read-unknown";

const read = (content, options = {}) => readText(content, { formats: [], ...options });
const valuesOf = (reading, metric) => figuresOf(reading, metric).map(({ value }) => value);
const model = "qwen3:8b";

describe("faults reported against other tools", () => {
  const request = { model, completion_tokens: 100, reasoning_tokens: 90, ttft_s: 4.5, total_s: 5 };

  it.each([{}, { decode_tps: 198 }, { tps: 198 }])(
    "gives no decode speed where reasoning was hidden: %o",
    async (rate) => {
      const reading = await read({ ...request, ...rate });
      expect(valuesOf(reading, "decode_tps")).toEqual([]);
      expect(valuesOf(reading, "ttft_s")).toEqual([4.5]);
      expect(valuesOf(reading, "e2e_tps")).toEqual([20]);
    },
  );

  it("keeps the decode speed where reasoning was streamed", async () => {
    const reading = await read({ ...request, ttft_s: 0.05, decode_tps: 20 });
    expect(valuesOf(reading, "decode_tps")).toEqual([20]);
  });

  it("carries the cached tokens of each prefill", async () => {
    const reading = await read(
      `model,prompt_tokens,cached_tokens,prefill_s\n${model},1000,0,1\n${model},1000,999,0.01\n${model},1000,999,0.01`,
    );
    expect(figuresOf(reading, "prefill_tps").map(({ value, cached_tokens }) => [value, cached_tokens])).toEqual([
      [1000, 0],
      [100_000, 999],
      [100_000, 999],
    ]);
  });

  it.each([{}, { decode_tps_mean: 333_340 }])("ranks the median of trials and shows the outlier: %o", async (mean) => {
    const [figure] = figuresOf(await read({ model, decode_tps: [10, 10, 1_000_000], ...mean }), "decode_tps");
    expect(figure).toMatchObject({ value: 10, stats: { max: 1_000_000, n: 3 } });
  });

  it("counts the requests that did not complete as failed", async () => {
    const reading = await read("engine,requests,completed,ttft_ms\nvllm,100,100,900\nsglang,100,10,100");
    expect(figuresOf(reading).map(({ completed, failed }) => [completed, failed])).toEqual([
      [100, 0],
      [10, 90],
    ]);
  });

  it.each([
    { input_tokens: 9000, output_tokens: 1000, duration_s: 10 },
    { total_input_tokens: 9000, total_output_tokens: 1000, duration_s: 10 },
  ])("derives the speed from generated tokens only, beside the power: %o", async (counts) => {
    const reading = await read({ model, ...counts, avg_power_w: 200 });
    expect(reading.runs[0].points).toHaveLength(1);
    expect(figuresOf(reading, "output_tps")).toMatchObject([{ value: 100, basis: "derived" }]);
    expect(valuesOf(reading, "power_w")).toEqual([200]);
  });

  it("keeps the device count, and makes a whole server's rate of a device's", async () => {
    const reading = await read(
      `model,num_gpus,concurrency,output_throughput_per_gpu\n${model},8,64,100\n${model},4,64,150`,
    );
    expect(figuresOf(reading, "output_tps").map(({ device_count, value }) => [device_count, value])).toEqual([
      [8, 800],
      [4, 600],
    ]);
  });
});

describe("files that are no benchmark", () => {
  it.each([
    [
      "a package manifest",
      JSON.stringify({ name: "app", version: "1.2.0", scripts: { test: "vitest" }, dependencies: { zod: "^4.1.0" } }),
    ],
    ["sales", "date,model,units,revenue,lead_time\n2026-01-02,Roadster,3,1200.5,4.5\n2026-01-03,Coupe,1,410.25,2.5"],
    ["prose", "The model ran at 45 tok/s, which we liked."],
    [
      "a server's configuration",
      JSON.stringify({
        model,
        port: 8000,
        temperature: 0.7,
        max_tokens: 512,
        request_timeout_s: 60,
        max_tps: 100,
        slo: { ttft_ms: 500 },
      }),
    ],
    [
      "GPU telemetry",
      "name,power.draw [W],temperature.gpu,memory.used [MiB]\nRTX 4090,310.2,64,20110\nRTX 4090,305.9,65,20110",
    ],
    [
      "a service's log",
      `{"level":"info","msg":"request","model":"${model}","latency_ms":12.5}\n{"level":"info","msg":"request","model":"${model}","latency_ms":14.5}`,
    ],
    ["a training log", `step,model,loss,tokens_per_sec\n1,${model},2.31,9100.5\n2,${model},2.12,9140.5`],
    ["a classifier's scores", "model,accuracy,recall\nforest,71.5,80.2\nboosted,66.1,75.4"],
    ["a web server's load test", "users,rps,p95_latency_ms\n10,812.4,31.5\n20,1400.2,44.5"],
  ])("finds nothing in %s", async (_, text) => {
    const { blocks } = await decode(new TextEncoder().encode(text));
    expect(readUnknown(blocks, {})).toMatchObject({ runs: [], questions: [], mapping: null });
  });
});

describe("questions", () => {
  const cryptic = `model,r1,lt\n${model},41.2,310.5\nllama3:8b,44.9,280.5`;

  it("asks about cryptic numbers beside a model, and stores none of them", async () => {
    const reading = await read(cryptic);
    expect(reading.questions.map(({ path }) => path)).toEqual(["r1", "lt"]);
    expect(reading.runs).toEqual([]);
    expect(reading.fields.slice(0, 2)).toMatchObject([
      { path: "r1", role: null, samples: ["41.2", "44.9"] },
      { path: "lt" },
    ]);
  });

  it("asks once for all statistics of a figure, and applies the answer to all", async () => {
    const file = { model, tps_mean: 41.5, tps_max: 43.5, ttft_ms: 90 };
    const { questions } = await read(file);
    expect(questions).toHaveLength(1);
    const mapping = { version: 1, shape: "", fields: { [questions[0].path]: questions[0].answers[0].role } };
    const answered = await read(file, { mapping });
    expect(answered.questions).toEqual([]);
    expect(figuresOf(answered, "decode_tps")).toMatchObject([
      { value: 41.5, stats: { max: 43.5 }, evidence: "confirmed" },
    ]);
  });

  it("makes guesses of the figures while the meaning of their keys is open", async () => {
    const reading = await read({ model, grid: { 12: { ttft_ms: 80 }, 40: { ttft_ms: 95 } } });
    expect(reading.questions.map(({ path }) => path)).toEqual(["/grid/{key}"]);
    expect(figuresOf(reading).map(({ evidence }) => evidence)).toEqual(["guessed", "guessed"]);
  });

  it("makes no setting of prompts that are keys, and does not list them", async () => {
    const reading = await read({
      model,
      results: { "Why is the sky blue?": { decode_tps: 40.5 }, "Write a limerick": { decode_tps: 41.5 } },
    });
    expect(reading.runs.map(({ settings }) => settings)).toEqual([{}]);
    expect(JSON.stringify([reading.fields, reading.mapping])).not.toMatch(/sky|limerick/);
  });

  it("shows no prompt or generated text", async () => {
    const reading = await read({ model, prompt: "Name my cat", reply: "Call him Bob", decode_tps: 40.5 });
    expect(JSON.stringify(reading)).not.toContain("my cat");
    expect(JSON.stringify(reading)).not.toContain("Bob");
  });
});

describe("any JSON", () => {
  const key = fc.constantFrom(
    ..."model tps ttft ttft_ms decode_tps tokens total_s users mean p95 std pp512 16 8k qwen3:8b results config error unit metric value label context n __proto__ memory_gb odd".split(
      " ",
    ),
  );
  const scalar = fc.oneof(
    fc.double(),
    fc.integer({ min: -1, max: 5000 }),
    fc.constantFrom(null, true, "", "OOM", "12 ms", "1e999", "3/4", "ttft", model),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      scalar,
      fc.array(tie("value"), { maxLength: 4 }),
      fc.dictionary(key, tie("value"), { maxKeys: 7 }),
    ),
  }));

  // A mapping confirms, which also gives parts that are far apart their own `part`.
  const withoutGrades = ({ runs }) =>
    JSON.stringify(runs, (name, value) => (["evidence", "note", "part"].includes(name) ? undefined : value));

  it("is read without an exception, and the same again under its own mapping", () => {
    const isStable = (file) => {
      const blocks = [
        { kind: "json", member: null, before: [], after: [], cutOff: null, values: [{ value: file, line: null }] },
      ];
      const inferred = readUnknown(blocks, {});
      expect(withoutGrades(readUnknown(blocks, { mapping: inferred.mapping }))).toEqual(withoutGrades(inferred));
    };
    fc.assert(fc.property(fc.dictionary(key, value, { minKeys: 2 }), isStable), { numRuns: 250, seed: 1 });
  });
});

describe("mappings", () => {
  const week = (rows, extra = {}) => ({ rig_state: "idle", ...extra, results: rows });
  const first = week({
    "qwen3:8b": { spd: 41.2, wait_q: 310.5, prompt_tokens: 512 },
    "llama3:8b": { spd: 44.9, wait_q: 280.5, prompt_tokens: 512 },
  });
  const answers = {
    version: 1,
    shape: "",
    fields: {
      "/results/*/spd": { as: "metric", metric: "decode_tps", unit: "tok/s" },
      "/results/*/wait_q": { as: "metric", metric: "ttft_s", unit: "ms" },
    },
  };

  it("says which fields of a given mapping the file does not have", async () => {
    const mapping = { version: 1, shape: "", fields: { "/rows/*/speed": { as: "ignore" } } };
    const { warnings } = await read({ model: "tiny-8b", rows: [{ decode_tps: 5 }] }, { mapping });
    expect(warnings).toMatchObject([{ code: "mapping-mismatch", message: expect.stringContaining("/rows/*/speed") }]);
  });

  it("gives the same runs when its own mapping is applied", async () => {
    const inferred = await read(first, { mapping: answers });
    const again = await read(first, { mapping: inferred.mapping });
    expect(valuesOf(inferred, "ttft_s")).toEqual([0.3105, 0.2805]);
    expect(again.runs).toEqual(inferred.runs);
    expect(again.mapping).toEqual(inferred.mapping);
  });

  it("reads next week's file with other models, a null and a new field, under the remembered shape", async () => {
    const { mapping } = await read(first, { mapping: answers });
    const next = await read(
      week(
        {
          "house-blend": { spd: 12.5, wait_q: null, prompt_tokens: 512 },
          "gemma3:4b": { spd: 80.5, wait_q: 95.5, prompt_tokens: 512 },
        },
        { operator: "x" },
      ),
      { remembered: [mapping] },
    );
    expect(next.questions).toEqual([]);
    expect(next.mapping.shape).toBe(mapping.shape);
    expect(figuresOf(next, "decode_tps").map(({ model, value }) => [model, value])).toEqual([
      ["house-blend", 12.5],
      ["gemma3-4b", 80.5],
    ]);
    expect(JSON.stringify(mapping)).not.toMatch(/qwen|llama/);
  });

  it("does not apply a mapping to another script that shares commonplace keys", async () => {
    const fields = { tps: { as: "metric", metric: "e2e_tps", unit: "tok/s" } };
    const { mapping } = await read(`model,date,tps\n${model},2026-01-02,40.5`, {
      mapping: { version: 1, shape: "", fields },
    });
    const other = await read(`model,date,tps,gpu\n${model},2026-01-09,55.5,RTX 4090`, { remembered: [mapping] });
    expect(other.questions.map(({ path }) => path)).toEqual(["tps"]);
  });

  it("lets a given role overrule inference, and serve as evidence for the rest", async () => {
    const file = `model,lanes_on,tps,ttft_ms\n${model},1,40.5,90\n${model},8,250.5,200`;
    const fields = { lanes_on: { as: "condition", condition: "concurrency" }, ttft_ms: { as: "ignore" } };
    const reading = await read(file, { mapping: { version: 1, shape: "", fields } });
    expect(figuresOf(reading).map(({ metric, concurrency }) => [metric, concurrency])).toEqual([
      ["output_tps", 1],
      ["output_tps", 8],
    ]);
  });

  it("settles which of two loads that disagree is meant", async () => {
    const file = { model, concurrency: 20, concurrent_users: 30, ttft_ms: 200 };
    const fields = { "/concurrency": { as: "condition", condition: "concurrency" } };
    const reading = await read(file, { mapping: { version: 1, shape: "", fields } });
    expect(reading.questions).toEqual([]);
    expect(figuresOf(reading)).toMatchObject([{ concurrency: 20, evidence: "confirmed" }]);
  });

  it("still separates setups by a field that did not vary when the mapping was made", async () => {
    const { mapping } = await read(`model,kernel_set,decode_tps\n${model},alpha,40.5\n${model},alpha,41.5`);
    const next = await read(`model,kernel_set,decode_tps\n${model},alpha,40.5\n${model},beta,52.5`, {
      remembered: [mapping],
    });
    expect(next.runs.map(({ settings }) => settings)).toEqual([{ kernel_set: "alpha" }, { kernel_set: "beta" }]);
  });

  it("refuses a unit that does not suit the metric, and says where", async () => {
    const fields = { "/ttft_ms": { as: "metric", metric: "ttft_s", unit: "GiB" } };
    await expect(read({ model, ttft_ms: 90 }, { mapping: { version: 1, shape: "", fields } })).rejects.toThrow(
      /"GiB".*\/ttft_ms/,
    );
  });
});

describe("the example files without their own formats", () => {
  const sources = (reading, metric) =>
    figuresOf(reading, metric)
      .filter(({ basis }) => basis !== "derived")
      .map(({ value, concurrency, phase }) => `${value.toPrecision(9)} ${concurrency} ${phase}`)
      .sort();

  it.each(["concurrency-sweep", "host-summary", "model-survey", "serving-report"])(
    "%s gives the same speeds",
    async (name) => {
      const text = readFileSync(`examples/${name}.json`, "utf8");
      const [exact, inferred] = [await readText(text), await read(text)];
      expect(exact.formats).not.toContain("inferred");
      expect(inferred.questions).toEqual([]);
      for (const metric of ["decode_tps", "ttft_s", "output_tps", "e2e_tps", "total_tps", "prefill_tps"]) {
        expect(sources(inferred, metric), metric).toEqual(sources(exact, metric));
      }
    },
  );
});
