import type { Writer } from "./writer";

export function mayChange(writer: Writer, uploader: string): boolean {
  return writer.admin || writer.name === uploader;
}
