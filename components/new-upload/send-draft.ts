import { LIMITS } from "@/lib/api/limits";
import type { FileOptions, FileResult, UploadResult } from "@/lib/api/uploads";
import { layered } from "@/lib/results/roles";
import { isWithin, unopenedKind } from "@/lib/source/paths";
import { settingsOf } from "../folder-report/setting-rows";
import { type ApiError, api } from "../site/api";
import { type Draft, type DraftFile, pathFrom, rootOf } from "./draft";

/** What the server makes of a draft. */
export interface DraftPreview
  extends Pick<UploadResult, "report" | "guessed_shapes" | "sketch" | "resembles" | "changed" | "pruned"> {
  /** By the keys of the draft's files. */
  results: Map<number, FileResult>;
}

/** An empty field says nothing. Sent as it is, it would take back what was said of all files. */
export function filled<Said extends object>(said: Said): Said {
  return Object.fromEntries(
    Object.entries(said).filter(([, value]) => typeof value !== "string" || value.trim()),
  ) as Said;
}

/** By key, what was said of single files. One file carries a shape's mapping, and the server recalls it for the others. */
export function optionsOf({ items, options, answers, leftOut }: Draft): Map<number, FileOptions> {
  const root = rootOf(items);
  const kept = items.filter((item) => !leftOut.some((place) => isWithin(pathFrom(root, item), place)));
  const said = new Map<number, FileOptions>(kept.map(({ key }) => [key, filled(options[key] ?? {})]));
  for (const { items: keys, model, mapping } of answers) {
    const asking = keys.filter((key) => said.has(key));
    for (const key of mapping ? asking.slice(0, 1) : asking) {
      const own = said.get(key);
      // An archive has one mapping for its members of all shapes.
      said.set(key, { ...own, ...(mapping ? { mapping: layered(mapping, own?.mapping, mapping) } : { model }) });
    }
  }
  return said;
}

function queryOf({ items, naming, leftOut, resembles, update, prune }: Draft): URLSearchParams {
  const { names, pattern, override } = naming;
  const query = new URLSearchParams(
    filled({ ...names, pattern: pattern.trim(), folder: rootOf(items) ?? "", source: (update && resembles?.id) || "" }),
  );
  for (const [key, value] of Object.entries(settingsOf(naming.settings, override)))
    query.append("setting", `${key}=${value ?? ""}`);
  for (const place of leftOut) query.append("remove", place);
  if (override) query.set("override", "true");
  if (update && prune) query.set("prune", "true");
  return query;
}

/** The server needs only the name of what it never opens, and one byte over its limit to refuse a file. */
function contentOf({ file, path }: DraftFile): Blob {
  if (path.includes("/") && unopenedKind(path)) return new Blob();
  return file.size > LIMITS.file_bytes ? file.slice(0, LIMITS.file_bytes + 1) : file;
}

/** A browser will not send a file that changed after it was picked, and says only that the request failed. */
async function changedFile(items: DraftFile[]): Promise<DraftFile | undefined> {
  for (const item of items) {
    const isReadable = await contentOf(item)
      .slice(0, 1)
      .arrayBuffer()
      .then(
        () => true,
        () => false,
      );
    if (!isReadable) return item;
  }
}

export async function sendDraft(draft: Draft, more = "", signal?: AbortSignal): Promise<UploadResult> {
  const [body, root, options] = [new FormData(), rootOf(draft.items), optionsOf(draft)];
  body.set("options", JSON.stringify(draft.items.map(({ key }) => options.get(key) ?? {})));
  for (const item of draft.items) body.append("file", contentOf(item), pathFrom(root, item));
  try {
    return await api(`/uploads?${more}${queryOf(draft)}`, { method: "POST", body, signal });
  } catch (error) {
    const changed = !signal?.aborted && !(error as ApiError).problem && (await changedFile(draft.items));
    throw changed
      ? new Error(`${changed.path} has changed since you picked it. Pick it, or its folder, again.`)
      : error;
  }
}

export async function previewDraft(draft: Draft, signal: AbortSignal, more = ""): Promise<DraftPreview> {
  const reply = await sendDraft(draft, `dry_run=true&brief=true&${more}`, signal).catch((error: ApiError) => {
    // With nothing readable the answer is an error, yet each file still has its own reason.
    if (!error.problem?.report) throw error;
    return { ...(error.problem as Pick<UploadResult, "files" | "report">), changed: false, pruned: 0 };
  });
  const { files, ...rest } = reply;
  return { ...rest, results: new Map(files.map((result, index) => [draft.items[index]?.key ?? -1, result])) };
}
