import { expect, test } from "vitest";
import { identifyEngine } from "./engine";
import { settingsFromFlags } from "./flags";
import { identifyHardware, takeDriver } from "./hardware";
import { identifyQuant } from "./quant";
import { identifySettings } from "./settings";

test.each([
  ["q4_k_m", "Q4_K_M"],
  ["Q4KM", "Q4_K_M"],
  ["Q4_K - Medium", "Q4_K_M"],
  ["iq4xs", "IQ4_XS"],
  ["torch.float16", "F16"],
  ["bfloat16", "BF16"],
  ["MLX 4-bit", "4bit"],
  ["fp8_dynamic", "FP8-DYNAMIC"],
  ["int8(vendor)", "INT8"],
  ["FP8 KV cache, AWQ weights", "AWQ"],
  ["mixed (2-4 bit)", "mixed (2-4 bit)"],
  ["unknown", null],
])("the quant %s is %s, also when read again", (written, quant) => {
  expect(identifyQuant(written)).toBe(quant);
  expect(identifyQuant(quant)).toBe(quant);
});

test.each([
  ["vllm", "vLLM", null, null],
  ["cuda-vllm", "vLLM", null, "cuda"],
  ["Vulkan", null, null, "vulkan"],
  ["CUDA 12.4", null, null, "cuda 12.4"],
  ["v0.1.2", null, "v0.1.2", null],
  ["llama-server", "llama.cpp", null, null],
  ["ik_llama.cpp", "ik_llama.cpp", null, null],
  ["llama.cpp b6100 (Vulkan)", "llama.cpp", "b6100", "vulkan"],
  ["llama.cpp (ROCm, b6100)", "llama.cpp", "b6100", "rocm"],
  ["Ollama (llama.cpp)", "Ollama", null, "llama.cpp"],
  ["vLLM 0.9 (patched)", "vLLM", "0.9 (patched)", null],
  ["exllamav3", "ExLlamaV3", null, null],
  ["Homebrew 2.1.0", "Homebrew", "2.1.0", null],
])("the engine field %s", (written, engine, version, backend) => {
  expect(identifyEngine(written)).toMatchObject({ engine, version, backend });
});

test.each([
  ["rtx 3090", "NVIDIA GeForce RTX 3090", null],
  ["2x RTX 3090", "NVIDIA GeForce RTX 3090", 2],
  ["GMKtec EVO X2", "GMKtec EVO X2", null],
  ["RTX 3090 X2", "NVIDIA GeForce RTX 3090", 2],
  ["4×RTX 3090", "NVIDIA GeForce RTX 3090", 4],
  ["RTX 3090 (x2)", "NVIDIA GeForce RTX 3090", 2],
  ["RTX 3090 * 4", "NVIDIA GeForce RTX 3090", 4],
  ["2 x 9999", "9999", 2],
  ["3 Xeon nodes", "3 Xeon nodes", null],
  ["Some Card 9000X", "Some Card 9000X", null],
])("the hardware %s", (written, hardware, device_count) => {
  expect(identifyHardware(written)).toEqual({ hardware, device_count });
});

test("a laptop's card is not the desktop's", () => {
  expect(identifyHardware("RTX 5090 Laptop").hardware).not.toBe(identifyHardware("RTX 5090").hardware);
});

test.each([
  ["Radeon X (RADV GFX1100) (radv)", "Radeon X", "radv"],
  ["Tower (Nvidia RTX 4090)", "Tower (Nvidia RTX 4090)", null],
  ["RTX 4080 (NVIDIA)", "RTX 4080", null],
  ["Tiny (16 cores)", "Tiny (16 cores)", null],
])("the driver in %s", (written, name, driver) => {
  expect(takeDriver(written)).toEqual({ name, driver });
});

test.each([
  ["serve m --max-model-len 8192 --eager", { max_model_len: "8192", eager: "true" }],
  ['-ngl -1 --template="a b" \\\n --fast \\\n', { ngl: "-1", template: "a b", fast: "true" }],
  ["-ot a=CPU -ot b=CUDA0", { ot: "a=CPU b=CUDA0" }],
  ["--sizes 1 2 4 --tp 2 model", { sizes: "1 2 4", tp: "2" }],
  ["--eager, no cache", { eager: "true" }],
])("the flags %j", (line, settings) => {
  expect(settingsFromFlags(line)).toEqual(settings);
});

test("settings have one spelling and order, and none is private or differs on every run", () => {
  const draft = {
    "KV Type": "q8_0",
    eager: "True",
    tp: 2,
    empty: "",
    seed: 1,
    port: 80,
    num_prompts: 9,
    "HF-Token": "x",
  };
  expect(JSON.stringify(identifySettings(draft))).toBe('{"eager":"true","kv_type":"q8_0","tp":"2"}');
});

test("a setting typed with a full stop or in full-width letters is the same setting", () => {
  expect(["Vulkan.", "Ｖｕｌｋａｎ"].map((backend) => identifySettings({ backend }).backend)).toEqual([
    "Vulkan",
    "Vulkan",
  ]);
});

test("reads a quant in full-width letters", () => {
  expect(identifyQuant("ＡＷＱ")).toBe("AWQ");
});
