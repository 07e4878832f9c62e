import type { Run } from "@/lib/results/reading";
import { TRAITS } from "@/lib/source/traits";
import { groupBy, lettersAndDigits, unique } from "@/lib/util/collections";
import { setSettings, setupKey } from "../naming";
import type { PlacedRun } from "../source";
import { differing, type Labelled, type PlacedLabel, stemKey } from "./differing";
import { rivalLabels } from "./rival-labels";

/** A label that only repeats one of its run's names says nothing more. */
function newsIn(labels: PlacedLabel[], run: Run): PlacedLabel[] {
  const { model, model_name, quant, engine, engine_version, host, hardware, publisher, settings } = run;
  const names = [
    model,
    model_name,
    quant,
    engine,
    engine_version,
    host,
    hardware,
    publisher,
    ...Object.entries(settings).map((pair) => pair.join(" ")),
  ]
    .join(" ")
    .toLowerCase();
  const [letters, words] = [lettersAndDigits(names), new Set(names.split(/[^\p{L}\p{N}.]+/u).map(lettersAndDigits))];
  if (words.has("rocm")) words.add("hip");
  // ub2048 is short for n_ubatch=2048.
  const isStated = ({ setting: [short, value] }: PlacedLabel): boolean =>
    Object.entries(settings).some(([key, stated]) => stated === value && key.replace(/^n_/, "").startsWith(short));
  return labels.filter(
    (label) => !words.has(label.key) && !(label.key.length > 3 && letters.includes(label.key)) && !isStated(label),
  );
}

function addLabels(run: Run, labels: PlacedLabel[]): void {
  for (const [key, own] of groupBy(labels, ({ setting }) => setting[0])) {
    const value = unique(own.map(({ setting }) => setting[1])).join(" ");
    const stated = run.settings[key];
    if (own[0])
      setSettings(
        run,
        { [key]: stated === undefined || stated === value ? value : `${stated} ${value}` },
        own[0].origin,
      );
  }
}

/** The folders that hold rivals in most of the setups that they share with others. They then do for the rest too. */
function commonRivals(setups: { labelled: Labelled[]; keys: Set<string> }[]): Set<string> {
  const votes = setups.flatMap(({ labelled, keys }) => {
    const shared = differing(labelled, ({ ofFolder, key }) => ofFolder && /\p{L}/u.test(key));
    return unique(shared.map(({ key }) => key)).map((key) => ({ key, isRival: keys.has(key) }));
  });
  return new Set(
    [...groupBy(votes, ({ key }) => key)].flatMap(([key, own]) =>
      own.filter(({ isRival }) => isRival).length * 2 > own.length ? key : [],
    ),
  );
}

/**
 * Makes settings of the labels without which results would be pooled into one figure. Any other label only names a
 * campaign, and leaves its results one setup's history.
 */
export function separateRivals(runs: PlacedRun[], labelsOf: (placed: PlacedRun) => PlacedLabel[]): void {
  const setups = [...groupBy(runs, ({ run }) => setupKey(run)).values()].map((own) => {
    const known = new Map<PlacedLabel[], PlacedLabel[]>();
    const labelled = own.map((placed) => {
      const all = labelsOf(placed);
      if (!known.has(all)) known.set(all, newsIn(all, placed.run));
      return { ...placed, labels: known.get(all) ?? [] };
    });
    return { labelled, keys: new Set(rivalLabels(labelled).map(({ key }) => key)) };
  });
  const ofFolders = commonRivals(setups);
  // A build or a switch is how its author knows a row, even where something in the file tells the rows apart as well.
  const byModel = groupBy(setups, ({ labelled: [first] }) => `${first?.run.model}\n${first?.run.quant}`);
  for (const own of byModel.values()) {
    const all = own.flatMap(({ labelled }) => labelled);
    const switches =
      own.length > 1
        ? differing(all, ({ lasting, isName, setting }) => lasting && !isName && setting[0] === "variant")
        : [];
    for (const { keys } of own) for (const { key } of switches) keys.add(key);
  }
  for (const { labelled, keys } of setups) {
    const tells = (key: string, ofFolder: boolean): boolean => keys.has(key) || (ofFolder && ofFolders.has(key));
    for (const { run, labels } of labelled) {
      const telling = labels.flatMap((label): PlacedLabel[] => {
        if (tells(label.key, label.ofFolder)) return [label];
        return label.stem && tells(stemKey(label), label.ofFolder)
          ? [{ ...label, setting: ["variant", label.stem] }]
          : [];
      });
      addLabels(run, telling);
    }
  }
}

/** Two publishers' builds, or weights of two sizes, under one name. */
export function separateBuilds(runs: PlacedRun[]): void {
  for (const { setting, labelOf, differ } of TRAITS) {
    const stating = runs.filter(({ run }) => labelOf(run) !== null);
    for (const [first, ...others] of groupBy(stating, ({ run }) => setupKey(run)).values()) {
      if (!first || !others.some(({ run }) => differ(first.run, run))) continue;
      const kinds: Run[] = [];
      for (const { run } of [first, ...others]) {
        const kind = kinds.find((other) => !differ(other, run)) ?? run;
        if (kind === run) kinds.push(run);
        setSettings(run, { [setting]: labelOf(kind) }, null);
      }
    }
  }
}
