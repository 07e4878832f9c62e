import type { Corrections, Hints } from "@/lib/results/hints";
import type { Reading } from "@/lib/results/reading";
import type { MappingChoice } from "./infer/read-unknown";
import { ReadError, ReaderBug } from "./read-error";
import { readSource } from "./source/read-source";

export interface ReadOptions extends MappingChoice {
  /** Its name is evidence, as in a folder. */
  name?: string;
  /** Of the whole file, where only its start is given because it is too large. */
  size?: number;
  hints?: Hints;
  corrections?: Corrections;
  patterns?: string[];
}

/** Reads one file as a source of its own. Throws `ReadError` with the cause and the place if it holds no result. */
export async function readFile(bytes: Uint8Array, options: ReadOptions = {}): Promise<Reading> {
  const { name = "file", hints = {}, corrections = {}, mapping = null, remembered = [], patterns = [] } = options;
  const file = {
    id: "",
    path: name,
    size: options.size ?? bytes.length,
    batch: 0,
    hints,
    corrections,
    mapping,
    remembered,
    offered: options.offered,
    acceptGuesses: options.acceptGuesses,
    listFields: options.listFields,
    bytes: () => bytes,
  };
  for await (const { reading, error } of readSource({
    folder: null,
    files: [file],
    patterns,
    removed: [],
    takesNames: true,
  })) {
    if (error) throw error instanceof ReaderBug ? new Error(error.message) : error;
    if (reading?.formats.length) return reading;
  }
  throw new ReadError("The file says how to read a folder, and holds no result. Send it with that folder");
}
