import { LIMITS } from "@/lib/api/limits";
import { isWithin, PROJECT_FILE, unopenedKind } from "@/lib/source/paths";
import { isContainer, textIn } from "../decode/containers/file-kind";
import { type Unpacked, unpack } from "../decode/containers/unpack";
import { LimitError, NoResultError } from "../read-error";
import { exportFormatOf } from "./export-parts";
import { projectInArchive, type Rules, rulesOf } from "./project-file";
import { publicMemberPath } from "./public-path";
import { asReadError, readDocuments, SNIFFED_BYTES, SPEAKS_OF_SPEED, withoutResult } from "./read-document";
import type { Document, Source } from "./source";
import type { SourceFile } from "./source-file";

const EXPORT_ADVICE = "`inferboard ingest`, with --server for a running server, stores such an export in parts";

/** A file over the limit is only looked at: weights and videos lie in results folders too. */
function unpackWithinLimit(file: SourceFile, isSentAlone: boolean): Promise<Unpacked> {
  const bytes = file.bytes();
  if (file.size <= LIMITS.file_bytes) return unpack(bytes);
  if (!isSentAlone && !isContainer(bytes) && !SPEAKS_OF_SPEED.test(textIn(bytes.subarray(0, SNIFFED_BYTES))))
    throw new NoResultError("large file", "The file is no result");
  const advice = exportFormatOf(bytes) ? `. ${EXPORT_ADVICE}` : "";
  throw new LimitError(`The file is larger than ${LIMITS.file_bytes / 2 ** 20} MiB${advice}`);
}

/** Reads a file, or each member of an archive, by itself. */
export async function openFile(
  file: SourceFile,
  source: Source,
  rules: Rules,
  hasProject: boolean,
): Promise<Document[]> {
  const blank = (path: string, isSentAlone: boolean, root = source.folder ? [source.folder] : []): Document => ({
    ...{ file, path, member: null, root, isSentAlone, kind: "passed_over", detail: null, error: null },
    ...{ reading: null, description: null, statements: { hints: [], corrections: [] }, copyOf: new Set() },
  });
  const leftOut = (document: Document, own: Rules, path: string): Document | null => {
    if (source.removed.some((place) => isWithin(document.path, place)))
      return { ...document, kind: "left_out", detail: "removed" };
    if (path === PROJECT_FILE) return { ...document, kind: "sidecar", detail: "project file" };
    return own.excludes(path) ? { ...document, kind: "left_out", detail: `excluded by ${PROJECT_FILE}` } : null;
  };
  const whole = blank(file.path, source.folder === null && !file.path.includes("/"));
  const skipped = leftOut(whole, rules, file.path);
  if (skipped) return [skipped];
  try {
    const kind = whole.isSentAlone ? null : unopenedKind(file.path);
    if (kind) throw new NoResultError(kind, "The file is no result");
    const unpacked = await unpackWithinLimit(file, whole.isSentAlone);
    // An archive that is sent by itself is the root.
    const isRoot = whole.isSentAlone && !hasProject && unpacked.members[0]?.path !== "";
    const own = isRoot ? rulesOf(projectInArchive(unpacked) ?? {}, source.patterns) : rules;
    const members = unpacked.members.map(({ path: written, content }) => {
      const inner = publicMemberPath(written);
      const placed = inner
        ? blank(`${file.path}/${inner}`, whole.isSentAlone && unpacked.members.length === 1, [
            ...whole.root,
            ...unpacked.root.map(publicMemberPath),
          ])
        : whole;
      const path = isRoot ? inner : placed.path;
      const member = inner && Array.isArray(content) ? (content[0]?.member ?? null) : null;
      const document = { ...placed, member, statements: own.statementsFor(path) };
      return leftOut(document, own, path) ?? { document, content, isWanted: own.includes(path) };
    });
    return readDocuments(members, own, source);
  } catch (error) {
    return [withoutResult(whole, asReadError(error), "")];
  }
}
