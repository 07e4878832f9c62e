import type { Mapping, Role } from "./mapping";

/** By field pattern. */
export type Roles = Mapping["fields"];

export function confirmed({ provisional: _, ...role }: Role): Role {
  return role;
}

export function confirmedRoles(mapping: Mapping | null | undefined): Roles {
  return Object.fromEntries(Object.entries(mapping?.fields ?? {}).filter(([, role]) => !role.provisional));
}

export function confirmsAnything(mapping: Mapping | null | undefined): boolean {
  return Object.keys(confirmedRoles(mapping)).length > 0;
}

/** Takes back the confirmation of every role, or of some. The fields stay, since a shape is recognised by them. */
export function unconfirmed(
  mapping: Mapping,
  isTakenBack: (role: Role, path: string) => boolean = () => true,
): Mapping {
  const fields = Object.entries(mapping.fields).map(([path, role]) => [
    path,
    isTakenBack(role, path) ? { ...role, provisional: true } : role,
  ]);
  return { ...mapping, fields: Object.fromEntries(fields) };
}

export function withRoles(mapping: Mapping, roles: Roles): Mapping {
  return { ...mapping, fields: { ...mapping.fields, ...roles } };
}

/** Lays each mapping over those before it. A provisional role only fills a gap. The shape is that of the first. */
export function layered(first: Mapping, ...later: (Mapping | null | undefined)[]): Mapping {
  const filling = later.toReversed().map((mapping) => mapping?.fields);
  return { ...first, fields: Object.assign({}, ...filling, first.fields, ...later.map(confirmedRoles)) };
}

/** A reading's mapping, in which only the fields that a person spoke of are confirmed. */
export function asRead(read: Mapping, said: Roles): Mapping {
  return unconfirmed(read, (_, path) => !Object.hasOwn(said, path));
}

function wordsIn(path: string): string[] {
  return path.split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u).map((word) => word.toLowerCase());
}

/** As `ttft_p50` and `ttft_p95` are: of one metric, and named alike but for one word. */
function areStatisticsOfOneFigure([path, role]: [string, Role], [otherPath, other]: [string, Role]): boolean {
  if (role.as !== "metric" || other.as !== "metric") return false;
  const [words, otherWords] = [wordsIn(path), wordsIn(otherPath)];
  const extra = (some: string[], rest: string[]): number => some.filter((word) => word && !rest.includes(word)).length;
  return (
    role.metric === other.metric &&
    role.phase === other.phase &&
    role.target === other.target &&
    role.stat !== other.stat &&
    extra(words, otherWords) <= 1 &&
    extra(otherWords, words) <= 1
  );
}

/**
 * What a person says by giving one field a role: that role, and its metric and unit for the figure's other statistics.
 * Inference would carry it only to those that nobody has confirmed yet. A provisional role takes them all back.
 */
export function rolesGiven(current: Roles, path: string, given: Role): Roles {
  const before = Object.entries(current).find(([field]) => field === path);
  if (!before || given.as !== "metric") return { [path]: given };
  const { stat: _, ...figure } = given;
  const siblings = Object.entries(current).flatMap(([field, other]) =>
    other.as === "metric" && areStatisticsOfOneFigure(before, [field, other])
      ? [[field, { ...figure, ...(other.stat && { stat: other.stat }) }]]
      : [],
  );
  return { ...Object.fromEntries(siblings), [path]: given };
}

export function withRolesGiven(mapping: Mapping, roles: Roles): Mapping {
  const carried = Object.entries(roles).map(([path, role]) => rolesGiven(mapping.fields, path, role));
  return withRoles(mapping, Object.assign({}, ...carried, roles));
}
