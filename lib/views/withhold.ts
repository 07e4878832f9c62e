import { isJsonObject, type Json, type JsonObject } from "../json";
import { setupSchema } from "../setup";

const IDENTITY = new Set([...Object.keys(setupSchema.shape), "series", "axis"]);

/** Every upload that some figure in this data came from. */
export function uploadsIn(data: Json, found: Set<string> = new Set()): Set<string> {
  if (Array.isArray(data)) for (const item of data) uploadsIn(item, found);
  if (!isJsonObject(data)) return found;
  for (const [key, value] of Object.entries(data)) {
    if (key === "uploads" && Array.isArray(value)) for (const id of value) found.add(String(id));
    else uploadsIn(value, found);
  }
  return found;
}

function emptied(row: JsonObject): JsonObject {
  const entries = Object.entries(row).map(([key, value]) => [
    key,
    IDENTITY.has(key) ? value : Array.isArray(value) ? [] : null,
  ]);
  return { ...Object.fromEntries(entries), withdrawn: true };
}

/** A frozen view with no figure left in the rows that rest on one of these uploads. */
export function withhold(data: JsonObject, gone: Set<string>): JsonObject {
  if (gone.size === 0) return data;
  const isGone = (row: Json): row is JsonObject => isJsonObject(row) && [...uploadsIn(row)].some((id) => gone.has(id));
  const entries = Object.entries(data).map(([key, value]) => [
    key,
    Array.isArray(value) ? value.map((row) => (isGone(row) ? emptied(row) : row)) : value,
  ]);
  // A frontier is drawn from the rows but holds copies of their figures.
  return { ...Object.fromEntries(entries), ...("frontiers" in data && { frontiers: null }) };
}
