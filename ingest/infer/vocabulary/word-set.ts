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

/** Lines of `meaning: spelling|spelling`, in their order. A line that ends in `|` goes on in the next. */
export function nameTable<Meaning extends string>(text: string, matcher = whole): [Meaning, RegExp][] {
  const lines = text.replace(/\|\n\s*/g, "|").matchAll(/(\S[^:\n]*): (.+)/g);
  return [...lines].map(([, meaning, spellings = ""]) => [meaning as Meaning, matcher(spellings)]);
}
