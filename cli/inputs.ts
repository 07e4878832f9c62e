import { createReadStream, createWriteStream, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { IncomingFile } from "@/jobs/incoming";
import { parseInput } from "@/lib/api/parse";
import { Refusal } from "@/lib/api/refusal";
import { namingQuery } from "@/lib/api/uploads";
import { type Names, namesSchema, settingsFromPairs } from "@/lib/results/hints";
import { type Mapping, mappingSchema } from "@/lib/results/mapping";

export interface InputOptions extends Names {
  mapping?: string;
  setting?: string[];
  pattern?: string[];
  override?: boolean;
  acceptGuesses?: boolean;
}

export type FileOptions = Omit<IncomingFile, "name" | "path">;

function readMapping(path: string): Mapping {
  let json: unknown;
  try {
    json = JSON.parse(readFileSync(path, "utf8").replace(/^\ufeff/, ""));
  } catch (error) {
    throw new Refusal(400, `--mapping ${path}: ${(error as Error).message}`);
  }
  return parseInput(mappingSchema, json, `--mapping ${path}`);
}

/** What the flags say about every file. */
export function fileOptionsFrom(options: InputOptions): FileOptions {
  const { setting } = parseInput(namingQuery.pick({ setting: true, pattern: true }), options, "Option");
  const names = parseInput(namesSchema, options, "Option");
  return {
    ...names,
    settings: settingsFromPairs(setting),
    mapping: options.mapping ? readMapping(options.mapping) : undefined,
  };
}

/** A pipe can be read only once, but a file is read twice: for its id, then for its results. */
async function saveToFile(pipe: NodeJS.ReadableStream): Promise<string> {
  const { createTemporaryFolder } = await import("@/jobs/temporary-folder");
  const path = join((await createTemporaryFolder()).path, "input");
  await pipeline(pipe, createWriteStream(path));
  return path;
}

export function pathKind(path: string): "file" | "folder" | "pipe" {
  if (path === "-") return "pipe";
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new Refusal(404, `${path}: there is no such file or folder.`);
  return found.isDirectory() ? "folder" : found.isFile() ? "file" : "pipe";
}

export async function gatherInput(path: string, fileOptions: FileOptions): Promise<IncomingFile> {
  if (path === "-") return { name: "standard input", path: await saveToFile(process.stdin), ...fileOptions };
  return {
    name: basename(path),
    path: pathKind(path) === "file" ? path : await saveToFile(createReadStream(path)),
    ...fileOptions,
  };
}
