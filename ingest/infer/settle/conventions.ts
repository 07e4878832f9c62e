import { CONVENTIONS } from "../vocabulary/conventions";
import type { Field, Inquiry } from "./inquiry";
import { ownName } from "./named-conditions";
import type { Finding } from "./rate-case";

/** What a speed means in the tool whose field names its record repeats. */
export function byConvention(inquiry: Inquiry, lead: Field): Finding | null {
  const names = lead.sample[0]?.entry.leaves.map((leaf) => ownName(inquiry.fieldAt(leaf))) ?? [];
  const convention = CONVENTIONS.find(
    ({ name, beside }) => name.test(ownName(lead)) && beside.every((other) => names.some((own) => other.test(own))),
  );
  return convention
    ? { metric: convention.metric, reason: `Its record has the field names of ${convention.tool}.` }
    : null;
}
