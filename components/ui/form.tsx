import { type InputHTMLAttributes, type ReactNode, type SyntheticEvent, useId } from "react";

interface FieldProps extends InputHTMLAttributes<HTMLInputElement> {
  label: string;
  suggestions?: string[];
}

export function Field({ label, suggestions, className = "", ...input }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className={`field ${className}`}>
      <span>
        <label htmlFor={id}>{label}</label>
      </span>
      <input id={id} className="input" list={suggestions && `${id}-list`} autoComplete="off" {...input} />
      {suggestions && (
        <datalist id={`${id}-list`}>
          {[...new Set(suggestions)].map((value) => (
            <option key={value} value={value} />
          ))}
        </datalist>
      )}
    </div>
  );
}

/** A submit handler that gets the form's fields as trimmed text. */
export function submitted(
  use: (fields: Record<string, string | undefined>) => void,
): (event: SyntheticEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    use(Object.fromEntries([...new FormData(event.currentTarget)].map(([key, value]) => [key, String(value).trim()])));
  };
}

export function numberOrNull(text: string | undefined): number | null {
  return text ? Number(text) : null;
}
