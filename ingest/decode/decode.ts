import type { Warning } from "@/lib/reading";
import type { Block } from "./block";
import { blocksInText } from "./text-blocks";

export interface Decoded {
  blocks: Block[];
  warnings: Warning[];
}

export async function decode(bytes: Uint8Array): Promise<Decoded> {
  const warnings: Warning[] = [];
  return { blocks: blocksInText(new TextDecoder().decode(bytes), null, warnings), warnings };
}
