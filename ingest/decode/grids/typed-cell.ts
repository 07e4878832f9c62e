import { isUtf8 } from "node:buffer";
import { types } from "node:util";
import type { Cell } from "../block";

function fromBigInt(value: bigint): number | string {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

function asJson(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return fromBigInt(value);
  if (value instanceof Map) return Object.fromEntries(value);
  // Lists of numbers come as typed arrays.
  return types.isTypedArray(value) ? [...value] : value;
}

/** A value of a worksheet or of Parquet as a cell. A date becomes ISO text, and a nested value JSON text. */
export function typedCell(value: unknown): Cell {
  if (typeof value === "string") return value.trim() || null;
  if (typeof value === "number") return Number.isNaN(value) ? null : value;
  if (typeof value === "boolean") return value;
  if (typeof value === "bigint") return fromBigInt(value);
  if (value === null || value === undefined) return null;
  // Older writers do not mark their texts as such.
  if (value instanceof Uint8Array) return isUtf8(value) ? typedCell(Buffer.from(value).toString()) : null;
  if (value instanceof Date) {
    // A worksheet keeps time as a fraction of a day, which can fall just short of the second.
    const rounded = new Date(Math.round(value.getTime() / 1000) * 1000);
    return Number.isNaN(rounded.getTime()) ? null : rounded.toISOString().slice(0, 19);
  }
  return JSON.stringify(value, asJson);
}
