import type { Figure } from "../boards/figure";
import type { Setup } from "../setups/setup";
import { basisLabel, hardwareLabel, hostLabel, modelLabel, workloadLabel } from "../text/labels";
import { unique } from "../util/collections";
import { areSameLengths, lengthsOf } from "../workload/lengths";

export interface Difference {
  aspect: string;
  /** One per setup; null is unknown. */
  values: (string | null)[];
  state: "same" | "differs" | "unknown";
  isSetting?: boolean;
}

function aspect(name: string, values: (string | null)[], compared: unknown[] = values): Difference {
  const known = unique(compared.filter((value) => value !== null));
  return { aspect: name, values, state: known.length > 1 ? "differs" : compared.includes(null) ? "unknown" : "same" };
}

/** What else is not equal between compared setups. Unknown never counts as a match. */
export function differencesOf(setups: Setup[], figures: (Figure | null)[]): Difference[] {
  const settings = unique(setups.flatMap((setup) => Object.keys(setup.settings))).sort();
  const stated = figures.map((figure) => (figure?.context === null ? null : figure));
  const isAlike = (a: Figure, b: Figure | null): boolean =>
    a.level === b?.level && areSameLengths(lengthsOf(a), lengthsOf(b));
  const workloads = stated.map((figure) => figure && stated.findIndex((other) => isAlike(figure, other)));
  return [
    aspect("Model", setups.map(modelLabel)),
    aspect(
      "Host",
      setups.map(hostLabel),
      setups.map(({ host_id }) => host_id),
    ),
    aspect("Hardware", setups.map(hardwareLabel)),
    aspect(
      "Engine",
      setups.map(({ engine }) => engine),
    ),
    aspect(
      "Engine version",
      figures.map((figure) => figure?.engine_version ?? null),
    ),
    aspect(
      "Quant",
      setups.map(({ quant }) => quant),
    ),
    aspect(
      "Workload",
      figures.map((figure) => figure && workloadLabel(figure)),
      workloads,
    ),
    aspect(
      "Who timed it",
      figures.map((figure) => (figure?.basis ? basisLabel(figure.basis) : null)),
    ),
    ...settings.map((key) => ({
      ...aspect(
        key,
        setups.map((setup) => (Object.hasOwn(setup.settings, key) ? (setup.settings[key] ?? null) : null)),
      ),
      isSetting: true,
    })),
  ];
}
