import { create as contentDisposition } from "content-disposition";
import { baseName } from "@/lib/source/paths";

/** Headers for a download. */
export function attachment(path: string, type: string): Record<string, string> {
  return { "content-type": type, "content-disposition": contentDisposition(baseName(path)) };
}
