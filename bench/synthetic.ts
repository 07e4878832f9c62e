import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const MODELS = Array.from({ length: 100 }, (_, index) => `synthetic-m${index}`);
export const HOSTS = Array.from({ length: 50 }, (_, index) => `synthetic-h${index}`);
export const HARDWARE = Array.from({ length: 10 }, (_, index) => `Synthetic ${index}`);
export const ENGINES = ["vLLM", "SGLang", "Ollama"];
export const QUANTS = ["FP8", "AWQ", "Q8_0", "BF16"];
export const LEVELS = [1, 2, 4, 8, 16];
export const CONTEXTS = [1024, 256, 4096, 16384, 65536];
export const METRICS = ["decode_tps", "output_tps", "prefill_tps", "ttft_s"];

export const HEADER = "date,model,quant,host,hardware,engine,concurrency,input_tokens,output_tokens,metric,value,sd,n";

/** A seeded generator of numbers in [0, 1), so that every run measures the same data and queries. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

function setupColumns(model: number, host: number): string {
  const [quant, engine] = [QUANTS[(model + host) % QUANTS.length], ENGINES[(model * 7 + host) % ENGINES.length]];
  return [`synthetic-m${model}`, quant, HOSTS[host], HARDWARE[host % HARDWARE.length], engine].join();
}

/** A file of one decode speed, measured some days after the sweeps. */
export function oneRow(model: number, host: number, days: number): string {
  const day = new Date(Date.UTC(2026, 3, 1 + days)).toISOString().slice(0, 10);
  return `${HEADER}\n${day},${setupColumns(model, host % HOSTS.length)},1,1024,256,decode_tps,${50 + days},1,5\n`;
}

/**
 * One day's sweep of 5,000 setups: 5 levels and 4 metrics at each context length, so 100,000 rows per length.
 * Each `part` has models of its own.
 */
export function writeSweep(path: string, day: string, contexts: number[], part = 0): string {
  const random = seeded(Number(day.replaceAll("-", "")) + part * 1000);
  const lines = [HEADER];
  for (const model of MODELS.keys()) {
    for (const host of HOSTS.keys()) {
      const setup = `${day},${setupColumns(part * MODELS.length + model, host)}`;
      const speed = 5 + random() * 200;
      for (const context of contexts) {
        for (const users of LEVELS) {
          const decode = speed / (1 + users / 8) / (1 + context / 1e5);
          const values = [decode, decode * users * 0.9, speed * 30, (context * users) / (speed * 30)];
          for (const [index, value] of values.entries()) {
            const figures = `${value.toPrecision(5)},${(value * 0.02).toPrecision(2)},5`;
            lines.push(`${setup},${users},${context},256,${METRICS[index]},${figures}`);
          }
        }
      }
    }
  }
  writeFileSync(path, `${lines.join("\n")}\n`);
  return path;
}

export function writeInto(folder: string, path: string, content: string | Uint8Array): string {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
  return join(folder, path);
}

/** Files as `vllm bench serve` saves them, one for each load and day of a host and model. Returns their paths. */
export function writeFolder(folder: string, count: number): string[] {
  const random = seeded(count);
  return Array.from({ length: count }, (_, index) => {
    const users = LEVELS[index % LEVELS.length] ?? 1;
    const [day, setup] = [1 + (Math.floor(index / LEVELS.length) % 4), Math.floor(index / LEVELS.length / 4)];
    const [host, model] = [HOSTS[setup % 10], MODELS[Math.floor(setup / 10) % MODELS.length]];
    const [tpot, ttft, completed] = [10 + random() * 30, 50 + random() * 400, users * 10];
    const duration = ((ttft + tpot * 255) / 1000) * 10;
    const result = {
      date: `2026010${day}-120000`,
      backend: "vllm",
      model_id: model,
      num_prompts: completed,
      request_rate: "inf",
      max_concurrency: users,
      duration,
      completed,
      total_input_tokens: completed * 1024,
      total_output_tokens: completed * 256,
      request_throughput: completed / duration,
      output_throughput: (completed * 256) / duration,
      mean_ttft_ms: ttft * 1.05,
      median_ttft_ms: ttft,
      p99_ttft_ms: ttft * 1.5,
      mean_tpot_ms: tpot * 1.01,
      median_tpot_ms: tpot,
      p99_tpot_ms: tpot * 1.2,
    };
    const path = `${host}/${model}/2026-01-0${day}/c${users}.json`;
    writeInto(folder, path, JSON.stringify(result));
    return path;
  });
}
