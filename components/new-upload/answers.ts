import type { Mapping } from "@/lib/results/mapping";
import { confirmedRoles, layered, type Roles, unconfirmed, withRoles } from "@/lib/results/roles";
import { roleLabel } from "@/lib/text/role-label";
import { unique } from "@/lib/util/collections";
import type { Answer, Draft } from "./draft";
import type { DraftPreview } from "./send-draft";

/** The keys of the new files of a shape. What is stored already is answered on its own page. */
function filesOfShape({ report, results }: DraftPreview, shape: string): number[] {
  const ids = new Set(report.tree.flatMap((entry) => (entry.shape === shape ? entry.file : [])));
  return [...results].flatMap(([key, { id, status }]) => (status === "readable" && ids.has(id) ? key : []));
}

export function saidOf({ answers }: Draft, shape: string | undefined): Roles {
  return confirmedRoles(answers.find((answer) => answer.shape === shape)?.mapping);
}

export function withAnswer({ answers }: Draft, answer: Answer): Partial<Draft> {
  return { answers: [...answers.filter(({ shape }) => shape !== answer.shape), answer] };
}

/**
 * Adds roles to the answer for a shape. `read` is how a file of it was read, none of which counts as said. `key` is
 * that file's, since one without results is listed under no shape.
 */
export function withRolesSaid(
  draft: Draft,
  preview: DraftPreview,
  { read, roles, key }: { read: Mapping; roles: Roles; key?: number },
): Partial<Draft> {
  const { shape } = read;
  const earlier = draft.answers.find((answer) => answer.shape === shape);
  const mapping = withRoles(layered(unconfirmed(read), earlier?.mapping), roles);
  return withAnswer(draft, {
    shape,
    mapping,
    labels: Object.entries(confirmedRoles(mapping)).map(([path, role]) => `${path}: ${roleLabel(role)}`),
    items: unique([...(earlier?.items ?? []), ...(key === undefined ? [] : [key]), ...filesOfShape(preview, shape)]),
  });
}
