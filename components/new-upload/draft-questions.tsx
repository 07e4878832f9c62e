"use client";

import type { ReactNode } from "react";
import type { OpenQuestion } from "@/lib/api/sources";
import type { FileResult } from "@/lib/api/uploads";
import { plural } from "@/lib/text/format";
import { unique } from "@/lib/util/collections";
import { type Answering, Questions } from "../folder-report/questions";
import type { Answer } from "./draft";
import type { DraftPreview } from "./send-draft";
import type { UploadState } from "./use-upload";

/** The field that a question is about. A report leaves it out, since anyone may read that. */
function fieldOf({ results }: DraftPreview, { file, question }: OpenQuestion): string | undefined {
  const own = [...results.values()].filter(({ id }) => id === file).flatMap(({ questions }) => questions);
  return own.find(({ message }) => message === question.message)?.path ?? undefined;
}

/** The new files that ask it. What is stored already is answered on its own page. */
function filesAsking(preview: DraftPreview, shape: string | null, field: string | null): [number, FileResult][] {
  const ofShape = new Set(preview.report.tree.flatMap((entry) => (entry.shape === shape ? entry.file : [])));
  return [...preview.results].filter(
    ([, { id, status, questions }]) =>
      status === "readable" && (field === null || ofShape.has(id)) && questions.some(({ path }) => path === field),
  );
}

function askersOf(preview: DraftPreview, open: OpenQuestion): [number, FileResult][] {
  const field = open.question.code === "model" ? null : fieldOf(preview, open);
  return field === undefined ? [] : filesAsking(preview, open.shape, field);
}

export function DraftQuestions({
  upload: { draft, reading, change },
  preview,
}: {
  upload: UploadState;
  preview: DraftPreview;
}): ReactNode {
  const give = (shape: string, answerAfter: (earlier?: Answer) => Answer | undefined): void =>
    change(({ answers }) => {
      const answer = answerAfter(answers.find((one) => one.shape === shape));
      return { answers: [...answers.filter((one) => one.shape !== shape), ...(answer ? [answer] : [])] };
    });
  const answering: Answering = {
    busy: reading,
    obstacle: (open) =>
      askersOf(preview, open).length > 0 ? undefined : (
        <p className="text-muted">These files are stored already. Answer on the page of their upload.</p>
      ),
    answer(open, { label, role }) {
      const [shape, field, askers] = [open.shape ?? "", fieldOf(preview, open) ?? "", askersOf(preview, open)];
      const inferred = [...preview.results.values()].find((result) => result.preview?.mapping?.shape === shape)?.preview
        ?.mapping;
      give(shape, (earlier) => ({
        shape,
        labels: [...(earlier?.labels ?? []), `${field}: ${label}`],
        items: unique([...(earlier?.items ?? []), ...askers.map(([key]) => key)]),
        mapping: { version: 1, shape, fields: { ...inferred?.fields, ...earlier?.mapping?.fields, [field]: role } },
      }));
    },
    nameModel(model) {
      const items = filesAsking(preview, null, null).map(([key]) => key);
      give(`model ${items[0]}`, () => ({
        shape: `model ${items[0]}`,
        labels: [`the model is ${model}`],
        items,
        model,
      }));
    },
  };
  return (
    <>
      <Questions questions={preview.report.questions} answering={answering} />
      {draft.answers.length > 0 && (
        <ul aria-label="Your answers" className="panel wrap-anywhere grid gap-1 px-4 py-2.5">
          {draft.answers.map(({ shape, labels, items }) => (
            <li key={shape}>
              <span className="text-muted">Answered for {plural(items.length, "file")}:</span> {labels.join("; ")}{" "}
              <button
                type="button"
                className="link ml-1"
                aria-label={`Take back: ${labels.join("; ")}`}
                onClick={() => give(shape, () => undefined)}
              >
                Take back
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
