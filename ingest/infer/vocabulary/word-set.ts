export function wordSet(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}

/** Each word of each group, to the group's name. */
export function wordMap<Name extends string>(groups: Partial<Record<Name, string>>): ReadonlyMap<string, Name> {
  return new Map(
    (Object.entries(groups) as [Name, string][]).flatMap(([name, text]) =>
      [...wordSet(text)].map((word) => [word, name] as const),
    ),
  );
}

/** Matches these words or phrases anywhere in a name. */
export function anyOf(alternatives: string): RegExp {
  return new RegExp(`(?:^| )(?:${alternatives.replace(/\s*\n\s*/g, "")})(?= |$)`);
}

/** Matches a whole name. */
export function whole(alternatives: string): RegExp {
  return new RegExp(`^(?:${alternatives.replace(/\s*\n\s*/g, "")})$`);
}
