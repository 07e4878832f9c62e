import { folderOf, stemOf } from "@/lib/source/paths";
import { groupBy } from "@/lib/util/collections";

/** Starts the place of a sidecar that describes only the results of its own name. No path starts so. */
export const TWIN = "/";

/** What is put before or after a result's name to name a file about it. */
const ABOUT = /^(meta(data)?|info|config|env|server|system|sysinfo|stderr|stdout|args|params|cmd|log|gpu|run)$/;

export interface Twins {
  /** The name that a sidecar shares with some results, else its folder. */
  placeOf(sidecar: string): string;
  /** The names that a result may share with a sidecar, the longest first. */
  placesFor(result: string): string[];
}

function wordsOf(path: string): string[] {
  const words = stemOf(path)
    .toLowerCase()
    .split(/[ _-]+|\.(?!\d)/);
  return words.slice(
    Math.max(
      0,
      words.findIndex((word) => !ABOUT.test(word)),
    ),
  );
}

function placesFor(path: string): string[] {
  return wordsOf(path).map(
    (_, cut, words) => `${TWIN}${folderOf(path)}/${words.slice(0, words.length - cut).join(" ")}`,
  );
}

/** `x.log` is about `x.json`, and `x_system_info.txt` about `x_benchmark.txt`. */
export function twinsOf(sidecars: string[], results: string[]): Twins {
  const taken = new Set(results.flatMap(placesFor));
  const found = sidecars.map((path) => {
    const words = wordsOf(path);
    const cut = placesFor(path).findIndex((place) => taken.has(place));
    const ending = words.slice(words.length - cut);
    const isTwin =
      cut >= 0 &&
      (cut * 2 < words.length || ending.every((word) => ABOUT.test(word))) &&
      !words.every((word) => ABOUT.test(word));
    return {
      path,
      place: isTwin ? placesFor(path)[cut] : undefined,
      kind: `${folderOf(path)}/${words.at(-1)}`,
      isNamed: words.some((word) => !ABOUT.test(word)),
      cut,
    };
  });
  // Where the results have a sidecar each, one more of that kind is of a run that gave no result.
  const ofEach = new Set(found.flatMap(({ place, kind, cut }) => (place && cut > 0 ? kind : [])));
  const byPath = groupBy(found, ({ path }) => path);
  return {
    placesFor,
    placeOf(path) {
      const [{ place, kind = "", isNamed } = {}] = byPath.get(path) ?? [];
      return place ?? (isNamed && ofEach.has(kind) ? TWIN : folderOf(path));
    },
  };
}
