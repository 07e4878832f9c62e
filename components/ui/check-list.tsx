"use client";

import { type ReactNode, useState } from "react";

interface CheckOption {
  value: string;
  label: string;
  count: number;
}

interface CheckListProps {
  name: string;
  options: CheckOption[];
  checked: string[];
  onChange(checked: string[]): void;
}

const MIN_TO_SEARCH = 9;

export function toggled(values: string[], value: string): string[] {
  return values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
}

export function CheckList({ name, options, checked, onChange }: CheckListProps): ReactNode {
  const [search, setSearch] = useState("");
  const shown = options.filter(({ label }) => label.toLowerCase().includes(search.toLowerCase()));
  return (
    <fieldset aria-label={name} className="grid min-w-0 grid-cols-1 gap-1">
      {options.length >= MIN_TO_SEARCH && (
        <input
          type="search"
          className="input"
          aria-label={`Find in ${name}`}
          placeholder="Find"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      )}
      <div className="max-h-80 overflow-y-auto">
        {shown.map(({ value, label, count }) => (
          <label key={value} className="flex cursor-pointer items-center gap-2 rounded px-2 py-1.5 hover:bg-wash">
            <input
              type="checkbox"
              checked={checked.includes(value)}
              onChange={() => onChange(toggled(checked, value))}
            />
            <span className="clamp flex-1">{label}</span>
            <span className="pl-3 text-muted text-xs">{count}</span>
          </label>
        ))}
        {shown.length === 0 && <p className="px-2 py-1.5 text-muted">Nothing here. Try the search box.</p>}
      </div>
    </fieldset>
  );
}
