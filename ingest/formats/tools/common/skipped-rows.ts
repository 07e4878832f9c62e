import type { Field } from "@/ingest/field";
import type { ReadContext } from "@/ingest/formats/format";
import { ReadError } from "@/ingest/read-error";

/** A pasted table holds stray rows. They are reported, and refuse the file only if nothing else was read. */
export function reportSkipped(skipped: Field[], read: number, fault: string, context: ReadContext<unknown>): void {
  const [first] = skipped;
  if (!first) return;
  if (read === 0) throw new ReadError(fault, first.at);
  const rows =
    skipped.length === 1 ? `The row at ${first.at} was` : `${skipped.length} such rows, from ${first.at} on, were`;
  context.warn({ code: "row-skipped", message: `${fault}. ${rows} left out.`, source: first.source() });
}
