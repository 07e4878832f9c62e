import { describe, expect, it } from "vitest";
import { firmFiguresOf, readText } from "@/test/read-text";

const model = "gemma3:12b";
const decode_tps = 30.5;

async function values(content, metric) {
  return firmFiguresOf(await readText(content, { formats: [] }), metric).map(({ value }) => +value.toPrecision(5));
}

describe("memory", () => {
  it.each([
    ["MB in a name", { model, decode_tps, peak_memory_mb: 5120 }, [5]],
    ["GB in a name", { model, decode_tps, peak_memory_gb: 7.25 }, [7.25]],
    ["MB in a cell", `model,decode_tps,Peak memory\n${model},30.5,1536 MB`, [1.5]],
    ["the GB of MLX", { model, engine: "mlx-lm", decode_tps, peak_memory_gb: 7.25 }, [6.7521]],
    ["whole bytes under MLX", { model, engine: "mlx-lm", decode_tps, peak_memory_gb: 7_784_628_229 / 2 ** 30 }, [7.25]],
    ["an installed size", { model, decode_tps, system_memory_gb: 16_808_607_744 / 2 ** 30 }, []],
    [
      "an idle card among others",
      { model, decode_tps, gpus: [17, 20_480].map((used) => ({ vram_used_mib: used })) },
      [20],
    ],
  ])("reads %s", async (_, content, expected) => {
    expect(await values(content, "memory_gib")).toEqual(expected);
  });

  it("is no result in a row that failed", async () => {
    const reading = await readText(`model,decode_tps,peak_memory_gb,fits\n${model},30.5,9.5,yes\nqwen3:32b,,614,oom`);
    expect(reading.runs.map(({ status }) => status)).toEqual(["ok", "failed"]);
    expect(firmFiguresOf(reading, "memory_gib")).toHaveLength(1);
  });
});

it("reads each record in the unit that it gives", async () => {
  const rows = [
    [26_000, "us"],
    [31.2, "ms"],
    [0.044, "s"],
  ].map(([value, unit]) => ({ model, inter_token_latency: { value, unit } }));
  expect(await values(rows, "itl_s")).toEqual([0.026, 0.0312, 0.044]);
});
