import { writeFileSync } from "node:fs";

export const MODELS = Array.from({ length: 100 }, (_, index) => `synthetic-m${index}`);
export const HOSTS = Array.from({ length: 50 }, (_, index) => `synthetic-h${index}`);
export const HARDWARE = Array.from({ length: 10 }, (_, index) => `Synthetic ${index}`);
export const ENGINES = ["vLLM", "SGLang", "Ollama"];
export const QUANTS = ["FP8", "AWQ", "Q8_0", "BF16"];
export const LEVELS = [1, 2, 4, 8, 16];
export const CONTEXTS = [1024, 256, 4096, 16384, 65536];
export const METRICS = ["decode_tps", "output_tps", "prefill_tps", "ttft_s"];

const HEADER = "date,model,quant,host,hardware,engine,concurrency,input_tokens,output_tokens,metric,value,sd,n";

/** A seeded generator of numbers in [0, 1), so that every run measures the same data and queries. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** One day's sweep of all 5,000 setups: 5 levels and 4 metrics at each context length, so 100,000 rows per length. */
export function writeSweep(path, day, contexts) {
  const random = seeded(Number(day.replaceAll("-", "")));
  const lines = [HEADER];
  for (const [m, model] of MODELS.entries()) {
    for (const [h, host] of HOSTS.entries()) {
      const setup = [
        day,
        model,
        QUANTS[(m + h) % QUANTS.length],
        host,
        HARDWARE[h % HARDWARE.length],
        ENGINES[(m * 7 + h) % ENGINES.length],
      ].join();
      const speed = 5 + random() * 200;
      for (const context of contexts) {
        for (const users of LEVELS) {
          const decode = speed / (1 + users / 8) / (1 + context / 1e5);
          const values = [decode, decode * users * 0.9, speed * 30, (context * users) / (speed * 30)];
          for (const [index, metric] of METRICS.entries()) {
            lines.push(
              `${setup},${users},${context},256,${metric},${values[index].toPrecision(5)},${(values[index] * 0.02).toPrecision(2)},5`,
            );
          }
        }
      }
    }
  }
  writeFileSync(path, `${lines.join("\n")}\n`);
  return path;
}
