import { extent, median } from "simple-statistics";
import type { MetricId } from "@/lib/metrics/metrics";
import { groupBy, unique } from "@/lib/util/collections";
import type { DraftPoint } from "../../draft";
import { type Entry, type Leaf, titlesColumns } from "../tree/tree";
import { CUES } from "../vocabulary/cues";
import { FACTOR, TEXT } from "../vocabulary/thresholds";
import type { Grader } from "./grade";
import { centreIn, type Measured } from "./measurements";
import { setupKey } from "./setups";
import { placeOf, type Recorded } from "./summaries";

const SPEEDS = ["decode_tps", "e2e_tps", "output_tps", "prefill_tps"] as const;

const FAR_APART = {
  rule: "parts-far-apart",
  reason:
    "Another part of the file gives a very different speed for the same setup and load. Once confirmed, each part is a setup of its own.",
};

/** The title of the column or section that a record stands in, or its own word for the size of its prompt. */
function titleOf(entry: Entry | null): Leaf | undefined {
  const isTitle = ({ slot, value }: Leaf): boolean =>
    slot.kind === "heading" ||
    titlesColumns(slot) ||
    (typeof value === "string" && CUES.size.test(value.toLowerCase().replace(/[_-]/g, " ")));
  return entry ? (entry.leaves.find(isTitle) ?? titleOf(entry.parent)) : undefined;
}

/** A part is one table or list under one title. Its rows are trials, however they scatter. */
function partsOf(records: Recorded[]): Recorded[][] {
  const titled = groupBy(records, ({ entry }) => {
    const title = titleOf(entry);
    return title?.slot.kind === "value" ? title.value : title;
  });
  return [...titled.values()].flatMap((own) => [...groupBy(own, ({ leaf }) => leaf?.slot).values()]);
}

/** The records of one setup that would be pooled although their parts disagree. */
function farApart(ofSetup: Recorded[], metric: MetricId): Recorded[] {
  const speedOf = ({ point }: Recorded): number =>
    centreIn(
      (point.measurements as Measured[]).filter(({ evidence }) => evidence !== "guessed"),
      metric,
    ) ?? 0;
  const ranked = ofSetup.filter(
    (record) =>
      speedOf(record) &&
      record.point.phase !== "cold" &&
      !record.point.cached_tokens &&
      (record.point.concurrency || !record.point.many_streams),
  );
  const pools = groupBy(ranked, (one) => [placeOf(one), one.point.input_tokens, one.point.output_tokens].join());
  return [...pools.values()].flatMap((pool) => {
    const [least, most] = extent(partsOf(pool).map((own) => median(own.map(speedOf))));
    return most > FACTOR.wellAbove * least ? pool : [];
  });
}

/** Names each part by its title, or by its place where the titles are alike. */
function keepApart(parts: Recorded[][]): void {
  const titles = parts.map(([first]) => String(titleOf(first?.entry ?? null)?.value ?? "").slice(0, TEXT.setting));
  const areTelling = unique(titles).length === titles.length;
  parts.forEach((own, index) => {
    const part = (areTelling && titles[index]) || own[0]?.entry.at;
    for (const { run } of own) run.settings = { ...run.settings, part };
  });
}

/** Parts of a file whose speeds are far apart are never pooled: they are guesses, and setups of their own once confirmed. */
export function separateFarApart(recorded: Recorded[], grader: Grader): void {
  for (const ofSetup of groupBy(recorded, ({ run }) => setupKey(run)).values()) {
    const confirmed = new Set<DraftPoint>();
    for (const speed of SPEEDS)
      for (const { point, leaf } of farApart(ofSetup, speed))
        for (const figure of point.measurements as Measured[]) {
          // A prefill speed differs with a prompt that the file may not state, which leaves the other speeds as they are.
          const isInDoubt = speed !== "prefill_tps" || figure.metric === speed || figure.metric === "ttft_s";
          if (!leaf || !isInDoubt || figure.evidence === "guessed") continue;
          if (grader.doubt(figure, leaf.slot, { slot: leaf.slot, ...FAR_APART }) === "confirmed") confirmed.add(point);
        }
    if (confirmed.size > 0) keepApart(partsOf(ofSetup).filter((own) => own.some(({ point }) => confirmed.has(point))));
  }
}
