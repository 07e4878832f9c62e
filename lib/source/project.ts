import picomatch from "picomatch/posix.js";
import { z } from "zod";
import { correctionsSchema, hintsSchema } from "../results/hints";
import { mappingSchema } from "../results/mapping";

const MAX_RULES = 20_000;
const MAX_PLACEHOLDERS = 8;
const PLACEHOLDER = /\{([^{},]*)\}/g;

export const globSchema = z.string().min(1).max(1000);

export const patternSchema = z
  .string()
  .max(300)
  .refine((pattern) => {
    const names = [...pattern.matchAll(PLACEHOLDER)].map(([, name = ""]) => name);
    const isSound =
      names.every((name) => /^[a-z][\w.-]*$/i.test(name)) && !/[{}]|\*{3}/.test(pattern.replace(PLACEHOLDER, ""));
    return isSound && names.length > 0 && names.length <= MAX_PLACEHOLDERS && new Set(names).size === names.length;
  }, `expected 1 to ${MAX_PLACEHOLDERS} different placeholders in a path, as in {host}/{model}/**`);

const statementSchema = z.strictObject({
  ...hintsSchema.shape,
  corrections: correctionsSchema.strict().optional().describe("Replaces what the files themselves state."),
});

export const projectSchema = z
  .strictObject({
    $schema: z.string().optional(),
    name: z
      .string()
      .trim()
      .min(1)
      .max(200)
      .optional()
      .describe("Keeps the folder one source across clones and machines."),
    include: z.array(globSchema).max(200).optional().describe("Only these files are read for results."),
    exclude: z.array(globSchema).max(MAX_RULES).optional().describe("These files and folders are left out."),
    patterns: z
      .array(patternSchema)
      .max(50)
      .optional()
      .describe(
        "What paths say, as in `{host}/{model}/{quant}/**`. Any other placeholder is a setting. The first that fits applies.",
      ),
    ...statementSchema.shape,
    files: z
      .array(z.strictObject({ match: globSchema.describe("A file, a folder or a glob."), ...statementSchema.shape }))
      .max(MAX_RULES)
      .optional()
      .describe("What holds for only some files. A later entry wins."),
    mappings: z.array(mappingSchema).max(200).optional().describe("For shapes that no format knows."),
  })
  .meta({ title: "Inferboard project file", description: "What the owner of a results folder knows about it." });
export type Project = z.infer<typeof projectSchema>;

/** As in .gitignore: a glob without a slash fits at any depth, and one that fits a folder fits all in it. */
export function globMatcher(globs: string[]): (path: string) => boolean {
  const matchers = globs.map((written) => {
    const glob = written.replace(/\/$/, "");
    const rooted = glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`;
    return picomatch([rooted || "**", `${rooted}/**`], { dot: true });
  });
  return (path) => matchers.some((matches) => matches(path));
}

/** What the placeholders of a pattern stand for in a path, or null. A pattern may end at a folder, or before an extension. */
export function patternMatcher(pattern: string): (path: string) => Record<string, string> | null {
  const names: string[] = [];
  const wildcards: Record<string, string> = { "**/": "(?:[^/]+/)*", "**": ".*", "*": "[^/]*", "?": "[^/]" };
  const source = pattern.replace(/^\.?\/|\/$/g, "").replace(/\{([^{}]*)\}|\*\*\/?|[^\w/]/g, (token, name?: string) => {
    if (name === undefined) return wildcards[token] ?? `\\${token}`;
    names.push(name);
    return "([^/]+?)";
  });
  const expression = new RegExp(`^${source}(?:/.*|\\.[a-z]{2,7})?$`, "i");
  return (path) => {
    const match = expression.exec(path);
    return match && Object.fromEntries(names.map((name, at) => [name, match[at + 1] ?? ""]));
  };
}
