import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { CHECKS } from "@/ingest/infer/apply/contradictions";
import { RULES } from "@/ingest/infer/rules/registry";
import { ReadError } from "@/ingest/read-error";
import { readFile } from "@/ingest/read-file";
import type { Case } from "./cases";
import { type Score, scoreOf } from "./score";

/** What one rule did. The figures are those that change when the same files are read without it. */
export interface Tally extends Score {
  name: string;
  /** The files in which it proposed something. */
  files: number;
  /** The fields whose verdict names it. */
  fields: number;
  prevented: number;
}

/** Reads a case with one rule silenced, and notes which of the others spoke. */
async function trial(
  found: Case,
  silenced?: string,
): Promise<{ score: Score; spoke: Set<string>; decided: unknown[] }> {
  const spoke = new Set<string>();
  const heard = <Result>(name: string, result: Result): Result | false => {
    if ([result].flat().some(Boolean)) spoke.add(name);
    return name !== silenced && result;
  };
  const [rules, checks] = [RULES.map((rule) => ({ ...rule })), CHECKS.map((check) => ({ ...check }))];
  rules.forEach(({ name, propose }, at) => {
    const listen = (...parts: Parameters<typeof propose>): unknown => heard(name, propose(...parts));
    Object.assign(RULES[at] ?? {}, { propose: listen });
  });
  checks.forEach((check, at) => {
    CHECKS[at] = { ...check, fails: (...parts) => heard(check.name, check.fails(...parts)) };
  });
  try {
    const { runs, fields } = await readFile(readFileSync(found.file), { name: basename(found.file) });
    return { score: scoreOf(found, runs), spoke, decided: fields.map(({ rule }) => rule) };
  } catch (error) {
    if (error instanceof ReadError) return { score: scoreOf(found, []), spoke, decided: [] };
    throw error;
  } finally {
    RULES.splice(0, Infinity, ...rules);
    CHECKS.splice(0, Infinity, ...checks);
  }
}

export async function tallyRules(cases: Case[]): Promise<{ total: Score; tallies: Tally[] }> {
  const total = { read: 0, offered: 0, misread: 0 };
  const tallies = [...RULES, ...CHECKS].map(({ name }) => ({ name, files: 0, fields: 0, prevented: 0, ...total }));
  for (const found of cases) {
    const { score, spoke, decided } = await trial(found);
    for (const key of ["read", "offered", "misread"] as const) total[key] += score[key];
    for (const tally of tallies.filter(({ name }) => spoke.has(name))) {
      const without = (await trial(found, tally.name)).score;
      tally.files++;
      tally.fields += decided.filter((name) => name === tally.name).length;
      tally.read += score.read - without.read;
      tally.offered += score.offered - without.offered;
      tally.misread += Math.max(0, score.misread - without.misread);
      tally.prevented += Math.max(0, without.misread - score.misread);
    }
  }
  return { total, tallies };
}
