"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import type { Preview } from "@/lib/api/uploads";
import { type Evidence, isGuess } from "@/lib/results/evidence";
import type { FieldReport, Mapping, Role } from "@/lib/results/mapping";
import { confirmed, type Roles, rolesGiven, withRoles } from "@/lib/results/roles";
import { Hint } from "../ui/hint";
import { Disclosure } from "../ui/section";
import { Scroller } from "../ui/table";
import { RoleSelect } from "./role-select";

const GRADES: Record<Evidence, string> = {
  stated: "The file's words leave no doubt.",
  proven: "The file's own arithmetic shows it.",
  confirmed: "A person or a mapping said so.",
  guessed: "The best reading. What rests on it does not rank until it is confirmed.",
};

export interface RoleEditing {
  /** What the person has said here so far. It shows at once, while the file is read again. */
  said: Roles;
  onRoles(roles: Roles): void;
}

interface MappingEditorProps extends RoleEditing, Pick<Preview, "fields"> {
  mapping: Mapping;
  folded?: boolean;
}

/** A guess that no figure rests on is provisional, and needs nobody's attention. */
function isOpen(field: FieldReport): boolean {
  return isGuess(field) && !field.role?.provisional;
}

function Grounds({ field }: { field: FieldReport }): ReactNode {
  // No rule spoke for it, so there is no verdict to grade.
  if (field.rule === null && field.role?.provisional) return field.reason;
  return (
    <>
      <Hint text={GRADES[field.evidence]} className={clsx("tag mr-1", { warn: isOpen(field) })}>
        {field.evidence}
      </Hint>{" "}
      {field.reason}{" "}
      {field.rule && (
        <span className="whitespace-nowrap">
          Rule: <code>{field.rule}</code>
        </span>
      )}
    </>
  );
}

export function MappingEditor({ mapping, fields, said, folded, onRoles }: MappingEditorProps): ReactNode {
  const shown = withRoles(mapping, said);
  const roles = new Map(Object.entries(shown.fields));
  const assign = (path: string, role: Role): void => onRoles(rolesGiven(shown.fields, path, confirmed(role)));
  return (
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
            {fields.map((field) => {
              const { path, samples } = field;
              const role = roles.get(path) ?? field.role;
              return (
                <tr key={path} className={isOpen(field) ? "highlighted" : undefined}>
                  <th scope="row" className="wrap-anywhere min-w-40 lg:w-[30%]">
                    <code>{path}</code>
                    <span className="sub clamp">{samples.join(", ")}</span>
                  </th>
                  <td className="folds lg:w-[28rem]">
                    <RoleSelect path={path} role={role} onChange={(chosen) => assign(path, chosen)} />
                  </td>
                  <td className="folds min-w-48 text-[13px] text-muted">
                    <Grounds field={field} />
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </Scroller>
      <p className="text-[13px] text-muted">
        What you change or confirm is remembered for your files of this shape.{" "}
        <a
          className="link"
          download="mapping.json"
          href={`data:application/json,${encodeURIComponent(JSON.stringify(shown, null, 2))}`}
        >
          Download the mapping
        </a>{" "}
        to pass it as <code>--mapping</code>, which confirms every role in it.
      </p>
    </Disclosure>
  );
}
