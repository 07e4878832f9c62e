import { createReadStream, createWriteStream, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { IncomingFile } from "@/jobs/incoming";
import { parseInput } from "@/lib/api/parse";
import { compareNames } from "@/lib/collections";
import { type Hints, hintsSchema } from "@/lib/hints";
import { type Mapping, mappingSchema } from "@/lib/mapping";
import { Refusal } from "@/lib/refusal";

export interface InputOptions extends Hints {
  mapping?: string;
}

function readMapping(path: string): Mapping {
  let json: unknown;
  try {
    json = JSON.parse(readFileSync(path, "utf8").replace(/^\ufeff/, ""));
  } catch (error) {
    throw new Refusal(400, `--mapping ${path}: ${(error as Error).message}`);
  }
  return parseInput(mappingSchema, json, `--mapping ${path}`);
}

/** Hidden files and folders, such as `.git`, are passed over. */
function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .sort((a, b) => compareNames(a.name, b.name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesUnder(path) : statSync(path, { throwIfNoEntry: false })?.isFile() ? [path] : [];
    });
}

/** A pipe can be read only once, but a file is read twice: for its id, then for its results. */
async function spooled(source: NodeJS.ReadableStream): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "inferboard-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  await pipeline(source, createWriteStream(join(folder, "input")));
  return join(folder, "input");
}

async function expand(path: string): Promise<Pick<IncomingFile, "name" | "path">[]> {
  if (path === "-") return [{ name: "standard input", path: await spooled(process.stdin) }];
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new Refusal(404, `${path}: there is no such file or folder.`);
  if (!found.isDirectory())
    return [{ name: path, path: found.isFile() ? path : await spooled(createReadStream(path)) }];
  const files = filesUnder(path);
  if (files.length === 0) throw new Refusal(404, `${path}: the folder holds no files.`);
  return files.map((file) => ({ name: file, path: file }));
}

export async function gatherInputs(paths: string[], options: InputOptions): Promise<IncomingFile[]> {
  const described = {
    ...parseInput(hintsSchema, options, "Option"),
    mapping: options.mapping ? readMapping(options.mapping) : undefined,
  };
  const files: IncomingFile[] = [];
  for (const path of paths) for (const file of await expand(path)) files.push({ ...file, ...described });
  return files;
}

export async function gatherInput(path: string, options: InputOptions): Promise<IncomingFile> {
  if (path !== "-" && statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new Refusal(400, `${path} is a folder. Name one file.`);
  return (await gatherInputs([path], options))[0] as IncomingFile;
}
