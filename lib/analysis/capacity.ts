import { z } from "zod";
import type { CurvePoint } from "../curve";
import type { Figure } from "../figure";
import { formatQuantity, plural } from "../format";

export interface ServiceLimits {
  min_decode_tps?: number | null;
  max_ttft_s?: number | null;
}

/** A load at which requests failed and no figure came of it. */
export interface Outage {
  users: number;
  failed: number;
}

export const capacitySchema = z.object({
  passes_at: z.number().nullable().describe("The largest measured concurrency that passes with all below it passing."),
  fails_at: z.number().nullable().describe("The first measured concurrency that fails."),
  broke: z.array(z.enum(["decode_tps", "ttft_s", "failed_requests"])),
  ttft_stat: z
    .enum(["p95", "p99", "centre"])
    .nullable()
    .describe("What the TTFT limit was held against at the deciding level."),
  knee_at: z.number().nullable().describe("Where throughput stops growing. Null if it was still rising."),
  verdict: z.string(),
});
export type Capacity = z.infer<typeof capacitySchema>;

/** Throughput has stopped growing when doubling the load adds less than this. */
const LEAST_GAIN_PER_DOUBLING = 0.2;
const FAILURES = new Set(["failed-requests", "no-output", "left-out-failure"]);

/** The level after which throughput never again grows by 20% per doubling of the load. */
export function kneeOf(points: CurvePoint[]): number | null {
  const levels = points.flatMap(({ x, output_tps }) => (output_tps === null ? [] : [{ x, rate: output_tps }]));
  const knee = levels
    .slice(0, -1)
    .find(({ x, rate }, index) =>
      levels
        .slice(index + 1)
        .every((later) => (later.rate / rate) ** (1 / Math.log2(later.x / x)) < 1 + LEAST_GAIN_PER_DOUBLING),
    );
  return knee?.x ?? null;
}

export function ttftTail(figure: Figure): { stat: "p95" | "p99" | "centre"; value: number } {
  return figure.tail ?? { stat: "centre", value: figure.value };
}

interface Judgement {
  broke: Capacity["broke"];
  reasons: string[];
  missing: string | null;
}

type Level = Pick<CurvePoint, "x" | "figures"> & Judgement;

function judge({ figures }: CurvePoint, { min_decode_tps, max_ttft_s }: ServiceLimits): Judgement {
  const judgement: Judgement = { broke: [], reasons: [], missing: null };
  const fail = (limit: Capacity["broke"][number], reason: string): void => {
    judgement.broke.push(limit);
    judgement.reasons.push(reason);
  };
  const failure = Object.values(figures)
    .flatMap(({ marks }) => marks)
    .find(({ code }) => FAILURES.has(code));
  if (failure) fail("failed_requests", failure.message.replace(/\.$/, ""));
  if (min_decode_tps) {
    const decode = figures.decode_tps;
    // End-to-end speed includes the prompt, so it can show that decode passes but not that it fails.
    if (!decode && (figures.e2e_tps?.value ?? 0) < min_decode_tps) judgement.missing = "decode speed";
    if (decode && decode.value < min_decode_tps)
      fail("decode_tps", `decode speed is ${formatQuantity(decode.value, "tok/s")}`);
  }
  if (max_ttft_s) {
    const ttft = figures.ttft_s && ttftTail(figures.ttft_s);
    if (ttft && ttft.value > max_ttft_s)
      fail("ttft_s", `${ttft.stat === "centre" ? "typical" : ttft.stat} TTFT is ${formatQuantity(ttft.value, "s")}`);
    else if (!ttft || figures.ttft_s?.marks.some(({ code }) => code === "cached-prompt"))
      judgement.missing = "usable TTFT";
  }
  return judgement;
}

/** How many users a curve serves within the limits. Only measured levels count. */
export function capacityOf(measured: CurvePoint[], limits: ServiceLimits, outages: Outage[] = []): Capacity {
  const levels = new Map(measured.map((point): [number, Level] => [point.x, { ...point, ...judge(point, limits) }]));
  for (const { users, failed } of outages) {
    levels.set(users, {
      x: users,
      figures: {},
      broke: ["failed_requests"],
      reasons: [`${plural(failed, "request")} failed, with no result`],
      missing: null,
    });
  }
  const points = [...levels.values()].sort((a, b) => a.x - b.x);
  const stop = points.findIndex(({ broke, missing }) => broke.length > 0 || missing !== null);
  const passed = stop < 0 ? points.at(-1) : points[stop - 1];
  const failing = points.findIndex(({ broke }) => broke.length > 0);
  const failed = points[failing];
  const ttft = limits.max_ttft_s ? (failed ?? passed)?.figures.ttft_s : undefined;
  const sentences = [
    stop < 0 && "Still passing at the highest level tried.",
    stop !== failing && `No ${points[stop]?.missing} was measured at ${plural(points[stop]?.x ?? 0, "user")}.`,
    failed && `At ${plural(failed.x, "user")} ${failed.reasons.join(" and ")}.`,
    stop === failing &&
      passed &&
      failed &&
      failed.x - passed.x > 1 &&
      `Nothing between ${passed.x} and ${failed.x} was measured.`,
  ];
  return {
    passes_at: passed?.x ?? null,
    fails_at: failed?.x ?? null,
    broke: failed?.broke ?? [],
    ttft_stat: ttft ? ttftTail(ttft).stat : null,
    knee_at: kneeOf(measured),
    verdict: sentences.filter(Boolean).join(" "),
  };
}
