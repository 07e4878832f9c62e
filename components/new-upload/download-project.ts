import download from "js-file-download";
import type { Corrections, Hints } from "@/lib/results/hints";
import { restated } from "@/lib/results/restated";
import { PROJECT_FILE } from "@/lib/source/paths";
import type { Project } from "@/lib/source/project";
import { insideArchive, projectOf, type SaidOfFile } from "@/lib/source/project-of";
import { settingsOf } from "../folder-report/setting-rows";
import { type Draft, pathFrom, rootOf } from "./draft";
import { type DraftPreview, filled, optionsOf } from "./send-draft";

/** The server has checked it by now. It may hold comments. */
async function ownProject({ items, leftOut }: Draft): Promise<Project> {
  const root = rootOf(items);
  const own = items.findLast((item) => pathFrom(root, item) === PROJECT_FILE);
  if (!own || leftOut.includes(PROJECT_FILE)) return {};
  const { parse } = await import("jsonc-parser");
  return parse(await own.file.text(), [], { allowTrailingComma: true }) as Project;
}

async function projectOfDraft(draft: Draft, { results, report }: DraftPreview): Promise<Project> {
  const { items, naming } = draft;
  const [root, options] = [rootOf(items), optionsOf(draft)];
  const archive = root === null && items.length === 1 ? items[0]?.path : undefined;
  const fromRoot = (path: string): string => (archive ? insideArchive(archive, path) : path);
  const shared = { ...filled(naming.names), settings: settingsOf(naming.settings, naming.override) };
  const files = items
    .filter(({ key }) => results.get(key)?.formats.length)
    .map((item): SaidOfFile => {
      const { mapping = null, corrections: _, ...own } = options.get(item.key) ?? {};
      const said = restated<Corrections>(shared, own);
      const [hints, corrections] = naming.override ? [{}, said] : [said as Hints, {}];
      return { path: fromRoot(pathFrom(root, item)), hints, corrections, mapping };
    });
  const pattern = naming.pattern.trim();
  return projectOf(await ownProject(draft), files, pattern ? [pattern] : [], report.removed.map(fromRoot));
}

/** Hands the user what they have said so far, on top of their folder's own project file. */
export async function downloadProject(draft: Draft, preview: DraftPreview): Promise<void> {
  const text = `${JSON.stringify(await projectOfDraft(draft, preview), null, 2)}\n`;
  download(text, PROJECT_FILE, "application/json");
}
