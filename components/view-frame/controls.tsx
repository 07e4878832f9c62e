"use client";

import { type ReactNode, useId } from "react";
import { formatCount } from "@/lib/text/format";
import type { Choice } from "@/lib/views/filters";
import type { BoardData } from "@/lib/views/leaderboard";
import { type ParamChanges, pagePath, withParams } from "@/lib/views/routes";
import { Field } from "../ui/form";
import { useTypedParam } from "./use-typed-param";
import { useView } from "./view-context";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Shown only where there is a choice to make. `verbatim` labels are users' names, which keep their case. */
export function ChoiceSelect({
  label,
  choices,
  always,
  verbatim,
}: {
  label: string;
  choices: Choice[];
  always?: boolean;
  verbatim?: boolean;
}): ReactNode {
  const { change } = useView();
  const id = useId();
  if (choices.length < 2 && !always) return null;
  const valueFor = (choice: Choice): string => choice.params[label.toLowerCase()] ?? choice.label;
  const selected = choices.find((choice) => choice.selected);
  return (
    <div className="field max-w-full max-sm:flex-1 max-sm:basis-36 max-sm:text-[13px]">
      <span>
        <label htmlFor={id}>{label}</label>
      </span>
      <select
        id={id}
        className="input"
        value={selected && valueFor(selected)}
        onChange={(event) => change(choices[event.target.selectedIndex]?.params ?? {})}
      >
        {choices.map((choice) => (
          <option key={valueFor(choice)} value={valueFor(choice)}>
            {verbatim ? choice.label : capitalised(choice.label)}
          </option>
        ))}
      </select>
    </div>
  );
}

export function BoardControls({ choices, metric }: BoardData): ReactNode {
  return (
    <>
      <ChoiceSelect label="Metric" choices={choices.metric} always />
      <ChoiceSelect
        label={metric === "power_w" ? "Sensor" : metric === "bandwidth_gbs" ? "Path" : "Variant"}
        choices={choices.target}
        verbatim
      />
      <ChoiceSelect label="Concurrency" choices={choices.concurrency} />
      <ChoiceSelect label="Context" choices={choices.context} />
      <ChoiceSelect label="Prompt" choices={choices.input ?? []} />
      <ChoiceSelect label="Answer" choices={choices.output} />
    </>
  );
}

export function Switch({ label, name }: { label: string; name: string }): ReactNode {
  const { params, change } = useView();
  return (
    <label className="flex min-h-8 cursor-pointer items-center gap-1.5 px-1">
      <input
        type="checkbox"
        checked={/^(true|1|on|yes)$/i.test(params.get(name) ?? "")}
        onChange={(event) => change({ [name]: event.target.checked ? "true" : null })}
      />
      {label}
    </label>
  );
}

/** A link within the view: it can be opened in a new tab, yet a plain click loads only the data. */
export function ViewLink({
  changes,
  className = "link",
  children,
}: {
  changes: ParamChanges;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const { view, id, params, change, snapshot } = useView();
  return (
    <a
      className={className}
      href={withParams(pagePath(view, id), params, { offset: null, ...changes })}
      onClick={(event) => {
        if (snapshot || event.metaKey || event.ctrlKey || event.shiftKey) return;
        event.preventDefault();
        change(changes);
      }}
    >
      {children}
    </a>
  );
}

export function Pager({
  total,
  offset,
  limit,
  noun,
}: {
  total: number;
  offset: number;
  limit: number;
  noun: string;
}): ReactNode {
  const { snapshot } = useView();
  if (total <= limit && offset === 0) return null;
  return (
    <nav aria-label={`Pages of ${noun}`} className="flex items-center justify-end gap-2">
      <span className="mr-1 text-muted">
        {offset < total
          ? `${formatCount(offset + 1)} to ${formatCount(Math.min(total, offset + limit))} of`
          : "Past the last of"}{" "}
        {formatCount(total)} {noun}
      </span>
      {!snapshot && offset > 0 && (
        <ViewLink className="button" changes={{ offset: String(Math.max(0, Math.min(offset, total) - limit)) }}>
          Previous
        </ViewLink>
      )}
      {!snapshot && offset + limit < total && (
        <ViewLink className="button" changes={{ offset: String(offset + limit) }}>
          Next
        </ViewLink>
      )}
    </nav>
  );
}

interface NumberControlProps {
  label: string;
  value: number | null;
  whole?: boolean;
  suggestions?: number[];
  /** What a typed value does to the URL. */
  toParams(text: string): ParamChanges;
}

export function NumberControl({ label, value, whole, suggestions, toParams }: NumberControlProps): ReactNode {
  const typed = useTypedParam(String(value ?? ""), toParams);
  return (
    <Field
      label={label}
      type="number"
      min={whole ? 1 : 0}
      step={whole ? 1 : "any"}
      className="w-[calc(50%-0.25rem)] sm:w-44"
      placeholder={whole ? "" : "no limit"}
      suggestions={suggestions?.map(String)}
      {...typed}
    />
  );
}
