import type { UploadResult } from "@/lib/api/uploads";
import type { Names } from "@/lib/results/hints";
import type { Mapping } from "@/lib/results/mapping";
import { compareNames, unique } from "@/lib/util/collections";
import type { SettingRow } from "../folder-report/setting-rows";
import type { PickedFile } from "./picked-files";

export interface DraftFile extends PickedFile {
  key: number;
}

/** What was answered for the files of one shape, or for those that name no model. */
export interface Answer {
  /** For a model, a name of its own that no shape has. */
  shape: string;
  labels: string[];
  /** The keys of the files that asked. */
  items: number[];
  model?: string;
  mapping?: Mapping;
}

/** What holds for all files alike. */
export interface Naming {
  names: Names;
  settings: SettingRow[];
  pattern: string;
  override: boolean;
}

/** All that the upload page holds before it is saved. */
export interface Draft {
  /** Changes with anything else, and so names a preview. */
  revision: number;
  items: DraftFile[];
  /** By the keys of single files. */
  options: Record<number, Names>;
  naming: Naming;
  answers: Answer[];
  leftOut: string[];
  /** A stored folder that this one may be a later state of. */
  resembles?: UploadResult["resembles"];
  update: boolean;
  prune: boolean;
}

export const EMPTY_DRAFT: Draft = {
  revision: 0,
  items: [],
  options: {},
  naming: { names: {}, settings: [], pattern: "", override: false },
  answers: [],
  leftOut: [],
  update: true,
  prune: false,
};

let nextKey = 0;

/** Empty for a loose file. */
function topFolder({ path }: PickedFile): string {
  return path.slice(0, Math.max(0, path.indexOf("/")));
}

/** The one folder that holds all the files, if there is one. Paths then start inside it. */
export function rootOf(items: DraftFile[]): string | null {
  const [top, other] = unique(items.map(topFolder));
  return top && other === undefined ? top : null;
}

export function pathFrom(root: string | null, { path }: DraftFile): string {
  return root ? path.slice(root.length + 1) : path;
}

/** A folder that comes again replaces itself, as after mending a file in it. What was said of it stays. */
export function withFiles(draft: Draft, picked: PickedFile[]): Partial<Draft> {
  const folders = new Set(picked.map(topFolder).filter(Boolean));
  const replaced = new Map(
    draft.items.filter((item) => folders.has(topFolder(item))).map(({ path, key }) => [path, key]),
  );
  const added = folders.size > 0 ? picked.toSorted((a, b) => compareNames(a.path, b.path)) : picked;
  const items = [
    ...draft.items.filter(({ path }) => !replaced.has(path)),
    ...added.map((one) => ({ ...one, key: replaced.get(one.path) ?? nextKey++ })),
  ];
  const root = rootOf(draft.items);
  const keepsRoot = root === null || root === rootOf(items);
  return {
    items,
    leftOut: draft.leftOut.map((place) => (keepsRoot ? place : `${root}/${place}`)),
    resembles: undefined,
  };
}

export function isAnythingSaid({ naming: { names, settings, pattern }, answers }: Draft): boolean {
  return answers.length > 0 || [pattern, ...Object.values(names), ...settings.flat()].some((text) => text.trim());
}
