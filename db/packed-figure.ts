import type { Figure } from "@/lib/boards/figure";

type Common =
  | "value"
  | "low"
  | "high"
  | "spread"
  | "n"
  | "basis"
  | "level"
  | "context"
  | "output_tokens"
  | "day"
  | "run"
  | "uploads";
type Nullable<Key extends keyof Figure> = NonNullable<Figure[Key]> | null;
type Packed = [
  ...[
    value: number,
    low: Nullable<"low">,
    high: Nullable<"high">,
    spread: Nullable<"spread">,
    n: Nullable<"n">,
    basis: Figure["basis"],
  ],
  ...[
    level: string,
    context: Figure["context"],
    output: Figure["output_tokens"],
    day: string,
    run: string,
    uploads: string[],
  ],
  rare: Partial<Omit<Figure, Common>>,
];

/** A large database holds about one figure per measurement, so the keys that all have are left out of the stored JSON. */
export function packFigure(figure: Figure): string {
  const { value, low, high, spread, n, basis, level, context, output_tokens, day, run, uploads } = figure;
  const { is_range, results, tail, assumed, depth_tokens, undated, engine_version, note, also, per_user } = figure;
  const { bulk, p90 } = figure;
  const marks = figure.marks.length > 0 ? figure.marks : undefined;
  const rankable = figure.rankable ? undefined : false;
  const rare = {
    is_range,
    results,
    bulk,
    tail,
    p90,
    assumed,
    depth_tokens,
    undated,
    engine_version,
    note,
    rankable,
    marks,
    also,
    per_user,
  } satisfies Record<Exclude<keyof Figure, Common>, unknown>;
  return JSON.stringify([value, low, high, spread, n, basis, level, context, output_tokens, day, run, uploads, rare]);
}

export function unpackFigure(json: string): Figure {
  const [value, low, high, spread, n, basis, level, context, output_tokens, day, run, uploads, rare]: Packed =
    JSON.parse(json);
  return {
    value,
    low: low ?? undefined,
    high: high ?? undefined,
    spread: spread ?? undefined,
    n: n ?? undefined,
    basis,
    level,
    context,
    output_tokens,
    day,
    rankable: true,
    marks: [],
    run,
    uploads,
    ...rare,
  };
}

/** An ISO day as the number YYYYMMDD. */
export function dayNumber(day: string): number {
  return Number(day.replaceAll("-", ""));
}
