// Apart from the schemas, so that a browser can use these without loading zod.
import type { Corrections } from "./hints";

/** What was said, after more was said. Settings merge one by one, and an empty string takes one back. */
export function restated<Said extends Corrections>(earlier: Said, later: Said | undefined): Said {
  const said = {
    ...earlier,
    ...Object.fromEntries(Object.entries(later ?? {}).filter(([, one]) => one !== undefined)),
  };
  const settings = Object.entries({ ...earlier.settings, ...later?.settings }).filter(([, value]) => value !== "");
  if (settings.length > 0) said.settings = Object.fromEntries(settings);
  else delete said.settings;
  return said;
}

/** What was said of all these files alike. */
export function sharedBy<Said extends Corrections>(all: Said[]): Said {
  const shared = (records: object[]): [string, unknown][] =>
    Object.entries(records[0] ?? {}).filter(
      ([key, value]) => value !== "" && records.every((other) => (other as Record<string, unknown>)[key] === value),
    );
  const settings = Object.fromEntries(shared(all.map((said) => said.settings ?? {})));
  return restated(Object.fromEntries(shared(all)) as Said, { settings } as Said);
}
