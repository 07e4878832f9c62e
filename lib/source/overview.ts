import type { SourceReport, TreeEntry } from "../api/sources";
import type { UploadDetail } from "../api/uploads";
import type { Corrections } from "../results/hints";
import { plural } from "../text/format";
import { sumBy } from "../util/collections";
import type { WarningGroup } from "./report";

/** An upload without the summaries of its files. */
export interface UploadHead extends Omit<UploadDetail, "files" | "corrections"> {
  title: string;
  files: number;
  filesAsking: number;
  questions: number;
  guesses: number;
  warnings: number;
}

export interface SourceOverview extends Omit<SourceReport, "id" | "tree"> {
  id: string;
  owner: string;
  tree: TreeEntry[] | null;
  /** How many uploads brought its files. */
  uploads: number;
  warnings: WarningGroup[];
  /** What all files in a place share, where that is more than in the place above. The outermost comes first. */
  corrections: [place: string, Corrections][];
}

export interface UploadOverview {
  upload: UploadHead;
  source: SourceOverview | null;
}

export function headOf({ files, corrections: _, ...upload }: UploadDetail): UploadHead {
  const lead = files.find(({ formats }) => formats.length > 0) ?? files[0];
  const more = files.length > 1 ? ` and ${plural(files.length - 1, "more file")}` : "";
  return {
    ...upload,
    title: upload.folder ?? `${lead?.name ?? "An upload with no files"}${more}`,
    files: files.length,
    filesAsking: files.filter(({ questions }) => questions.length > 0).length,
    questions: files.flatMap(({ questions }) => questions).length,
    guesses: sumBy(files, ({ guesses }) => guesses),
    warnings: files.flatMap(({ warnings }) => warnings).length,
  };
}
