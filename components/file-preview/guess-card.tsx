"use client";

import { type ReactNode, useState } from "react";
import type { GuessedField } from "@/lib/api/mappings";
import type { Role } from "@/lib/results/mapping";
import type { Roles } from "@/lib/results/roles";
import { roleLabel } from "@/lib/text/role-label";
import { RoleSelect } from "./role-select";

const SMALL_BUTTON = "button whitespace-normal text-left font-normal text-[13px]";

interface GuessProps {
  field: GuessedField;
  /** The best reading, or what the person is putting together in its place. */
  role: Role | null;
  disabled?: boolean;
  onPick(role: Role): void;
  onAnswer(role: Role): void;
}

function Guess({ field, role, disabled, onPick, onAnswer }: GuessProps): ReactNode {
  const { path, samples, reason, answers } = field;
  const [isFree, setIsFree] = useState(false);
  return (
    <fieldset aria-label={`Question about ${path}`} className="grid min-w-0 gap-1.5">
      <p className="wrap-anywhere">
        <code className="font-medium">{path}</code>{" "}
        {samples.length > 0 && <span className="text-muted">({samples.join(", ")})</span>}{" "}
        {field.role ? (
          <>
            is guessed to be: <span className="font-medium">{roleLabel(field.role)}</span>
          </>
        ) : (
          "is not understood. What is it?"
        )}
        <span className="block text-[13px] text-muted">{reason}</span>
      </p>
      {isFree ? (
        <RoleSelect path={path} role={role} onChange={onPick} />
      ) : (
        <div className="flex flex-wrap gap-2">
          {answers.map((answer) => (
            <button
              key={answer.label}
              type="button"
              className={SMALL_BUTTON}
              disabled={disabled}
              onClick={() => onAnswer(answer.role)}
            >
              {answer.label}
            </button>
          ))}
          <button type="button" className={SMALL_BUTTON} onClick={() => setIsFree(true)}>
            Something else…
          </button>
        </div>
      )}
    </fieldset>
  );
}

interface GuessCardProps {
  fields: GuessedField[];
  /** Which files it is about. */
  subject?: ReactNode;
  disabled?: boolean;
  onConfirm(roles: Roles): void;
}

/** All the guessed fields of one shape. None is folded away, since one click confirms them all. */
export function GuessCard({ fields, subject, disabled, onConfirm }: GuessCardProps): ReactNode {
  const [picked, setPicked] = useState(new Map<string, Role>());
  const roleOf = ({ path, role }: GuessedField): Role | null => picked.get(path) ?? role;
  const shown = fields.flatMap((field) =>
    [roleOf(field)].flatMap((role) => (role ? [[field.path, role] as const] : [])),
  );
  const [one, several] = fields.some(({ path }) => picked.has(path)) ? ["answer", "answers"] : ["guess", "guesses"];
  return (
    <div className="notice grid grid-cols-1 gap-3">
      {subject}
      {fields.map((field) => (
        <Guess
          key={field.path}
          field={field}
          role={roleOf(field)}
          disabled={disabled}
          onPick={(role) => setPicked(new Map([...picked, [field.path, role]]))}
          onAnswer={(role) => onConfirm({ [field.path]: role })}
        />
      ))}
      {shown.length > 0 && (
        <p className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <button
            type="button"
            className="button primary"
            disabled={disabled}
            onClick={() => onConfirm(Object.fromEntries(shown))}
          >
            {shown.length === 1 ? `Confirm the ${one}` : `Confirm all ${several}`}
          </button>
          <span className="text-[13px] text-muted">
            Figures that rest on a guess are listed, and rank once it is confirmed.
          </span>
        </p>
      )}
    </div>
  );
}
