import type { Role } from "@/lib/results/mapping";
import { parseName } from "../names/parse-name";
import type { Slot } from "../tree/tree";
import { SUGGESTS_CACHE_HIT, SUGGESTS_MANY_STREAMS, TELLING_METRICS } from "../vocabulary/figures";

/** What a figure's key says about its conditions, beyond which metric it is. */
export interface Qualifier {
  id: string;
  /** Such as "baseline" in `baseline_tps`. Empty where the key's extra words set it apart from nothing. */
  words: string;
  single: boolean;
}

/** `mtp_decode_tps` beside `base_decode_tps` is two setups in one record, and must not become one figure. */
export function qualifiersOf(roles: Map<Slot, Role | null>): Map<Slot, Qualifier> {
  const figures = [...roles].flatMap(([slot, role]) => {
    if (role?.as !== "metric") return [];
    const { unknown, name, context } = parseName(slot.keys);
    return [{ slot, role, context, words: unknown.join(" "), single: /\bsingle\b/.test(name) }];
  });
  const wordsByMetric = new Map<string, Set<string>>();
  for (const { role, context, words } of figures) {
    const key = `${role.metric} ${role.stat} ${context}`;
    if (TELLING_METRICS.has(role.metric) || role.metric === "e2e_s")
      wordsByMetric.set(key, (wordsByMetric.get(key) ?? new Set()).add(words));
  }
  const telling = new Set([...wordsByMetric.values()].flatMap((words) => (words.size > 1 ? [...words] : [])));
  return new Map(
    figures.flatMap(({ slot, single, words: all }) => {
      const words = telling.has(all) || SUGGESTS_CACHE_HIT.test(all) || SUGGESTS_MANY_STREAMS.test(all) ? all : "";
      return words || single ? [[slot, { id: `${words} ${single}`, words, single }] as const] : [];
    }),
  );
}
