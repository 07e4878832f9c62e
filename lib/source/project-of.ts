import type { Corrections, Hints } from "../results/hints";
import type { Mapping } from "../results/mapping";
import { restated, sharedBy } from "../results/restated";
import { confirmsAnything } from "../results/roles";
import { groupBy } from "../util/collections";
import { globOf, isWithin } from "./paths";
import type { Project } from "./project";

export interface SaidOfFile {
  path: string;
  hints: Hints;
  corrections: Corrections;
  mapping: Mapping | null;
}

type Rule = NonNullable<Project["files"]>[number];

function filled<Said extends Corrections>(said: Said): Said {
  return restated(Object.fromEntries(Object.entries(said).filter(([, value]) => value !== "")) as Said, undefined);
}

function without<Said extends Corrections>(said: Said, shared: Said): Said {
  const rest = (own: object, common: object): object =>
    Object.fromEntries(Object.entries(own).filter(([key]) => !(key in common)));
  return filled({ ...rest(said, shared), settings: rest(said.settings ?? {}, shared.settings ?? {}) } as Said);
}

/** States each thing once, at the highest folder in which it holds for every file, so that it holds for tomorrow's too. */
function rulesFor(files: SaidOfFile[], place: string): Rule[] {
  const [hints, corrections] = [
    sharedBy(files.map((file) => file.hints)),
    sharedBy(files.map((file) => file.corrections)),
  ];
  const rule = { ...hints, ...(Object.keys(corrections).length > 0 && { corrections }) };
  const below = files
    .filter(({ path }) => path !== place)
    .map((file) => ({
      ...file,
      hints: without(file.hints, hints),
      corrections: without(file.corrections, corrections),
    }));
  const depth = place === "" ? 1 : place.split("/").length + 1;
  return [
    ...(Object.keys(rule).length > 0 ? [{ match: globOf(place), ...rule }] : []),
    ...[...groupBy(below, ({ path }) => path.split("/", depth).join("/"))].flatMap(([child, own]) =>
      rulesFor(own, child),
    ),
  ];
}

/** The project file that says again what was said about these files, on top of the one that their folder has. */
export function projectOf(base: Project, files: SaidOfFile[], patterns: string[], removed: string[]): Project {
  const rules = rulesFor(
    files.filter(({ path }) => !removed.some((place) => isWithin(path, place))),
    "",
  );
  const { match: _, corrections, ...hints } = rules.find(({ match }) => match === "/") ?? { match: "" };
  const mappings = [
    ...(base.mappings ?? []),
    ...files.flatMap(({ mapping }) => mapping ?? []).filter(confirmsAnything),
  ];
  const project: Project = {
    ...restated(base, hints),
    patterns: [...new Set([...patterns, ...(base.patterns ?? [])])],
    exclude: [...new Set([...(base.exclude ?? []), ...removed.map(globOf)])],
    corrections: restated(base.corrections ?? {}, corrections),
    files: [...(base.files ?? []), ...rules.filter(({ match }) => match !== "/")],
    mappings: [...new Map(mappings.map((mapping) => [mapping.shape, mapping])).values()],
  };
  return Object.fromEntries(
    Object.entries(project).filter(([, value]) => typeof value !== "object" || Object.keys(value).length > 0),
  );
}

/** Paths as a project file in a lone archive has them, since that archive is the root. */
export function insideArchive(archive: string, path: string): string {
  return isWithin(path, archive) ? path.slice(archive.length + 1) : path;
}
