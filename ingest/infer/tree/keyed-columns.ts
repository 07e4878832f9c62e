import { takeQuant } from "../../identify/quant";
import { isData, isVocabulary, namesFigure, numberHint } from "../names/key-kinds";
import { readLabel } from "../names/label";
import { parseName } from "../names/parse-name";
import { nameOf } from "../names/words";
import { workloadIn } from "../names/workload";
import { BOOKKEEPING, KNOB_NAMES } from "../vocabulary/conditions";
import { COMPARISON_COLUMN } from "../vocabulary/structure";
import { NUMBERED_LEVEL } from "../vocabulary/values";

/** `4 users` or `8k context`, with nothing to say what was measured there. */
function isLevel(name: string): boolean {
  const { workload, rest } = workloadIn(name);
  return (workload !== null && rest.length === 0) || NUMBERED_LEVEL.test(name);
}

/** What is left of a column's name without the setup or level that it is for; null if it names none. */
function figureUnderKey(name: string): string | null {
  if (COMPARISON_COLUMN.test(nameOf(name))) return null;
  const { model, hardware, engine, quant, variant } = readLabel(name);
  if (model || hardware) {
    return name
      .replace(model ?? "", "")
      .replace(hardware ?? "", "")
      .replace(/\(?\d+ ?gi?b\b\)?/i, "")
      .replace(/^[\s_:-]+/, "")
      .trim();
  }
  if (namesFigure(name)) {
    const figure = takeQuant(name).rest.trim();
    return quant && name.includes(figure) ? figure : isData(name) ? "" : null;
  }
  const isSetup = Boolean(engine ?? quant) && !/version|build/.test(variant);
  return isData(name) || isSetup || isLevel(name) ? "" : null;
}

function saysNothing(name: string): boolean {
  const { quantity, notMeasured, stat } = parseName([name]);
  const words = nameOf(name);
  const isKnown = numberHint(name) !== null || isVocabulary(name) || KNOB_NAMES.test(words) || BOOKKEEPING.test(words);
  return !isKnown && stat === null && (quantity === null ? notMeasured === null : /^\S+-\S+-\S+$/.test(name));
}

/**
 * For each column that is headed by a setup or a level, the rest of its name; null for the others.
 * `names` has null for the columns that hold no numbers.
 */
export function figuresUnderKeys(names: (string | null)[], topic: string): (string | null)[] {
  const figures = names.map((name) => (name === null ? null : figureUnderKey(name)));
  // Where the title names the figure and one column a machine, the unknown names beside it are machines too.
  const isMatrix =
    namesFigure(topic) &&
    names.some((name, column) => name && figures[column] === "" && /^\D/.test(name) && !isLevel(name));
  return names.map((name, column) => figures[column] ?? (isMatrix && name && saysNothing(name) ? "" : null));
}
