import { z } from "zod";
import { Refusal } from "../api/refusal";
import { mayChange } from "./may-change";

export const writerSchema = z.object({ name: z.string(), admin: z.boolean() });
export type Writer = z.infer<typeof writerSchema>;

/** The person at the machine: the CLI, or a browser on loopback while there are no tokens. */
export const LOCAL_WRITER: Writer = { name: "local", admin: true };

export function requireOwner(writer: Writer, uploaders: string[], what: string): void {
  if (uploaders.some((uploader) => !mayChange(writer, uploader))) {
    throw new Refusal(403, `${what} holds someone else's results. Only they or an admin may change it.`);
  }
}

export function requireAdmin(writer: Writer, action: string): void {
  if (!writer.admin) throw new Refusal(403, `Only an admin may ${action}.`);
}
