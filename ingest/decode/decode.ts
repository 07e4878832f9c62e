import type { Warning } from "@/lib/reading";
import type { Block } from "./block";

export interface Decoded {
  blocks: Block[];
  warnings: Warning[];
}

export async function decode(bytes: Uint8Array): Promise<Decoded> {
  const values = [{ value: JSON.parse(new TextDecoder().decode(bytes)), line: null }];
  return { blocks: [{ kind: "json", member: null, values, cutOff: null, before: [], after: [] }], warnings: [] };
}
