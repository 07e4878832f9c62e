import { CONTEXTS, ENGINES, HARDWARE, HOSTS, LEVELS, METRICS, MODELS, QUANTS, seeded } from "./synthetic.mjs";

const FILTERS = { model: MODELS, host: HOSTS, hardware: HARDWARE, engine: ENGINES, quant: QUANTS };

/** Endless varied views, over the context lengths that a database has. One in six has no filter. */
export function views(contextCount) {
  const random = seeded(7);
  const pick = (values) => values[Math.floor(random() * values.length)];
  return () => {
    const facet = pick([null, ...Object.keys(FILTERS)]);
    return {
      metric: pick(METRICS),
      concurrency: pick(LEVELS),
      context: pick(CONTEXTS.slice(0, contextCount)),
      offset: facet === "model" || facet === "host" ? 0 : Math.floor(random() * 400),
      filter: facet ? { [facet]: pick(FILTERS[facet]) } : {},
    };
  };
}

function boardQuery({ filter, ...board }) {
  return new URLSearchParams({ ...board, ...filter });
}

export const PATHS = {
  health: () => "/api/v1/health",
  leaderboard: (view) => `/api/v1/leaderboard?${boardQuery(view)}`,
  faceted: (view) => `/api/v1/leaderboard?${boardQuery(view)}&facets=true`,
  curves: ({ filter, offset }) => `/api/v1/curves?${new URLSearchParams({ ...filter, offset: offset % 12 })}`,
  page: (view) => `/?${boardQuery(view)}`,
};
