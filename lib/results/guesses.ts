import type { Mark } from "../boards/figure";
import { plural } from "../text/format";
import { isGuess } from "./evidence";
import type { Measurement, Run } from "./reading";

/** The code of the mark on a guess. */
export const GUESSED = "guessed";

/** The guesses of a whole database. */
export interface OpenGuesses {
  count: number;
  /** Where one upload has them all. */
  upload: string | null;
}

type Measured = Pick<Run, "points">;

export function guessesIn(runs: Measured[]): Measurement[] {
  const guesses: Measurement[] = [];
  for (const { points } of runs)
    for (const { measurements } of points) for (const figure of measurements) if (isGuess(figure)) guesses.push(figure);
  return guesses;
}

function hasGuesses({ points }: Measured): boolean {
  return points.some(({ measurements }) => measurements.some(isGuess));
}

export function hasOnlyGuesses(run: Measured): boolean {
  return hasGuesses(run) && run.points.every(({ measurements }) => measurements.every(isGuess));
}

function narrowedTo<Item extends Measured>(run: Item, keeps: (figure: Measurement) => boolean): Item {
  const points = run.points.flatMap((point) => {
    const measurements = point.measurements.filter(keeps);
    return measurements.length > 0 || point.measurements.length === 0 ? { ...point, measurements } : [];
  });
  return { ...run, points };
}

/** The runs as they would be had their guesses never been read. */
export function withoutGuesses<Item extends Measured>(runs: Item[]): Item[] {
  return runs.flatMap((run) => {
    if (!hasGuesses(run)) return run;
    return hasOnlyGuesses(run) ? [] : narrowedTo(run, (figure) => !isGuess(figure));
  });
}

/** The runs that have guesses, with no other figure. */
export function onlyGuesses<Item extends Measured>(runs: Item[]): Item[] {
  return runs.filter(hasGuesses).map((run) => narrowedTo(run, isGuess));
}

export function guessMark({ note }: Pick<Measurement, "note">): Mark {
  return { code: GUESSED, message: `A guess, which does not rank until it is confirmed. ${note ?? ""}`.trim() };
}

export function isMarkedGuess({ marks }: { marks: Mark[] }): boolean {
  return marks.some(({ code }) => code === GUESSED);
}

/** "2 figures are guesses, and do not rank until they are confirmed." */
export function guessesSentence(count: number): string {
  return count === 1
    ? "1 figure is a guess, and does not rank until it is confirmed."
    : `${plural(count, "figure")} are guesses, and do not rank until they are confirmed.`;
}
