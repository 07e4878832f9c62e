import type { TextTable } from "@/lib/present/presentation";
import { guessesSentence } from "@/lib/results/guesses";
import type { Question, Warning } from "@/lib/results/reading";

/** Files' text must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

export function textTable({ columns, numeric, rows }: TextTable): string {
  const lines = [columns, ...rows].map((row) => row.map(printable));
  const widths = columns.map((_, column) => lines.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const pad = (cell: string, column: number): string =>
    numeric.includes(column) ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0);
  return lines.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

export function warningLine({ message, source }: Warning): string {
  return printable(`warning: ${message}${source ? ` (at ${source.at})` : ""}`);
}

export function questionLine({ message, answers }: Question): string {
  return printable(
    `question: ${message}${answers.length > 0 ? ` Likely: ${answers.map(({ label }) => label).join("; ")}.` : ""}`,
  );
}

/** None where there is no guess. */
export function guessLines(count: number): string[] {
  const advice =
    "If the reading is right, ingest with --accept-guesses. If not, give a --mapping, or answer on the upload's page.";
  return count > 0 ? [guessesSentence(count), advice] : [];
}
