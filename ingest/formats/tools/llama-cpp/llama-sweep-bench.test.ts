import { describe, expect, it } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

const TABLE = `| PP | TG | N_KV | T_PP s | S_PP t/s | T_TG s | S_TG t/s |
|-|-|-|-|-|-|-|
| 256 | 64 | 1024 | 1.000 | 256.00 | 4.000 | 16.00 |
`;

describe("llama-sweep-bench", () => {
  it("reads N_KV as the depth, and names no engine", async () => {
    expect(figuresOf(await readText(TABLE))).toMatchObject([
      { metric: "prefill_tps", value: 256, concurrency: 1, input_tokens: 256, depth_tokens: 1024, engine: null },
      { metric: "decode_tps", value: 16, output_tokens: 64 },
    ]);
  });

  it("gives the model that was loaded to its own table alone", async () => {
    const loaded =
      "llama_model_loader: loaded meta data with 3 key-value pairs and 9 tensors from /m/tiny-1b.gguf (version GGUF V3)";
    const { runs } = await readText(`${loaded}\n\n${TABLE}\nAnother:\n\n${TABLE.replace(/\.\d/g, ".7")}`);
    expect(runs.map((run) => run.model)).toEqual(["tiny-1b", null]);
  });

  it("reads peak memory but not the change in VRAM", async () => {
    const record = { pp: 256, tg: 64, n_kv: 0, speed_pp: 9, speed_tg: 3, rss_hwm_mib: 2048, vram_delta_mib: 512 };
    expect(figuresOf(await readText(record), "memory_gib")).toMatchObject([{ value: 2, target: "ram" }]);
  });
});
