"use client";

import type { ReactNode } from "react";
import { plural } from "@/lib/text/format";
import { type Answering, Questions } from "../folder-report/questions";
import { withAnswer, withRolesSaid } from "./answers";
import type { DraftPreview } from "./send-draft";
import type { UploadState } from "./use-upload";

export function DraftAnswers({ upload: { draft, change } }: { upload: UploadState }): ReactNode {
  if (draft.answers.length === 0) return null;
  return (
    <ul aria-label="Your answers" className="panel wrap-anywhere grid gap-1 px-4 py-2.5">
      {draft.answers.map(({ shape, labels, items }) => (
        <li key={shape}>
          <span className="text-muted">Answered for {plural(items.length, "file")}:</span> {labels.join("; ")}{" "}
          <button
            type="button"
            className="link ml-1"
            aria-label={`Take back: ${labels.join("; ")}`}
            onClick={() => change(({ answers }) => ({ answers: answers.filter((answer) => answer.shape !== shape) }))}
          >
            Take back
          </button>
        </li>
      ))}
    </ul>
  );
}

export function DraftQuestions({ upload, preview }: { upload: UploadState; preview: DraftPreview }): ReactNode {
  const results = [...preview.results];
  const unnamed = results.flatMap(([key, { status, questions }]) =>
    status === "readable" && questions.some(({ code }) => code === "model") ? key : [],
  );
  const answering: Answering = {
    busy: upload.reading,
    obstacle: ({ question }) =>
      question.code === "model" && unnamed.length > 0 ? undefined : (
        <p className="text-muted">These files are stored already. Answer on the page of their upload.</p>
      ),
    confirm({ shape, file }, roles) {
      const first = results.find(([, result]) => result.id === file && result.preview)?.[1];
      const read = first?.preview?.mapping ?? { version: 1, shape, fields: {} };
      upload.change((draft) => withRolesSaid(draft, preview, { read, roles }));
    },
    nameModel(model) {
      const answer = { shape: `model ${unnamed[0]}`, labels: [`the model is ${model}`], items: unnamed, model };
      upload.change((draft) => withAnswer(draft, answer));
    },
  };
  return (
    <>
      <Questions questions={preview.report.questions} guesses={preview.guessed_shapes} answering={answering} />
      <DraftAnswers upload={upload} />
    </>
  );
}
