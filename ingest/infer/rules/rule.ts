import type { Evidence } from "@/lib/results/evidence";
import type { Field, Kind } from "../fields/field";
import type { Observation } from "../fields/observation";
import type { KnownFile } from "../resolve/known-file";
import type { Meaning } from "../resolve/verdict";

/** One option, or those that remain possible with the likeliest first. Nothing, if the rule has nothing to say. */
type Proposal<Option> = Option | readonly Option[] | false | null | undefined;

interface RuleOf<Part, Option> {
  name: string;
  /** One sentence, which the preview shows. */
  reason: string;
  evidence: Exclude<Evidence, "confirmed">;
  looksAt: Kind[];
  /** The part of a role that it proposes. Left out: the meaning. */
  decides?: Part;
  /** `records` are the field's positive numbers, each with its record. */
  propose(field: Field, records: Observation[], file: KnownFile): Proposal<Option>;
}

export type Rule = RuleOf<"meaning", Meaning> | (RuleOf<"unit" | "target", string> & { decides: string });
