import type { Line } from "@/ingest/decode/block";
import type { DraftRun } from "@/ingest/draft";
import { capturesIn, commandsIn, flagValues, soleValue } from "../common/command-line";

const LOADED_FILE = /loaded meta data with \d+ key-value pairs and \d+ tensors from (.+) \(version/;
const CUDA_DEVICE = /(?:^|\s)Device (\d+): ([^,]+), (?:compute capability|gfx)/;
const VULKAN_DEVICE = /ggml_vulkan: (\d+) = ([^|]+)\|/;
const METAL_DEVICE = /ggml_metal\w*: GPU name: +(?:MTL\d+ \()?(Apple [\w ]+)/;

const HEADING = /^[\W_]{0,20}(?:model|testing|running|benchmarking)\b[^\w/.~]{1,8}([^\s`*"']{1,300}\.gguf)/i;
const HEADING_LINES = 6;

export type Hardware = Pick<DraftRun, "hardware" | "device_count">;

/** The model file that the log above a table says was loaded, or that its command line or a script's heading names. */
export function modelFileIn(lines: Line[], program: RegExp): string | null {
  const loaded = capturesIn(lines, LOADED_FILE);
  if (loaded.length > 0) return soleValue(loaded);
  const given = flagValues(commandsIn(lines, program), ["-m", "--model", "-hf", "--hf-repo"]);
  if (given.length > 0) return soleValue(given);
  return soleValue(
    capturesIn(lines.filter(({ text }) => text.trim() && !text.startsWith("ggml_")).slice(-HEADING_LINES), HEADING),
  );
}

/** A shallow clone counts itself as build 1, which says less than its commit. */
export function buildName(number: number | null, commit: string | null): string | null {
  if (number !== null && number > 1) return `b${number}`;
  return commit === "unknown" ? null : commit;
}

export function hardwareOf(devices: string[]): Hardware {
  const names = [...new Set(devices)];
  if (names.length === 0) return {};
  return names.length === 1 ? { hardware: names[0], device_count: devices.length } : { hardware: devices.join(" + ") };
}

function lastListing(lines: Line[], pattern: RegExp): string[] {
  let devices: string[] = [];
  for (const { text } of lines) {
    const [, index, name] = pattern.exec(text.slice(0, 400)) ?? [];
    if (index === "0") devices = [];
    if (name) devices.push(name.trim());
  }
  return devices;
}

/** The GPUs that the start-up lines list, in llama.cpp's order. */
export function devicesIn(lines: Line[]): string[] {
  const listings = [
    lastListing(lines, CUDA_DEVICE),
    lastListing(lines, VULKAN_DEVICE),
    capturesIn(lines, METAL_DEVICE).slice(-1),
  ];
  return listings.find((devices) => devices.length > 0) ?? [];
}
