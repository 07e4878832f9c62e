"use client";

import type { ReactNode } from "react";
import type { FieldReport, Mapping, Role } from "@/lib/results/mapping";
import type { Question } from "@/lib/results/reading";
import { Disclosure } from "../ui/section";
import { Scroller } from "../ui/table";
import { RoleSelect } from "./role-select";

interface MappingEditorProps {
  mapping: Mapping;
  fields: FieldReport[];
  questions: Question[];
  folded?: boolean;
  onChange(mapping: Mapping): void;
}

interface AnswerButtonsProps {
  answers: Question["answers"];
  disabled?: boolean;
  onAnswer(answer: Question["answers"][number]): void;
}

export function AnswerButtons({ answers, disabled, onAnswer }: AnswerButtonsProps): ReactNode {
  return (
    <div className="flex flex-wrap gap-2">
      {answers.map((answer) => (
        <button
          key={answer.label}
          type="button"
          className="button whitespace-normal text-left"
          disabled={disabled}
          onClick={() => onAnswer(answer)}
        >
          {answer.label}
        </button>
      ))}
    </div>
  );
}

export function MappingEditor({ mapping, fields, questions, folded, onChange }: MappingEditorProps): ReactNode {
  const assign = (path: string, role: Role): void =>
    onChange({ ...mapping, fields: { ...mapping.fields, [path]: role } });
  const open = questions.flatMap(({ path, ...question }) =>
    path === null || Object.hasOwn(mapping.fields, path) ? [] : [{ path, ...question }],
  );
  return (
    <>
      {open.map(({ path, message, answers }) => (
        <fieldset key={path} aria-label={`Question about ${path}`} className="notice grid min-w-0 gap-2">
          <p>
            <span className="font-medium">{message}</span>{" "}
            <span className="text-muted">It enters no ranking until you answer.</span>
          </p>
          <AnswerButtons answers={answers} onAnswer={({ role }) => assign(path, role)} />
        </fieldset>
      ))}
      <Disclosure title={`What each field was taken for (${fields.length})`} open={!folded}>
        <Scroller label="Fields">
          <table className="grid-table folding" aria-label="Fields">
            <thead>
              <tr>
                <th scope="col">Field</th>
                <th scope="col" className="folds">
                  Taken for
                </th>
                <th scope="col" className="folds">
                  Why
                </th>
              </tr>
            </thead>
            <tbody>
              {fields.map(({ path, samples, role, reason }) => (
                <tr key={path} className={role === null ? "highlighted" : undefined}>
                  <th scope="row" className="wrap-anywhere min-w-40 lg:w-[30%]">
                    <code>{path}</code>
                    <span className="sub clamp">{samples.join(", ")}</span>
                  </th>
                  <td className="folds lg:w-[26rem]">
                    <RoleSelect
                      path={path}
                      role={(Object.hasOwn(mapping.fields, path) && mapping.fields[path]) || role}
                      onChange={(chosen) => assign(path, chosen)}
                    />
                  </td>
                  <td className="folds min-w-48 text-[13px] text-muted">{reason}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
        <p className="text-[13px] text-muted">
          Your changes are remembered for files of this shape.{" "}
          <a
            className="link"
            download="mapping.json"
            href={`data:application/json,${encodeURIComponent(JSON.stringify(mapping, null, 2))}`}
          >
            Download the mapping
          </a>{" "}
          to pass it as <code>--mapping</code>.
        </p>
      </Disclosure>
    </>
  );
}
