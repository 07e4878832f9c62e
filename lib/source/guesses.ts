import type { GuessedField, ShapeGuesses } from "../api/mappings";
import type { Reading } from "../results/reading";
import { confirmed } from "../results/roles";
import { groupBy } from "../util/collections";

type Doubts = Pick<Reading, "fields" | "questions">;

export type ReadFields = Doubts & { id: string; path: string; shape: string | null };

/** The fields that are asked about: one for each figure with its statistics, and none that no figure rests on. */
export function guessedFields({ fields, questions }: Doubts): GuessedField[] {
  const answersAt = new Map(questions.map(({ path, answers }) => [path, answers]));
  return fields.flatMap(({ path, samples, reason, role }) => {
    const answers = answersAt.get(path);
    return answers ? { path, samples, reason, answers, role: role && confirmed(role) } : [];
  });
}

/** Flat rows may say that they are guesses, and have no field that a mapping could settle. */
export function unaskedGuesses({ guesses, questions }: Pick<Reading, "questions"> & { guesses: number }): number {
  return questions.some(({ code }) => code === "field") ? 0 : guesses;
}

/** Each guessed field of a shape once, as the first file that has it reads it. The commonest shape comes first. */
export function guessesByShape(files: ReadFields[]): ShapeGuesses[] {
  const guessing = files.map((file) => ({ ...file, guessed: guessedFields(file) })).filter(({ guessed }) => guessed[0]);
  return [...groupBy(guessing, ({ shape }) => shape)]
    .flatMap(([shape, own]) => {
      const byPath = groupBy(
        own.flatMap(({ guessed }) => guessed),
        ({ path }) => path,
      );
      const fields = [...byPath.values()].flatMap((alike) => alike.slice(0, 1));
      return shape && own[0] ? { shape, files: own.length, file: own[0].id, path: own[0].path, fields } : [];
    })
    .sort((a, b) => b.files - a.files);
}
