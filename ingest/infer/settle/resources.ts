import { KV_CAPACITY } from "../vocabulary/figures";
import { type Family, familiesOf } from "./evidence";
import { askFamily, followGiven, isHeadline, metricRole, settleFamily } from "./figure-roles";
import type { Field, Inquiry } from "./inquiry";

/** Lower is a better answer to "how much memory did the model take?". */
function memoryRank(field: Field): number {
  const { name, stat } = field.sense;
  return (
    (/vram|gpu/.test(name) ? 0 : /rss|cpu|host|system|ram/.test(name) ? 4 : 2) +
    (isHeadline(field) || stat === "max" ? 0 : 1)
  );
}

function isOfGpu({ sense }: Field): boolean {
  return /\b(gpus?|vram|cuda)\b/.test([sense.name, ...sense.context].join(" "));
}

/** Readings of two things under one metric would be taken for repeats, so only the more telling is kept. */
function whySuperseded(inquiry: Inquiry, field: Field, resources: Field[]): string | null {
  const { quantity, name } = field.sense;
  const others = resources.filter(({ sense, numbers }) => sense.quantity === quantity && numbers.some(Boolean));
  if (quantity === "power" && name.includes("perdevice") && others.some(({ sense }) => /\btotal\b/.test(sense.name)))
    return "One device's share of a total that is given too.";
  if (quantity !== "memory" || isOfGpu(field) || !others.some(isOfGpu)) return null;
  const isSample = field.sample.every(({ entry }) =>
    entry.leaves.every((leaf) => inquiry.fieldAt(leaf).sense.quantity !== "rate"),
  );
  const isApart = !others.some(
    (other) => isOfGpu(other) && other.sample.some(({ entry }) => entry.leaves.some(({ slot }) => slot === field.slot)),
  );
  return isSample && isApart ? "The host's memory, where the GPU's is given too." : null;
}

function settleOne(inquiry: Inquiry, family: Family): void {
  const { lead, members } = family;
  const { quantity, unit, sensor, name, subject } = lead.sense;
  const positive = lead.numbers.filter((number) => number > 0);
  const low = positive.length > 0 ? Math.min(...positive) : 0;
  const settle = (
    metric: "memory_gib" | "power_w" | "temp_c" | "bandwidth_gbs" | "kv_usable_tokens",
    written: string | null,
    target: string | null,
    rank = 0,
  ): void => {
    for (const member of inquiry.unsettled(members)) {
      const role = metricRole(member, metric, written, target);
      const isPeak = isHeadline(member) && metric !== "memory_gib";
      if (isPeak && /^(sd|min|n|p9)/.test(role.stat ?? "")) inquiry.ignore(member, "The spread of a peak.");
      else
        inquiry.settle(
          member,
          isPeak ? { ...role, stat: "max" } : role,
          unit || !written ? "By its name." : `By its name; its size suits ${written}.`,
          rank,
        );
    }
  };
  if (KV_CAPACITY.test(name)) settle("kv_usable_tokens", null, null);
  else if (quantity === "temperature") settle("temp_c", null, sensor);
  else if (quantity === "bandwidth") settle("bandwidth_gbs", unit, lead.sense.unknown.join("_") || null);
  else if (quantity === "memory") {
    if (unit) settle("memory_gib", unit, null, memoryRank(lead));
    else
      askFamily(
        inquiry,
        family,
        "Its name gives no unit.",
        (low > 1e6 ? ["B", "KiB"] : low > 300 ? ["MiB", "MB"] : ["GiB", "GB"]).map((size) =>
          metricRole(lead, "memory_gib", size),
        ),
      );
  } else if (quantity === "power") {
    // Of a draw during decode and one during prefill, the first is what the run mostly drew.
    if (unit || low < 2000)
      settle(
        "power_w",
        unit ?? "W",
        sensor,
        lead.sense.unknown.length * 4 + (subject === "prefill" ? 2 : subject === "decode" ? 1 : 0),
      );
    else
      askFamily(
        inquiry,
        family,
        "Its name gives no unit.",
        ["mW", "W"].map((size) => metricRole(lead, "power_w", size, sensor)),
      );
  }
}

/** Settles memory, power, temperature, bandwidth and KV capacity. */
export function settleResources(inquiry: Inquiry): void {
  const isResource = ({ sense }: Field): boolean =>
    /memory|power|temperature|bandwidth/.test(sense.quantity ?? "") || KV_CAPACITY.test(sense.name);
  const resources = inquiry.figures.filter(isResource);
  for (const family of familiesOf(resources)) {
    if (followGiven(inquiry, family)) continue;
    const reason = whySuperseded(inquiry, family.lead, resources);
    if (reason) settleFamily(inquiry, family, () => ({ as: "ignore", provisional: true }), reason);
    else settleOne(inquiry, family);
  }
}
