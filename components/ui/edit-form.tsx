"use client";

import type { ReactNode } from "react";
import { useWrite } from "../site/api";
import { ErrorNote } from "./error-note";
import { withFormFields } from "./form";

interface EditFormProps {
  id: string;
  title: string;
  note: ReactNode;
  action: string;
  send(fields: Record<string, string | undefined>): Promise<unknown>;
  children: ReactNode;
}

export function EditForm({ id, title, note, action, send, children }: EditFormProps): ReactNode {
  const write = useWrite(send);
  return (
    <form
      id={id}
      aria-label={title}
      className="panel grid content-start gap-3 p-4 target:border-accent"
      onSubmit={withFormFields(write.mutate)}
    >
      <div>
        <h3>{title}</h3>
        <p className="text-[13px] text-muted">{note}</p>
      </div>
      <div className="grid grid-cols-[repeat(auto-fill,minmax(10rem,1fr))] gap-3">{children}</div>
      <ErrorNote error={write.error} />
      <button type="submit" className="button justify-self-start" disabled={write.isPending}>
        {action}
      </button>
    </form>
  );
}
