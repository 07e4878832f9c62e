import { isDeepStrictEqual } from "node:util";
import { isMetric, METRICS } from "@/lib/metrics/metrics";
import { weakest } from "@/lib/results/evidence";
import type { Role } from "@/lib/results/mapping";
import type { Field } from "../fields/field";
import type { ParsedFile } from "../fields/parse-file";
import type { Rule } from "../rules/rule";
import type { Slot } from "../tree/tree";
import { SAMPLE } from "../vocabulary/thresholds";
import { disagree, duplicatesAmong } from "./duplicates";
import { KnownFile } from "./known-file";
import type { Meaning } from "./verdict";
import { carriedOver, meaningOf, roleOf, type Verdict, type Verdicts } from "./verdict";
import { type Decision, type Proposal, weigh } from "./weigh";

const UNSETTLED = "The rules do not settle on one reading of it.";

const RIVAL_LOAD = { evidence: "guessed", rule: "rival-load", reason: "Another field gives another load." } as const;

function proposalsFor(field: Field, file: KnownFile, rules: Rule[]): Proposal[] {
  return rules.flatMap((rule) => {
    const proposed = rule.looksAt.includes(field.kind) && rule.propose(field, file.recordsOf(field), file);
    return proposed && proposed.length > 0 ? { rule, options: [proposed].flat() } : [];
  });
}

function verdictsOf(members: Field[], proposals: Proposal[]): [Slot, Verdict][] {
  const [meaning, unit, target] = ["meaning", "unit", "target"].map((part) =>
    weigh(proposals.filter(({ rule }) => (rule.decides ?? "meaning") === part)),
  );
  if (!meaning) return [];
  const [meanings, units] = [meaning.options as Meaning[], unit?.options ?? [undefined]];
  const isUsed = meanings[0] !== "ignore" && meanings[0] !== "setting";
  const parts = [meaning, isUsed && unit].filter((part): part is Decision => Boolean(part));
  const evidence = parts.map((part) => part.evidence).reduce<Verdict["evidence"]>(weakest, "stated");
  const { rule } = parts.find((part) => part.evidence === evidence) ?? meaning;
  const firmUnit = unit?.evidence === "guessed" ? undefined : unit?.options[0];
  return members.map((member) => {
    // Units are proposed for the field's kind, and an option of another kind has its own.
    const roleAs = (option: Meaning, written?: string): Role | null =>
      roleOf(
        member,
        option,
        isMetric(option) && member.kind === "number" ? METRICS[option].unit : written,
        target?.options[0],
      );
    const [role = null, ...others] = [
      ...units.slice(0, 2).map((written) => roleAs(meanings[0] as Meaning, written)),
      ...meanings.slice(1).map((option) => roleAs(option, units[0])),
    ];
    const alternatives = others.filter((other) => other !== null);
    return [member.slot, { role, evidence, rule: rule.name, reason: rule.reason, firmUnit, alternatives }];
  });
}

/** A role that is given to one statistic of a figure reaches the others. */
function confirmed(members: Field[], given: Map<Slot, Role>): [Slot, Verdict][] | null {
  const roles = members.flatMap(({ slot }) => given.get(slot) ?? []);
  const lead = roles.find(({ as }) => as === "metric") ?? given.get(members[0]?.slot as Slot);
  if (!lead) return null;
  return members.map((member) => {
    const own = given.get(member.slot);
    const role = own ?? carriedOver(lead, member);
    const reason = own ? "The mapping says so." : "It is a statistic of a figure that the mapping names.";
    return [
      member.slot,
      { role, evidence: "confirmed", rule: null, reason, firmUnit: "unit" in lead ? lead.unit : undefined },
    ];
  });
}

function runRound({ groups }: ParsedFile, file: KnownFile, given: Map<Slot, Role>, rules: Rule[]): Verdicts {
  const verdicts: Verdicts = new Map();
  const proposed = new Map<Field, Proposal[]>();
  for (const [lead, members] of groups) {
    const fixed = confirmed([lead, ...members], given);
    if (!fixed) proposed.set(lead, proposalsFor(lead, file, rules));
    for (const [slot, verdict] of fixed ?? verdictsOf(members, proposed.get(lead) ?? [])) verdicts.set(slot, verdict);
  }
  for (const { slot } of file.fields) {
    const role = given.get(slot);
    if (role && verdicts.get(slot)?.role !== role)
      verdicts.set(slot, { role, evidence: "confirmed", rule: null, reason: "The mapping says so." });
  }
  // A field that loses its condition to a better one may still be what other rules took it for, such as a setting.
  for (const [field, better] of duplicatesAmong(file.fields, verdicts, given)) {
    const lost = meaningOf(verdicts.get(field.slot)?.role) as string;
    const rest = (proposed.get(field) ?? []).filter(({ options }) => !options.includes(lost));
    const [[, second] = []] = isMetric(lost) ? [] : verdictsOf([field], rest);
    const reason = `${better.slot.pattern} gives the same thing more directly.`;
    if (lost === "concurrency" && !given.has(better.slot) && disagree(field, better))
      verdicts.set(better.slot, { ...(verdicts.get(better.slot) as Verdict), ...RIVAL_LOAD });
    verdicts.set(
      field.slot,
      second ?? { role: { as: "ignore", provisional: true }, evidence: "stated", rule: "duplicate", reason },
    );
  }
  return verdicts;
}

/**
 * Gives each field its verdict. In a round, every rule sees only what the round before settled, so their order does not
 * matter. Rounds repeat until nothing changes. The `given` roles are taken as true, and are evidence for the rest.
 */
export function resolve(parsed: ParsedFile, given: Map<Slot, Role>, rules: Rule[]): Verdicts {
  let verdicts: Verdicts = new Map();
  let file: KnownFile | undefined;
  for (let round = 1; ; round++) {
    const before = verdicts;
    file = new KnownFile(parsed.tree, parsed.fields, parsed.prose, before, file);
    verdicts = runRound(parsed, file, given, rules);
    const stateOf = (verdict?: Verdict): unknown => [verdict?.role, verdict?.evidence === "guessed", verdict?.firmUnit];
    const changed = parsed.fields.filter(
      ({ slot }) => !isDeepStrictEqual(stateOf(before.get(slot)), stateOf(verdicts.get(slot))),
    );
    if (changed.length > 0 && round < SAMPLE.rounds) continue;
    for (const { slot } of changed) {
      const verdict = (verdicts.get(slot) ?? before.get(slot)) as Verdict;
      verdicts.set(slot, { ...verdict, evidence: "guessed", rule: "unsettled", reason: UNSETTLED });
    }
    return verdicts;
  }
}
