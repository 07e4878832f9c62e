import type { Block } from "../../decode/block";
import { buildTree } from "../tree/build-tree";
import type { Tree } from "../tree/tree";
import { CUES } from "../vocabulary/cues";
import { SAMPLE, TEXT } from "../vocabulary/thresholds";
import { completeNames } from "./complete-names";
import { type Field, fieldOf, withKinds } from "./field";
import { groupStatistics } from "./statistics";

/** What a file says before any rule has looked at it. */
export interface ParsedFile {
  tree: Tree;
  fields: Field[];
  /** Each field that rules look at, with all that share its verdict. */
  groups: Map<Field, Field[]>;
  /** Its sentences and notes, which may explain its fields. */
  prose: string[];
}

export function parseFile(blocks: Block[]): ParsedFile {
  const tree = buildTree(blocks);
  const fields = withKinds(completeNames([...tree.slots.values()].map(fieldOf)));
  const lines = blocks.flatMap((block) =>
    (block.kind === "text" ? block.lines : block.before.concat(block.after)).slice(0, SAMPLE.results),
  );
  const notes = fields.flatMap(({ key, context, texts, isNumeric, varies, quantity }) =>
    !isNumeric && !varies && (quantity || [key, ...context].some((name) => CUES.explanation.test(name)))
      ? `${key} ${texts[0]}`
      : [],
  );
  const commands = fields.flatMap(({ key, texts, varies }) =>
    CUES.command.test(key) && !varies ? texts.slice(0, 1) : [],
  );
  const sentences = [...lines.map(({ text }) => text), ...notes, ...commands].flatMap((text) =>
    text.slice(0, TEXT.note).split(/[.;] | \| /),
  );
  return { tree, fields, groups: groupStatistics(fields), prose: [...new Set(sentences)].slice(0, SAMPLE.results) };
}
