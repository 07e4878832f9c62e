import { CATALOGUE, type Hardware } from "./catalogue";

const MEMORY = /\b(\d{1,4}) ?gi?b\b/;
const FILLER =
  /\((r|tm)\)|\b(nvidia|geforce|amd|radeon|instinct|apple|intel|gpu|graphics|generation|edition|integrated|unified|memory|ram|vram|macbook (pro|air)|mac (studio|mini))\b/g;

/** A name without its maker and filler, and the memory size that it mentions. */
function keyOf(name: string): { key: string; memory: number | null } {
  const words = name.toLowerCase().replace(/[_-]+/g, " ");
  const memory = MEMORY.exec(words)?.[1];
  const key = words
    .replace(MEMORY, "")
    .replace(FILLER, "")
    .replace(/[^\p{L}\p{N}]/gu, "");
  return { key, memory: memory ? Number(memory) : null };
}

/** A driver's vague name, such as "AMD Radeon Graphics", which could be any of its maker's devices. */
export function namesNoDevice(name: string): boolean {
  return keyOf(name).key === "";
}

const indexes = new WeakMap<Hardware[], Map<string, Hardware>>();

function indexOf(catalogue: Hardware[]): Map<string, Hardware> {
  const index =
    indexes.get(catalogue) ??
    new Map(
      catalogue.flatMap((entry) =>
        [entry.name, ...entry.spellings].map(keyOf).map(({ key, memory }) => [`${key} ${memory}`, entry] as const),
      ),
    );
  indexes.set(catalogue, index);
  return index;
}

/** Matches whole names only: "RTX 5090 Laptop" must not inherit the desktop card's bandwidth. */
export function findHardware(written: string, catalogue: Hardware[] = CATALOGUE): Hardware | null {
  const { key, memory } = keyOf(written);
  if (key === "") return null;
  const index = indexOf(catalogue);
  const exact = index.get(`${key} ${memory}`);
  if (exact) return exact;
  const sizeless = index.get(`${key} null`);
  return sizeless && (sizeless.unified || sizeless.memory_gb === memory) ? sizeless : null;
}
