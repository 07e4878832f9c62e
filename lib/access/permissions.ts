import { Refusal } from "../api/refusal";
import type { Writer } from "./writer";

export function mayChange(writer: Writer, uploader: string): boolean {
  return writer.admin || writer.name === uploader;
}

export function requireOwner(writer: Writer, uploaders: string[], what: string): void {
  if (uploaders.some((uploader) => !mayChange(writer, uploader))) {
    throw new Refusal(403, `${what} holds someone else's results. Only they or an admin may change it.`);
  }
}

export function requireAdmin(writer: Writer, action: string): void {
  if (!writer.admin) throw new Refusal(403, `Only an admin may ${action}.`);
}
