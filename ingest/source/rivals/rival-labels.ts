import { folderOf } from "@/lib/source/paths";
import type { TimedRun } from "@/lib/summary/dated-run";
import { type Sitting, sittingsOf } from "@/lib/summary/sittings";
import { groupBy, unique } from "@/lib/util/collections";
import { groupByLength } from "@/lib/workload/lengths";
import { classOf, contextOf, levelOf } from "@/lib/workload/workload";
import { isSpeedOrLatency } from "../copies/results";
import { differing, kindOf, type Labelled, type PlacedLabel } from "./differing";

/** One figure of one run, as far as it decides what would be pooled with it. */
interface Sample extends Labelled {
  value: number;
  context: number | null;
  output: number | null;
  sitting: Sitting;
}

const AGREEING_RATIO = 1.1;

/** As the boards would have them, if the whole source came at once and no build were told from another. */
function sittingsIn(runs: Labelled[]): Sitting[] {
  const upload = { id: "", upload: "", uploaded_at: "2100-01-01T00:00:00Z", day: "2100-01-01" };
  const timed = runs.map(({ run }): TimedRun => ({ ...run, ...upload, engine_version: null, superseded: false }));
  return timed.map(sittingsOf(timed));
}

/** The samples of one setup that are of one test: one metric, load and lengths. */
function testsOf(runs: Labelled[]): Sample[][] {
  const sittings = sittingsIn(runs);
  const samples = runs.flatMap((placed, at) =>
    placed.run.points.flatMap((point) => {
      const conditions = { context: contextOf(point), output: point.output_tokens, sitting: sittings[at] as Sitting };
      const test = [levelOf(point), point.phase, classOf(contextOf(point))].join();
      return point.measurements
        .filter(isSpeedOrLatency)
        .map(({ metric, target, value }) => ({ ...placed, ...conditions, value, test: `${test},${metric},${target}` }));
    }),
  );
  return [...groupBy(samples, ({ test }) => test).values()]
    .flatMap((own) => groupByLength(own, ({ context }) => context))
    .flatMap(({ items }) => groupByLength(items, ({ output }) => output))
    .map(({ items }) => items);
}

function agree(samples: Sample[]): boolean {
  const values = samples.map(({ value }) => value).sort((a, b) => a - b);
  return (values.at(-1) ?? 0) <= (values[0] ?? 0) * AGREEING_RATIO;
}

/** Rivals are filed alike. Results that agree but are filed differently, as a first try beside a campaign is, are repeats. */
function filedAlike(sitting: Sample[]): Sample[][] {
  if (!agree(sitting)) return [sitting];
  const [outermost = "", ...folders] = unique(sitting.map(({ document }) => folderOf(document.path))).sort(
    (a, b) => a.length - b.length,
  );
  const isNested = folders.some((folder) => folder.startsWith(outermost && `${outermost}/`));
  const layoutOf = ({ document: { path, reading }, run }: Sample): string =>
    `${reading.formats} ${reading.mapping?.shape} ${isNested || run.date === null ? "" : path.split("/").length}`;
  return [...groupBy(sitting, layoutOf).values()];
}

/** The labels without which the results of one test would be one figure, or one machine's. */
function poolingLabels(test: Sample[]): PlacedLabel[] {
  const sittings = [...groupBy(test, ({ sitting }) => sitting).values()].flatMap(filedAlike);
  const isMachineUnknown = test.every(({ run }) => run.host === null && run.hardware === null);
  return [
    ...sittings.flatMap((own) => differing(own, ({ ofCampaign, ofFolder }) => ofFolder || !ofCampaign, agree(own))),
    ...(isMachineUnknown ? differing(test, ({ ofFolder, ofCampaign }) => ofFolder && !ofCampaign) : []),
  ];
}

/** A value that only one name spells out, as `ub2048`, may be the others' too. */
function lastingLabels(test: Sample[]): PlacedLabel[] {
  const lasting = differing(test, (label) => label.lasting);
  const values = groupBy(lasting, ({ setting }) => setting[0]);
  return lasting.filter(
    ({ setting: [key] }) => key === "variant" || unique(values.get(key)?.map((label) => label.key) ?? []).length > 1,
  );
}

/** Rivals run the same tests. Names whose tests meet only here and there, as two conversations' lengths do, are workloads. */
export function rivalLabels(runs: Labelled[]): PlacedLabel[] {
  if (unique(runs.map(kindOf)).length < 2) return [];
  const tests = testsOf(runs).map((samples) => ({ samples, kinds: unique(samples.map(kindOf)) }));
  const byKind = groupBy(
    tests.flatMap(({ kinds }) => kinds.map((kind) => ({ kind, isShared: kinds.length > 1 }))),
    ({ kind }) => kind,
  );
  const rivals = new Set(
    [...byKind].flatMap(([kind, own]) => (own.filter(({ isShared }) => isShared).length * 2 >= own.length ? kind : [])),
  );
  return tests.flatMap(({ samples, kinds }) => {
    const isPooling = kinds.some((kind) => rivals.has(kind)) || samples.some(({ context }) => context === null);
    return kinds.length < 2 ? [] : [...lastingLabels(samples), ...(isPooling ? poolingLabels(samples) : [])];
  });
}
