import { isDeepStrictEqual } from "node:util";
import type { Corrections } from "@/lib/results/hints";
import { sharedBy } from "@/lib/results/restated";
import { headOf, type SourceOverview, type UploadOverview } from "@/lib/source/overview";
import { warningGroups } from "@/lib/source/report";
import { groupBy } from "@/lib/util/collections";
import type { Db } from "../connection";
import { filesOfSource, type StoredFile } from "./files";
import { reportOf } from "./source-report";
import { findSource } from "./sources";
import { describeUpload, findUpload } from "./uploads";

/** A longer tree is left out of the page, which fetches it once the setups are in sight. */
const MAX_INLINE_ENTRIES = 100;

function correctionsIn(place: string, files: StoredFile[], above: Corrections): SourceOverview["corrections"] {
  const shared = sharedBy(files.map(({ corrections }) => corrections));
  const depth = place === "" ? 1 : place.split("/").length + 1;
  const below = groupBy(
    files.filter(({ name }) => name !== place),
    ({ name }) => name.split("/", depth).join("/"),
  );
  const inner = [...below].flatMap(([child, own]) => correctionsIn(child, own, shared));
  return isDeepStrictEqual(shared, above) ? inner : [[place, shared], ...inner];
}

function sourceOverview(db: Db, id: string): SourceOverview {
  const source = findSource(db, id);
  const { tree, ...report } = reportOf(db, source);
  const files = filesOfSource(db, id);
  const results = files.filter(({ reading }) => reading.formats.length > 0);
  const current = new Set(tree.flatMap(({ kind, file }) => (kind === "result" ? file : [])));
  return {
    ...report,
    id,
    owner: source.owner,
    tree: tree.length <= MAX_INLINE_ENTRIES ? tree : null,
    uploads: new Set(files.map(({ upload_id }) => upload_id)).size,
    warnings: warningGroups(
      results.flatMap(({ id: file, name, reading }) => (current.has(file) ? { name, warnings: reading.warnings } : [])),
    ),
    corrections: correctionsIn("", results, {}),
  };
}

/** What an upload's page shows. Use it inside `read`. */
export function uploadOverview(db: Db, id: string): UploadOverview {
  const upload = headOf(describeUpload(db, findUpload(db, id)));
  return { upload, source: upload.source ? sourceOverview(db, upload.source) : null };
}
