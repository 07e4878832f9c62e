import type { Run } from "@/lib/results/reading";
import { folderOf } from "@/lib/source/paths";
import { groupBy } from "@/lib/util/collections";
import type { Copy } from "../copies/find-copies";
import { labelOf, labelsIn } from "../paths/labels";
import type { PathParts } from "../paths/path-evidence";
import type { Sidecar } from "../sidecars/sidecars";
import type { Document, PlacedRun } from "../source";
import type { PlacedLabel } from "./differing";

type LabelsOf = (placed: PlacedRun) => PlacedLabel[];

const COUNTED = /(?<![a-z])(runs?|trial|rerun|retry|attempt|round|night(ly)?|session|campaign|week|day)(?![a-z])/i;
const STEP = /^\d{1,2}[-_ ]/;
const NONE: PlacedLabel[] = [];

/** The labels in each run's path. `aliases` has the names that a better one replaced, which may still tell two models apart. */
export function pathLabels(
  partsOf: PathParts,
  sidecarsOf: (document: Document) => Sidecar[],
  aliases: Map<Document, string>,
): LabelsOf {
  const known = new Map<Document, PlacedLabel[]>();
  const labelsOf = (document: Document): PlacedLabel[] => {
    // Where a sidecar says how the server ran, the numbered files beside it are its tests.
    const isDescribed = sidecarsOf(document).some(
      ({ folder, settings }) => folder === folderOf(document.path) && Object.keys(settings).length > 0,
    );
    const alias = aliases.get(document);
    const ofAlias = alias
      ? labelsIn(alias, [], []).map((label) => ({
          ...label,
          origin: { from: "path" as const, at: null },
          ofFolder: false,
          ofCampaign: false,
        }))
      : [];
    return partsOf(document)
      .flatMap(({ labels, text, date }, at, parts): PlacedLabel[] => {
        const ofFolder = at < parts.length - 1;
        const ofCampaign = ofFolder ? date !== undefined || COUNTED.test(text) : isDescribed && STEP.test(text);
        return labels.map((label) => ({ ...label, origin: { from: "path", at: text }, ofFolder, ofCampaign }));
      })
      .concat(ofAlias);
  };
  return ({ document }) =>
    known.get(document) ?? (known.set(document, labelsOf(document)).get(document) as PlacedLabel[]);
}

/** The settings that each run's copies give it. A summary may know of a flag that the raw files do not record. */
export function lentLabels(copies: Copy[]): LabelsOf {
  const byRun = groupBy(
    copies.filter(({ ambiguous }) => !ambiguous),
    ({ original }) => original.run,
  );
  const labelsOf = (run: Run, own: Copy[]): PlacedLabel[] => {
    const offers = own.flatMap(({ copy }) =>
      Object.entries(copy.run.settings).map((pair) => ({ pair, at: copy.document.path })),
    );
    return [...groupBy(offers, ({ pair }) => pair[0])].flatMap(([key, [first, ...others]]): PlacedLabel[] => {
      if (!first || run.settings[key] === first.pair[1] || others.some(({ pair }) => pair[1] !== first.pair[1]))
        return [];
      return [
        {
          ...labelOf(first.pair.join("="), first.pair),
          origin: { from: "copy", at: first.at },
          ofFolder: false,
          ofCampaign: false,
        },
      ];
    });
  };
  const known = new Map([...byRun].map(([run, own]) => [run, labelsOf(run, own)]));
  return ({ run }) => known.get(run) ?? NONE;
}
