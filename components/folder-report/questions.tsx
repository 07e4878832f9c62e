"use client";

import type { ReactNode } from "react";
import type { ShapeGuesses } from "@/lib/api/mappings";
import type { OpenQuestion } from "@/lib/api/sources";
import type { Roles } from "@/lib/results/roles";
import { plural } from "@/lib/text/format";
import { groupBy, sumBy } from "@/lib/util/collections";
import { GuessCard } from "../file-preview/guess-card";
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
  confirm(guesses: ShapeGuesses, roles: Roles): void;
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

function FilesLike({ path, files }: { path: string; files: number }): ReactNode {
  return (
    <p className="-mb-2 text-[13px] text-muted">
      <code>{path}</code>
      {files > 1 && ` and ${plural(files - 1, "more file")} like it`}
    </p>
  );
}

function Shape({ questions, answering }: { questions: OpenQuestion[]; answering?: Answering }): ReactNode {
  const [shown, more] = useShowMore(questions, FIRST_QUESTIONS, "questions about these files");
  const { path = "", files = 0 } = questions.toSorted((a, b) => b.files - a.files)[0] ?? {};
  return (
    <div className="notice grid grid-cols-1 gap-3">
      <FilesLike path={path} files={files} />
      {shown.map((open, index) => (
        <fieldset key={index} aria-label={`Question: ${open.question.message}`} className="grid min-w-0 gap-2">
          <p className="font-medium">{open.question.message}</p>
          {answering &&
            (answering.obstacle?.(open) ??
              (open.question.code === "model" && <ModelAnswer files={open.files} answering={answering} />))}
        </fieldset>
      ))}
      {more}
    </div>
  );
}

interface QuestionsProps {
  questions: OpenQuestion[];
  /** They take the place of their shapes' questions. Only who may confirm them gets them. */
  guesses?: ShapeGuesses[];
  answering?: Answering;
}

/** Each question once, with the shapes that most files have first. Without `answering` they are only listed. */
export function Questions({ questions, guesses = [], answering }: QuestionsProps): ReactNode {
  const rest = questions
    .filter((open) => !guesses.some(({ shape }) => shape === open.shape))
    .sort((a, b) => b.files - a.files);
  const cards = [
    ...guesses.map((own) => (
      <GuessCard
        key={own.shape}
        fields={own.fields}
        subject={<FilesLike path={own.path} files={own.files} />}
        disabled={answering?.busy}
        onConfirm={(roles) => answering?.confirm(own, roles)}
      />
    )),
    ...[...groupBy(rest, ({ shape }) => shape ?? "")].map(([shape, own]) => (
      <Shape key={shape} questions={own} answering={answering} />
    )),
  ];
  const [shown, more] = useShowMore(cards, FIRST_SHAPES, "shapes with questions");
  if (cards.length === 0) return null;
  return (
    <Section
      id="questions"
      title={plural(sumBy(guesses, ({ fields }) => fields.length) + rest.length, "open question")}
      note="An answer is remembered for the uploader's files of that shape. Until then, a guess enters no ranking."
    >
      {shown}
      {more}
    </Section>
  );
}
