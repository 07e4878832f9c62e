import { folderOf, stemOf } from "@/lib/source/paths";
import { groupBy, isPresent, minBy } from "@/lib/util/collections";
import { modelNamed } from "../../identify/public-names";
import { areAlikeModels } from "../naming";
import type { Document } from "../source";
import { type PathPart, readPathPart } from "./path-names";

/** What the parts of a file's path say, the outermost first and the file's own name last. */
export type PathParts = (document: Document) => PathPart[];

function foldersOf({ path }: Document): string[] {
  // An archive counts as a folder.
  return path
    .split("/")
    .slice(0, -1)
    .map((name) => name.replace(/\.(zip|tgz|tar|tar\.gz)$/i, ""));
}

/** Folders side by side are of one kind: beside dense-27b/, coder-next/ is a model, and beside laptop/, zeus/ is a host. */
function likeItsSiblings(part: PathPart, siblings: PathPart[]): PathPart {
  const name = part.labels.map(({ text }) => text).join("-");
  const saysNothing = !(part.model ?? part.hardware ?? part.host ?? part.engine ?? part.date) && /\p{L}{3}/u.test(name);
  if (!saysNothing || part.labels.some(({ lasting }) => lasting)) return part;
  const mostly = (has: (sibling: PathPart) => unknown): boolean => siblings.filter(has).length * 2 >= siblings.length;
  if (mostly(({ host }) => host)) return { ...part, host: part.text };
  return mostly(({ model }) => model) ? { ...part, likelyModel: name } : part;
}

export function pathReader(documents: Document[]): PathParts {
  const folders = new Map<string, PathPart>();
  for (const document of documents) {
    const names = foldersOf(document);
    names.forEach((name, at) => {
      folders.set(names.slice(0, at + 1).join("/"), readPathPart(name));
    });
  }
  for (const siblings of groupBy([...folders], ([path]) => folderOf(path)).values()) {
    const parts = siblings.map(([, part]) => part);
    for (const [path, part] of siblings) folders.set(path, likeItsSiblings(part, parts));
  }
  const known = new Map<Document, PathPart[]>();
  const partsOf = (document: Document): PathPart[] => {
    // A root may be called anything, as a temporary folder is, so only names that are recognised count in it.
    const root = document.root.map((name) => ({
      ...readPathPart(name),
      host: undefined,
      settings: {},
      workload: {},
      labels: [],
    }));
    const own = foldersOf(document).map((_, at, names) => folders.get(names.slice(0, at + 1).join("/")));
    return [...root, ...own.filter(isPresent), { ...readPathPart(stemOf(document.path)), host: undefined }];
  };
  return (document) => known.get(document) ?? (known.set(document, partsOf(document)).get(document) as PathPart[]);
}

/** The part that names the model: the nearest, unless one further out names the same more fully. */
export function modelPart(parts: PathPart[]): PathPart | undefined {
  const idOf = ({ model }: PathPart): string => modelNamed(model).model ?? "";
  const named = parts.filter(idOf).reverse();
  const [nearest] = named;
  const alike = nearest ? named.filter((part) => areAlikeModels(idOf(part), idOf(nearest))) : [];
  return minBy(alike, (part) => -idOf(part).length);
}
