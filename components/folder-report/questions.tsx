"use client";

import type { ReactNode } from "react";
import type { OpenQuestion } from "@/lib/api/sources";
import type { Question } from "@/lib/results/reading";
import { plural } from "@/lib/text/format";
import { groupBy } from "@/lib/util/collections";
import { AnswerButtons } from "../file-preview/mapping-editor";
import { useSuggestions } from "../file-preview/name-fields";
import { Field, withFormFields } from "../ui/form";
import { Section } from "../ui/section";
import { useShowMore } from "../ui/show-more";

const FIRST_SHAPES = 3;
const FIRST_QUESTIONS = 3;

export interface Answering {
  busy: boolean;
  /** Why a question cannot be answered on this page, if so. */
  obstacle?(open: OpenQuestion): ReactNode;
  answer(open: OpenQuestion, answer: Question["answers"][number]): void;
  nameModel(model: string): void;
}

function ModelAnswer({ files, answering }: { files: number; answering: Answering }): ReactNode {
  return (
    <form
      className="flex flex-wrap items-end gap-2"
      onSubmit={withFormFields(({ model }) => model && answering.nameModel(model))}
    >
      <Field
        label={files === 1 ? "Its model" : "Their model"}
        name="model"
        required
        maxLength={200}
        placeholder="e.g. Qwen3-14B"
        suggestions={useSuggestions().model}
      />
      <button type="submit" className="button" disabled={answering.busy}>
        Name the model
      </button>
      <p className="w-full text-[13px] text-muted">
        This names only the files that name none, all alike. An archive counts as one file.
      </p>
    </form>
  );
}

function Shape({ questions, answering }: { questions: OpenQuestion[]; answering?: Answering }): ReactNode {
  const [shown, more] = useShowMore(questions, FIRST_QUESTIONS, "questions about these files");
  const { path = "", files = 0 } = questions.toSorted((a, b) => b.files - a.files)[0] ?? {};
  return (
    <div className="notice grid grid-cols-1 gap-3">
      <p className="-mb-2 text-[13px] text-muted">
        <code>{path}</code>
        {files > 1 && ` and ${plural(files - 1, "more file")} like it`}
      </p>
      {shown.map((open, index) => (
        <fieldset key={index} aria-label={`Question: ${open.question.message}`} className="grid min-w-0 gap-2">
          <p className="font-medium">{open.question.message}</p>
          {answering &&
            (answering.obstacle?.(open) ??
              (open.question.code === "model" ? (
                <ModelAnswer files={open.files} answering={answering} />
              ) : (
                <AnswerButtons
                  answers={open.question.answers}
                  disabled={answering.busy}
                  onAnswer={(answer) => answering.answer(open, answer)}
                />
              )))}
        </fieldset>
      ))}
      {more}
    </div>
  );
}

/** Each question once, with the shapes that most files have first. Without `answering` they are only listed. */
export function Questions({ questions, answering }: { questions: OpenQuestion[]; answering?: Answering }): ReactNode {
  const shapes = groupBy(
    questions.toSorted((a, b) => b.files - a.files),
    ({ shape }) => shape ?? "",
  );
  const [shown, more] = useShowMore([...shapes], FIRST_SHAPES, "shapes with questions");
  if (questions.length === 0) return null;
  return (
    <Section
      id="questions"
      title={plural(questions.length, "open question")}
      note="An answer holds for every file of that shape. Until then, an unclear field enters no ranking."
    >
      {shown.map(([shape, own]) => (
        <Shape key={shape} questions={own} answering={answering} />
      ))}
      {more}
    </Section>
  );
}
