import type { Cell } from "../block";

function fromBigInt(value: bigint): number | string {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

/** A value of a worksheet or of Parquet as a cell. A date becomes ISO text, and a nested value JSON text. */
export function typedCell(value: unknown): Cell {
  if (typeof value === "string") return value.trim() || null;
  if (typeof value === "number") return Number.isNaN(value) ? null : value;
  if (typeof value === "boolean") return value;
  if (typeof value === "bigint") return fromBigInt(value);
  if (value === null || value === undefined || value instanceof Uint8Array) return null;
  if (value instanceof Date) {
    // A worksheet keeps time as a fraction of a day, which can fall just short of the second.
    const rounded = new Date(Math.round(value.getTime() / 1000) * 1000);
    return Number.isNaN(rounded.getTime()) ? null : rounded.toISOString().slice(0, 19);
  }
  return JSON.stringify(value, (_key, inner: unknown) => (typeof inner === "bigint" ? fromBigInt(inner) : inner));
}
