import type { Warning } from "@/lib/reading";
import type { Block } from "./block";
import { datasetWarnings } from "./dataset-rows";
import { blocksInParquet, blocksInSheet } from "./grid-blocks";
import { withoutSideFiles } from "./side-files";
import { blocksInText } from "./text-blocks";
import { type Part, unpack } from "./unpack";

export interface Decoded {
  blocks: Block[];
  warnings: Warning[];
}

export function blocksIn(part: Part, warnings: Warning[]): Block[] {
  if (part.kind === "text") return blocksInText(part.text, part.member, warnings);
  return (part.kind === "sheet" ? blocksInSheet : blocksInParquet)(part.grid, part.member, warnings);
}

/** Bytes in, blocks out. Throws `ReadError` if the file is empty, cut off, damaged or binary. */
export async function decode(bytes: Uint8Array): Promise<Decoded> {
  const warnings: Warning[] = [];
  const parts = withoutSideFiles(await unpack(bytes, warnings), warnings);
  const blocks = parts.flatMap((part) => blocksIn(part, warnings));
  const ofDatasets = blocks.flatMap((block) => (block.kind === "json" ? datasetWarnings(block) : []));
  return { blocks, warnings: warnings.concat(ofDatasets) };
}
