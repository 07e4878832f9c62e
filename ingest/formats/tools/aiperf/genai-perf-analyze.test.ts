import { expect, it } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

it("reads a sweep's rates and tails, and no telemetry", async () => {
  const reading =
    await readText(`Config Name,Concurrency,ISL,p99 Inter Token Latency (ms),Avg. Output Token Throughput (tokens/sec)
tiny-1b_run_config_0,8,300,25.00,310.50

Config Name,GPU,p99 GPU Power Usage (W)
tiny-1b_run_config_0,gpu0,70.00
`);
  expect(figuresOf(reading)).toMatchObject([
    { model: "tiny-1b", concurrency: 8, input_tokens: 300, metric: "output_tps", value: 310.5 },
    { metric: "tpot_s", value_is: "p99", value: 0.025 },
  ]);
});
