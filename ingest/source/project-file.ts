import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { parseInput } from "@/lib/api/parse";
import { Refusal } from "@/lib/api/refusal";
import { type Corrections, type Hints, NAME_KEYS, type NameKey } from "@/lib/results/hints";
import type { Mapping } from "@/lib/results/mapping";
import type { Origin } from "@/lib/results/reading";
import { restated } from "@/lib/results/restated";
import { globOf, PROJECT_FILE, placesOf } from "@/lib/source/paths";
import { globMatcher, type Project, patternMatcher, projectSchema } from "@/lib/source/project";
import { groupBy } from "@/lib/util/collections";
import { decodeText } from "../decode/containers/encoding";
import { isContainer } from "../decode/containers/file-kind";
import { type Unpacked, unpack } from "../decode/containers/unpack";
import { ReadError } from "../read-error";
import type { SourceFile } from "./source-file";

/** Names and settings that someone or something gives to results. */
export interface Statement extends Corrections {
  origin: Origin;
}

/** What the owner said about one file, the most trusted first. */
export interface Statements {
  hints: Statement[];
  corrections: Statement[];
}

/** A project file and the patterns given with it, ready to be asked about paths. */
export interface Rules {
  excludes(path: string): boolean;
  includes(path: string): boolean;
  statementsFor(path: string): Statements;
  mappings: Mapping[];
}

const FROM_PROJECT: Origin = { from: "project", at: PROJECT_FILE };

/** Throws a refusal that names the key, since reading on without it would store wrong names. */
function parseProject(text: string): Project {
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split("\n").length;
    throw new Refusal(422, `${PROJECT_FILE} is not valid JSON: ${printParseErrorCode(error.error)} at line ${line}.`);
  }
  return parseInput(projectSchema, json, PROJECT_FILE, 422);
}

export function projectIn(bytes: Uint8Array): Project {
  return parseProject(decodeText(bytes));
}

export function projectInArchive({ members }: Unpacked): Project | null {
  const content = members.find(({ path }) => path === PROJECT_FILE)?.content;
  const [part] = Array.isArray(content) ? content : [];
  return part?.kind === "text" ? parseProject(part.text) : null;
}

function statementOf(values: Record<string, string>, origin: Origin): Statement {
  const isName = ([key]: [string, string]): boolean => NAME_KEYS.includes(key as NameKey) || key === "date";
  const entries = Object.entries(values);
  const settings = Object.fromEntries(entries.filter((entry) => !isName(entry)));
  return { ...Object.fromEntries(entries.filter(isName)), settings, origin };
}

function patternReader(patterns: string[], from: Origin["from"]): (path: string) => Statement[] {
  const matchers = patterns.map((pattern) => ({ pattern, match: patternMatcher(pattern) }));
  return (path) => {
    for (const { pattern, match } of matchers) {
      const values = match(path);
      if (values) return [statementOf(values, { from, at: pattern })];
    }
    return [];
  };
}

/** A downloaded project file may name thousands of single files, so those are looked up rather than each tried. */
function selector<Rule>(rules: Rule[], globIn: (rule: Rule) => string): (path: string) => Rule[] {
  const isLiteral = (glob: string): boolean =>
    glob.startsWith("/") && globOf(glob.slice(1).replaceAll("\\", "")) === glob && !glob.endsWith("/");
  const numbered = rules.map((rule, index) => ({ rule, index, glob: globIn(rule) }));
  const literal = groupBy(
    numbered.filter(({ glob }) => isLiteral(glob)),
    ({ glob }) => glob,
  );
  const general = numbered.flatMap((one) => (isLiteral(one.glob) ? [] : [{ ...one, fits: globMatcher([one.glob]) }]));
  return (path) => {
    const places = literal.size === 0 ? [] : placesOf(path).map(globOf);
    return [...places.flatMap((place) => literal.get(place) ?? []), ...general.filter(({ fits }) => fits(path))]
      .sort((a, b) => a.index - b.index)
      .map(({ rule }) => rule);
  };
}

function hintsIn({ host, hardware, model, quant, engine, settings }: Hints): Hints {
  return restated<Hints>({}, { host, hardware, model, quant, engine, settings });
}

export function rulesOf(project: Project, patterns: string[]): Rules {
  const [excluded, ofFiles] = [
    selector(project.exclude ?? [], (glob) => glob),
    selector(project.files ?? [], ({ match }) => match),
  ];
  const [given, own] = [patternReader(patterns, "user"), patternReader(project.patterns ?? [], "project")];
  const said = (names: Corrections | undefined, origin = FROM_PROJECT): Statement[] =>
    names && Object.keys(names).length > 0 ? [{ ...names, origin }] : [];
  return {
    excludes: (path) => path !== PROJECT_FILE && excluded(path).length > 0,
    includes: project.include ? globMatcher(project.include) : () => true,
    mappings: project.mappings ?? [],
    statementsFor(path) {
      const rules = ofFiles(path).reverse();
      return {
        hints: [
          ...given(path),
          ...rules.flatMap((rule) => said(hintsIn(rule))),
          ...own(path),
          ...said(hintsIn(project)),
        ],
        corrections: [...rules, project].flatMap(({ corrections }) =>
          said(corrections, { from: "correction", at: PROJECT_FILE }),
        ),
      };
    },
  };
}

/** The project file among these files, or in the archive that is the only one. */
export async function projectAt(files: Pick<SourceFile, "path" | "bytes">[]): Promise<Project | null> {
  const own = files.findLast(({ path }) => path === PROJECT_FILE);
  if (own) return projectIn(own.bytes());
  const [only, another] = files;
  if (!only || another) return null;
  try {
    const bytes = only.bytes();
    return isContainer(bytes) ? projectInArchive(await unpack(bytes)) : null;
  } catch (error) {
    // It is refused when its turn comes.
    if (error instanceof ReadError) return null;
    throw error;
  }
}
