import type { Warning } from "@/lib/results/reading";
import { isJsonObject, type Json, type JsonObject } from "@/lib/util/json";
import { type JsonBlock, placeIn } from "../block";

/** A reply of the Hugging Face dataset server: its records are at `/rows/N/row`. */
export function isDatasetReply(value: Json | undefined): value is JsonObject & { rows: JsonObject[] } {
  if (!isJsonObject(value) || !Array.isArray(value.features) || !Array.isArray(value.rows)) return false;
  return value.rows.every((item) => isJsonObject(item) && isJsonObject(item.row));
}

/** The server sends a page at a time and shortens long cells. */
export function datasetWarnings(block: JsonBlock): Warning[] {
  const replies = block.values.map(({ value }) => value).filter(isDatasetReply);
  const rows = replies.flatMap((reply) => reply.rows);
  const total = Number(replies[0]?.num_rows_total ?? 0);
  const shortened = rows.filter(({ truncated_cells: cells }) => Array.isArray(cells) && cells.length > 0).length;
  const messages = [
    total > rows.length ? `This reply holds ${rows.length} of the dataset's ${total} rows.` : [],
    shortened > 0 ? `The server shortened cells in ${shortened} of these rows.` : [],
  ].flat();
  return messages.map((message) => ({
    code: "partial-dataset",
    message: `${message} The dataset's Parquet file has everything.`,
    source: { at: placeIn(block, "/rows"), key: "rows", written: "" },
  }));
}
