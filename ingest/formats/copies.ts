import type { Warning } from "@/lib/reading";
import { parseNumber } from "../decode/numbers";
import type { DraftRun } from "../draft";
import { normaliseMeasurement } from "../normalise/measurement";

// A results folder holds one run several times: as JSON, and rounded in a CSV or a log that names no model.

interface Filed {
  member: string | null;
  drafts: DraftRun[];
}

interface Figure {
  metric: string;
  value: number;
  /** How far rounding may have moved it. */
  slack: number;
}

interface Result {
  draft: DraftRun;
  member: string | null;
  figures: Figure[];
}

/** Fewer could agree by chance. */
const LEAST_FIGURES = 3;
const MOST_COMPARISONS = 4_000_000;

function figuresOf({ points }: DraftRun): Figure[] {
  return (points.length === 1 ? (points[0]?.measurements ?? []) : []).flatMap((draft) => {
    const figure = draft && normaliseMeasurement(draft);
    if (!figure) return [];
    const { written } = draft.source;
    const halfDigit = 0.501 * 10 ** -(/\.(\d+)$/.exec(written)?.[1]?.length ?? 0);
    const share = halfDigit / (parseNumber(written) || Number.POSITIVE_INFINITY);
    return { metric: figure.metric, value: figure.value, slack: figure.value * share };
  });
}

function repeats(copy: Result, original: Result): boolean {
  const isInOriginal = ({ metric, value, slack }: Figure): boolean =>
    original.figures.some((other) => other.metric === metric && Math.abs(other.value - value) <= slack);
  return copy.member !== original.member && copy.figures.every(isInOriginal);
}

/** Leaves out each result without a model whose every figure another file of the archive gives with one. */
export function withoutCopies<Finding extends Filed>(findings: Finding[], warnings: Warning[]): Finding[] {
  const count = (isNamed: boolean): number =>
    findings.reduce((sum, { drafts }) => sum + drafts.filter(({ model }) => Boolean(model) === isNamed).length, 0);
  const comparisons = findings.some(({ member }) => member !== null) ? count(true) * count(false) : 0;
  if (comparisons === 0 || comparisons > MOST_COMPARISONS) return findings;
  const results = findings
    .flatMap(({ member, drafts }) => drafts.map((draft) => ({ draft, member, figures: figuresOf(draft) })))
    .filter(({ figures }) => figures.length >= LEAST_FIGURES);
  const named = results.filter(({ draft }) => draft.model);
  const isCopy = (result: Result): boolean => !result.draft.model && named.some((other) => repeats(result, other));
  const copies = new Set(results.filter(isCopy).map(({ draft }) => draft));
  const [first] = copies;
  if (!first) return findings;
  const others = copies.size > 1 ? ` So were ${copies.size - 1} more.` : "";
  warnings.push({
    code: "copy",
    message: `This result repeats one in another file that names its model, and was left out.${others}`,
    source: { at: first.at, key: "", written: "" },
  });
  return findings
    .map((finding) => ({ ...finding, drafts: finding.drafts.filter((draft) => !copies.has(draft)) }))
    .filter(({ drafts }) => drafts.length > 0);
}
