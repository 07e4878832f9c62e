import { unitFactor } from "@/lib/metrics/units";
import { FIGURE_KINDS, type Field, isTimed, isUnder, says } from "../fields/field";
import type { KnownFile } from "../resolve/known-file";
import type { Meaning } from "../resolve/verdict";
import { BOOKKEEPING, KNOB_NAMES } from "../vocabulary/conditions";
import { CUES } from "../vocabulary/cues";
import { type Quantity, UNIT_WORDS } from "../vocabulary/figures";
import { SMALLEST_MODEL } from "../vocabulary/thresholds";
import type { Rule } from "./rule";

const METRIC_OF: Partial<Record<Quantity, Meaning>> = {
  memory: "memory_gib",
  power: "power_w",
  temperature: "temp_c",
  bandwidth: "bandwidth_gbs",
};

const UNEXPLAINED: Meaning[] = ["unknown", "decode_tps", "e2e_tps", "prefill_tps", "output_tps", "ttft_s", "e2e_s"];

function isOfGpu(field: Field): boolean {
  return says(field, "gpu") || field.context.some((name) => CUES.gpu.test(name));
}

function isMemoryInUse(field: Field, file: KnownFile): boolean {
  if (says(field, "otherMemory") || (isUnder(field, "otherMemory") && !says(field, "memory"))) return false;
  // So little is a difference, or the client's own.
  if (Math.max(...field.numbers) * (unitFactor(field.unit ?? "", "GiB") ?? NaN) < SMALLEST_MODEL) return false;
  // Readings of two things under one metric would be taken for repeats.
  const isOtherReading = (other: Field): boolean =>
    other.quantity === "memory" && isOfGpu(other) && says(other, "memoryInUse") && other.numbers.some(Boolean);
  const isSample = !field.sample[0]?.entry.leaves.some((leaf) => file.fieldAt(leaf).quantity === "rate");
  if (!isOfGpu(field) && isSample && file.fields.some(isOtherReading)) return false;
  if (says(field, "memoryInUse")) return !field.context.some((name) => CUES.configuration.test(name));
  // A size that differs from row to row of one machine, and is not round, was measured whatever its name.
  const isRound = (size: number): boolean => size % ((field.unit ?? "G").startsWith("G") ? 1 : 256) === 0;
  const hasManyMachines = file.fields.some((other) => other.varies && !other.isNumeric && CUES.machine.test(other.key));
  return (
    (field.varies || field.numbers.some((size) => String(size).length > 8)) &&
    !isUnder(field, "description") &&
    says(field, "memory") &&
    !field.numbers.every(isRound) &&
    !hasManyMachines
  );
}

function wasMeasured(field: Field, file: KnownFile): boolean {
  const { quantity, numbers } = field;
  if (isUnder(field, "beforeRun") || (field.stat !== "n" && field.name.endsWith(" count"))) return false;
  if (quantity === "memory") return isMemoryInUse(field, file);
  if (quantity === "bandwidth") return says(field, "measuredBandwidth") && field.unit !== null;
  // Up to 2, it is the sampler's.
  if (quantity === "temperature") return numbers.some((number) => number > 2);
  const isRating = isUnder(field, "description") && !field.varies && numbers.every((number) => number % 5 === 0);
  const isShare =
    says(field, "perDevice") && file.figures.some((other) => other.quantity === "power" && says(other, "total"));
  return (field.unknown.length < 2 || says(field, "watts")) && !isRating && !isShare;
}

/** Memory, power, temperature, bandwidth and KV capacity, and the units that names give. */
export const RESOURCE_RULES: Rule[] = [
  {
    name: "named-resource",
    reason: "Its name says whether the run used it, or it was installed, rated or read before the run.",
    evidence: "stated",
    looksAt: ["resource"],
    propose: (field, _, file) =>
      !field.quantity ? "kv_usable_tokens" : wasMeasured(field, file) ? METRIC_OF[field.quantity] : "ignore",
  },
  {
    name: "unexplained-decimals",
    reason: "It looks measured, but its name does not say what.",
    evidence: "guessed",
    looksAt: ["number"],
    propose: (field, _, file) => {
      const { key, numbers, context } = field;
      const isExplained = field.notMeasured || field.hint || BOOKKEEPING.test(key) || KNOB_NAMES.test(key);
      const isMeasured = numbers.some((number) => number > 1 && !Number.isInteger(number)) && Math.min(...numbers) >= 0;
      const hasFigures = file.figures.some((other) => isTimed(other) && other.sample[0]);
      if (isExplained || !isMeasured || hasFigures || context.some((name) => CUES.description.test(name))) return null;
      const hasWorkload = file.having("input_tokens", "output_tokens", "concurrency", "hardware").length > 0;
      const isScored = file.fields.some((other) => other.notMeasured === "a score" || says(other, "price"));
      return (hasWorkload || (field.varies && !isScored)) && UNEXPLAINED;
    },
  },
  {
    name: "named-sensor",
    reason: "Its name says where it was read.",
    evidence: "stated",
    looksAt: ["resource"],
    decides: "target",
    propose: ({ quantity, sensor, unknown }) =>
      quantity === "bandwidth" ? unknown.join("_") : quantity !== "memory" && quantity && sensor,
  },
  {
    name: "named-unit",
    reason: "Its name or its values give its unit.",
    evidence: "stated",
    looksAt: [...FIGURE_KINDS, "number"],
    decides: "unit",
    propose: (field) => {
      const { hint, numbers, name, quantity } = field;
      if (!hint) return field.unit ?? (quantity === "power" && Math.min(...numbers) < 2000 && "W");
      if (hint === "weights_size") return UNIT_WORDS.memory.get(name.split(" ").at(-1) ?? "");
      const isShare = hint === "success_rate" || hint === "error_rate";
      return isShare && (says(field, "percent") || numbers.some((number) => number > 1)) && "%";
    },
  },
  {
    name: "binary-size",
    reason: "Only in powers of 1,024 is it a whole number of bytes.",
    evidence: "proven",
    looksAt: ["resource"],
    decides: "unit",
    propose: ({ unit, numbers }) => {
      const fractions = numbers.filter((number) => !Number.isInteger(number * 4));
      const isBinary =
        fractions.length > 0 && fractions.every((number) => Number.isInteger(number * 2 ** (unit === "GB" ? 30 : 20)));
      return (unit === "GB" || unit === "MB") && isBinary && unit.replace("B", "iB");
    },
  },
  {
    name: "usual-size",
    reason: "Its name gives no unit.",
    evidence: "guessed",
    looksAt: ["resource"],
    decides: "unit",
    propose: ({ quantity, numbers }) => {
      const most = Math.max(...numbers);
      if (quantity === "memory") return most > 1e6 ? ["B", "KiB"] : most > 300 ? ["MiB", "MB"] : ["GiB", "GB"];
      return quantity === "power" && ["mW", "W"];
    },
  },
];
