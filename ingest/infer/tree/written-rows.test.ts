import { expect, test } from "vitest";
import { firmFiguresOf, readText } from "@/test/read-text";

async function read(keys, header, ...rows) {
  const lines = [header, header.replace(/[^,]+/g, "---"), ...rows].map((row) => `| ${row.replaceAll(",", " | ")} |`);
  return firmFiguresOf(await readText(lines.join("\n"))).map((figure) => keys.map((key) => figure[key]).join(" "));
}

test("ditto marks repeat the cell above", async () => {
  const rows = ["Qwen3-8B,Q4_K_M,55.5", '",Q8_0,35.5', "Qwen3-14B,same,19.5"];
  expect(await read(["model", "quant"], "Model,Quant,Decode tok/s", ...rows)).toEqual([
    "qwen3-8b Q4_K_M",
    "qwen3-8b Q8_0",
    "qwen3-14b Q8_0",
  ]);
});

test("the empty cells that a row begins with repeat the row above, and later ones do not", async () => {
  const rows = ["Qwen3-8B,spark,Q4_K_M,55.5", ",,Q8_0,35.5", ",tower,,95.5"];
  expect(await read(["model", "host", "quant"], "Model,Host,Quant,Decode tok/s", ...rows)).toEqual([
    "qwen3-8b spark Q4_K_M",
    "qwen3-8b spark Q8_0",
    "qwen3-8b tower ",
  ]);
});

test.each(["**", ""])("a row that only names a model heads the rows below it: %s", async (bold) => {
  const rows = [`${bold}Qwen3-8B${bold},`, "Q8_0,35.5", `${bold}Qwen3-14B${bold},`, "Q8_0,19.5"];
  expect(await read(["model", "value"], "Quant,Decode tok/s", ...rows)).toEqual(["qwen3-8b 35.5", "qwen3-14b 19.5"]);
});

test("a model without figures among other models heads nothing", async () => {
  const reading = await readText("| Model | Decode tok/s |\n|---|---|\n| Qwen3-32B | |\n| Qwen3-8B | 55.5 |");
  expect(reading.warnings.map(({ code }) => code)).toEqual(["no-figures"]);
});

test("rows that compare the others are no results", async () => {
  const rows = ["Stock,35.5", "Tuned,45.5", "Improvement,10.0", "Speedup,1.28", "Theoretical max,80.5"];
  expect(await read(["value"], "Config,Decode tok/s", ...rows)).toEqual(["35.5", "45.5"]);
});
