import { isGuess } from "@/lib/results/evidence";
import type { FieldReport, Role } from "@/lib/results/mapping";
import { textTable } from "./terminal";

const HOW_TO_MAP = `To give a field a role, write a mapping and pass it with --mapping:
  {"version": 1, "shape": "", "fields": {"FIELD": {"as": "metric", "metric": "decode_tps", "unit": "tok/s"}}}`;

/** In the words of a mapping. */
function roleText(role: Role | null): string {
  if (role?.as === "metric")
    return [role.metric, role.stat, role.target, role.phase, `(${role.unit})`].filter(Boolean).join(" ");
  if (role?.as === "condition") return role.unit ? `${role.condition} (${role.unit})` : role.condition;
  return role?.as ?? "–";
}

/** A field that is ignored beyond doubt is listed only with `all`, since a log may have hundreds. */
export function describeFields(fields: FieldReport[], all: boolean): string {
  if (fields.length === 0) return "A known format says what each field is, so none was inferred.";
  const listed = fields.filter((field) => all || field.role?.as !== "ignore" || isGuess(field));
  const rows = listed.map(({ path, samples, role, evidence, rule, reason }) => [
    path,
    samples[0] ?? "",
    roleText(role),
    evidence,
    rule ?? "–",
    reason,
  ]);
  const columns = ["Field", "Example", "Role", "Evidence", "Rule", "Reason"];
  return [textTable({ columns, numeric: [], rows }), all && HOW_TO_MAP].filter(Boolean).join("\n\n");
}
