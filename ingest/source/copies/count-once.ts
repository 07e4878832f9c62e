import { findHardware, namesNoDevice } from "@/lib/hardware/find-hardware";
import type { Measurement, Point, Run } from "@/lib/results/reading";
import { groupBy, unique } from "@/lib/util/collections";
import { hasRealName, noteOrigin, setupKey } from "../naming";
import type { PathParts } from "../paths/path-evidence";
import { type PlacedRun, placedRuns, type ResultDocument } from "../source";
import type { Copy } from "./find-copies";
import { hasGuessedConditions, mayReplace } from "./guessed-originals";

type Lent = "model" | "quant" | "engine" | "host" | "hardware";

/** What goes with each name when it is lent. */
const FIELDS: Record<Lent, (keyof Run)[]> = {
  model: ["model", "model_name", "model_described", "unnamed_model"],
  quant: ["quant"],
  engine: ["engine"],
  host: ["host"],
  hardware: ["hardware"],
};

function lacks(run: Run, name: Lent): boolean {
  return (
    run[name] === null ||
    (name === "model" && run.model_described) ||
    (name === "hardware" && namesNoDevice(run.hardware ?? ""))
  );
}

function takes(original: Run, lender: Run, name: Lent): boolean {
  const isFromPath = (run: Run): boolean => run.origins?.[name]?.from === "path";
  if (name !== "model") return lacks(original, name) && !lacks(lender, name);
  if (original.model === null) return !lacks(lender, name);
  return hasRealName(lender) && (original.model_described || (isFromPath(original) && !isFromPath(lender)));
}

/** The runs that a lent name holds for: one setup in folders that differ only in their tests or, for a host, all on its hardware. */
function scopeOf({ run, document }: PlacedRun, name: Lent, partsOf: PathParts): string {
  const folders = partsOf(document).slice(0, -1);
  const place = folders.map(({ date, labels }) => [date, ...labels.map(({ key }) => key)]).join("/");
  if (name === "host" && run.hardware !== null) return `${run.hardware}\n${run.device_count ?? 1}`;
  if (name === "host" || name === "hardware") return `${place}\n${run.host}`;
  return `${run.model === null || run.model_described ? document.path : place}\n${setupKey(run)}`;
}

/** A table of trials often leaves the lengths to the summary above it. */
function lendLengths(copies: Copy[]): void {
  const byTest = groupBy(
    copies.filter(({ ambiguous }) => !ambiguous),
    ({ original }) => original.peers,
  );
  for (const [peers, own] of byTest) {
    for (const length of ["input_tokens", "output_tokens"] as const) {
      const [stated, another] = unique(own.flatMap(({ copy }) => copy.point[length] || []));
      for (const { point } of stated && !another ? peers : []) point[length] ??= stated ?? null;
    }
  }
}

/** Gives originals the names that only their copies have. A summary quotes only some runs, so their like take them too. */
export function lendNames(all: Copy[], documents: ResultDocument[], partsOf: PathParts): void {
  const copies = all.filter(({ copy }) => !hasGuessedConditions(copy));
  if (copies.length === 0) return;
  lendLengths(copies);
  const runs = placedRuns(documents);
  const loans = (Object.keys(FIELDS) as Lent[]).flatMap((name) => {
    const offers = copies.filter(
      ({ copy, original, ambiguous }) =>
        !ambiguous &&
        takes(original.run, copy.run, name) &&
        (name !== "hardware" || !copy.document.isProse || findHardware(copy.run.hardware ?? "")),
    );
    if (offers.length === 0) return [];
    const [byScope, byRun] = [
      groupBy(offers, ({ original }) => scopeOf(original, name, partsOf)),
      groupBy(offers, ({ original }) => original.run),
    ];
    const agreed = new Map(
      [...byScope.values(), ...byRun.values()].map((own) => [
        own,
        unique(own.map(({ copy }) => copy.run[name])).length === 1,
      ]),
    );
    return runs.flatMap((placed) => {
      const lender = [byScope.get(scopeOf(placed, name, partsOf)), byRun.get(placed.run)].find(
        (own) => own && agreed.get(own),
      )?.[0]?.copy;
      if (!lender || !takes(placed.run, lender.run, name)) return [];
      return [
        {
          name,
          run: placed.run,
          at: lender.document.path,
          values: FIELDS[name].map((field) => [field, lender.run[field]]),
        },
      ];
    });
  });
  for (const { name, run, at, values } of loans) {
    Object.assign(run, Object.fromEntries(values));
    noteOrigin(run, name, { from: "copy", at });
  }
}

/** A run of a summary that is of an original's setup, whatever its own file calls it. */
export interface Follower {
  run: Run;
  original: PlacedRun;
  /** Some of its figures were copies, so it is the same run and not only the same setup. */
  isSameRun: boolean;
}

/** A figure that only the copy has stays, under the original's conditions, and so is barred with it. */
function reduceToExtras(point: Point, copies: Copy[]): void {
  const isKnown = (figure: Measurement): boolean =>
    copies.some(({ copy, original, repeated }) => {
      const own = original.point.measurements.map((measurement) => ({ metric: measurement.metric, measurement }));
      return [...own, ...original.figures, ...repeated].some(
        ({ metric, measurement }) => metric === figure.metric && mayReplace([original, measurement], [copy, figure]),
      );
    });
  const [{ original }] = copies as [Copy];
  const { measurements: _, input_tokens, output_tokens, ...conditions } = original.point;
  const extras = point.measurements.filter((figure) => !isKnown(figure) && figure.basis !== "derived");
  if (hasGuessedConditions(original))
    for (const extra of extras)
      Object.assign(extra, { evidence: "guessed", note: original.point.measurements[0]?.note });
  Object.assign(point, conditions, { measurements: original.run.status === "failed" ? [] : extras });
  // A test that only reads or only generates says nothing of the other's length.
  if (input_tokens !== 0 && output_tokens !== 0) Object.assign(point, { input_tokens, output_tokens });
}

/** For each key, the original that all its copies lead to, where they lead to one setup. */
function soleOriginals(
  copies: Copy[],
  keyOf: (copy: PlacedRun) => unknown,
  same: (run: Run) => unknown,
): Map<unknown, PlacedRun> {
  const groups = [
    ...groupBy(
      copies.filter(({ ambiguous }) => !ambiguous),
      ({ copy }) => keyOf(copy),
    ),
  ];
  return new Map(
    groups.flatMap(([key, own]) =>
      own[0] && unique(own.map(({ original }) => same(original.run))).length === 1 ? [[key, own[0].original]] : [],
    ),
  );
}

/** A summary's "512" beside two speeds may be the tests pp512 and tg128. Gives a row of it as the points that it stands for. */
function originalTests(copies: Copy[]): (document: ResultDocument, point: Point) => Point[] {
  const testOf = ({ input_tokens, output_tokens, depth_tokens }: Point): string =>
    JSON.stringify({ input_tokens, output_tokens, depth_tokens });
  const keyOf = (document: ResultDocument, point: Point, metric: string): string =>
    `${document.path}\n${testOf(point)}\n${metric}`;
  const quoted = copies.flatMap(({ copy, original, repeated }) =>
    repeated.map(({ metric }) => [keyOf(copy.document, copy.point, metric), testOf(original.point)] as const),
  );
  const tests = new Map(
    [...groupBy(quoted, ([key]) => key)].map(([key, own]) => [key, unique(own.map(([, test]) => test))]),
  );
  return (document, point) => {
    const testFor = ({ metric }: Measurement): string => {
      const [test, another] = tests.get(keyOf(document, point, metric)) ?? [];
      return test && !another ? test : testOf(point);
    };
    const parts = [...groupBy(point.measurements, testFor)];
    return parts.length === 0
      ? [point]
      : parts.map(([test, measurements]) => ({ ...point, ...JSON.parse(test), measurements }));
  };
}

/**
 * Takes the copies out. A summary calls a setup and a machine by one name throughout, so what its copied rows turn out
 * to be holds for its other rows too. Returns the runs that are to follow an original once that is fully named.
 */
export function removeCopies(copies: Copy[]): Follower[] {
  const machineOf = ({ host, hardware, device_count }: Run): string => [host, hardware, device_count ?? 1].join("\n");
  const inFile =
    (same: (run: Run) => string) =>
    ({ run, document }: PlacedRun): string =>
      `${document.path}\n${same(run)}`;
  const ofRun = soleOriginals(copies, ({ run }) => run, setupKey);
  const [ofSetup, ofMachine] = [
    soleOriginals(copies, inFile(setupKey), setupKey),
    soleOriginals(copies, inFile(machineOf), machineOf),
  ];
  const copied = groupBy(copies, ({ copy }) => copy.point);
  const followers: Follower[] = [];
  const tests = originalTests(copies);
  for (const { copy, original } of copies)
    if (copy.document !== original.document) copy.document.copyOf.add(original.document.path);
  for (const document of unique(copies.map(({ copy }) => copy.document))) {
    document.reading.runs = document.reading.runs.filter((run) => {
      const [placed, hadPoints] = [{ run, document }, run.points.length > 0];
      const original = ofRun.get(run) ?? ofSetup.get(inFile(setupKey)(placed));
      run.points = run.points.filter((point) => {
        const own = copied.get(point);
        if (own) reduceToExtras(point, own);
        return !own || (ofRun.has(run) && point.measurements.length > 0);
      });
      if (hadPoints && run.points.length === 0) return false;
      const machine = ofMachine.get(inFile(machineOf)(placed))?.run;
      if (original && !ofRun.has(run)) run.points = run.points.flatMap((point) => tests(document, point));
      if (original && original.run !== run) followers.push({ run, original, isSameRun: ofRun.has(run) });
      else if (!original && machine?.hardware) Object.assign(run, { host: machine.host, hardware: machine.hardware });
      return true;
    });
  }
  return followers;
}

const SETUP_FIELDS: (keyof Run)[] = [
  ...Object.values(FIELDS).flat(),
  "device_count",
  "settings",
  "publisher",
  "weights_bytes",
  "origins",
];

export function followOriginal({ run, original, isSameRun }: Follower): void {
  const fields: (keyof Run)[] = isSameRun ? [...SETUP_FIELDS, "engine_version", "date", "utc_offset"] : SETUP_FIELDS;
  Object.assign(run, Object.fromEntries(fields.map((field) => [field, original.run[field]])));
  if (isSameRun) run.warnings = run.warnings.concat(original.run.warnings.filter(({ metrics }) => metrics));
}
