import { expect, it } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

const REDRAW = "\x1b[A\x1b[2K";
const LOG = `+----------------------------------------+
|   NVIDIA GeForce RTX 3060 - 12.0 GiB   |
|     Tiny 1B Instruct - Q4_K - Medium   |
+----------------------------------------+
| test | run number | avg time | tokens processed | pp t/s | tg t/s | ttft |
| ---- | ---------- | -------- | ---------------- | ------ | ------ | ---- |
| pp1024+tg16 | 1/1 | 0.00 ms | 1026 / 1040 | 2048.00 | 11.00 | 510.00 ms |
${REDRAW}| pp1024+tg16 | 1/1 | 1.25 s | 1040 / 1040 | 2048.00 | 64.00 | 510.00 ms |
| pp16+tg1536 | 1/1 | 0.00 ms | 90 / 1552 | 800.00 | 70.00 | 30.00 ms |
`;

it("reads the last drawing of each finished test, and the box above", async () => {
  const reading = await readText(LOG);
  expect(reading.runs).toMatchObject([
    { model: "tiny-1b-instruct", quant: "Q4_K_M", hardware: expect.stringContaining("RTX 3060") },
  ]);
  expect(figuresOf(reading).map(({ metric, value }) => [metric, value])).toEqual([
    ["prefill_tps", 2048],
    ["decode_tps", 64],
    ["ttft_s", 0.51],
    ["e2e_s", 1.25],
  ]);
  expect(reading.warnings).toMatchObject([{ code: "row-skipped" }]);
});
