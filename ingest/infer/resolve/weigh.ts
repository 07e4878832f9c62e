import { minBy, sumBy, unique } from "@/lib/util/collections";
import type { Rule } from "../rules/rule";

export interface Proposal {
  rule: Rule;
  options: readonly string[];
}

export interface Decision {
  /** The best reading first. Only a guess has more than one. */
  options: string[];
  evidence: Rule["evidence"];
  rule: Rule;
}

/** Arithmetic overrules a name, and a guess only chooses among what those two leave open. */
const PRECEDENCE = ["proven", "stated", "guessed"] as const;

function narrowest(proposals: Proposal[]): Rule {
  return (minBy(proposals, ({ options }) => options.length) as Proposal).rule;
}

/** What the proposals for one part of one field's role come to, whatever their order. */
export function weigh(unordered: Proposal[]): Decision | null {
  const proposals = unordered.toSorted((a, b) => (a.rule.name < b.rule.name ? -1 : 1));
  const at = (evidence: string): Proposal[] => proposals.filter(({ rule }) => rule.evidence === evidence);
  const agreed = (options: string[], group: Proposal[]): string[] =>
    options.filter((option) => group.every((proposal) => proposal.options.includes(option)));
  // What is not a measurement stays none, however much it is named like one.
  const exclusion = [...at("stated"), ...at("proven")].find(({ options }) => options.join() === "ignore")?.rule;
  if (exclusion) return { options: ["ignore"], evidence: exclusion.evidence, rule: exclusion };

  // Guessing rules are the ones that order their options by likelihood.
  const likelihood = (option: string): number =>
    sumBy(proposals, ({ rule, options }) =>
      options.includes(option)
        ? (rule.evidence === "guessed" ? 10 : 1) / (options.indexOf(option) + 1) / Math.sqrt(options.length)
        : 0,
    );
  const all = unique(proposals.flatMap(({ options }) => options)).sort((a, b) => likelihood(b) - likelihood(a));
  let open = all;
  let isDisputed = false;
  for (const evidence of PRECEDENCE) {
    const group = at(evidence).filter(({ options }) => options.some((option) => open.includes(option)));
    if (group.length === 0) continue;
    const left = agreed(open, group);
    isDisputed ||= left.length === 0;
    open = left.length > 0 ? left : open.filter((option) => group.some(({ options }) => options.includes(option)));
    if (open.length > 1 || isDisputed || evidence === "guessed") continue;
    const isStated = at("stated").length > 0 && agreed(all, at("stated")).join() === open.join();
    const rule = narrowest(at(isStated ? "stated" : "proven").filter(({ options }) => options.includes(open[0] ?? "")));
    return { options: open, evidence: isStated ? "stated" : "proven", rule };
  }
  const [best] = open;
  if (best === undefined) return null;
  const backers = proposals.filter(({ options }) => options.includes(best));
  const guesses = backers.filter(({ rule }) => rule.evidence === "guessed");
  return {
    options: unique([...open, ...all]),
    evidence: "guessed",
    rule: narrowest(guesses.length > 0 ? guesses : backers),
  };
}
