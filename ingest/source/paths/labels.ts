import { lettersAndDigits } from "@/lib/util/collections";
import { COMPUTE_BACKEND } from "../../identify/mentions";
import { isFiller, SETTING, VARIANT } from "./words";

/** A word of a path, with the number or the switch that goes with it. It may tell one setup from another. */
export interface Label {
  text: string;
  /** Equal for all spellings. */
  key: string;
  /** Its letters, where it ends in a whole number. */
  stem: string;
  number: number | null;
  /** The setting that it gives. `variant`, unless it says. */
  setting: [key: string, value: string];
  /** Results that differ in it are rivals even if they were measured on other days. */
  lasting: boolean;
  /** It is a quant, an engine or hardware. */
  isName?: boolean;
}

const WORD =
  /(?:no[_-](?=\p{L}))?\p{L}+[_-](?:\d+(?:\.\d+)*|on|off|true|false|(?<=(?:run|trial|test|rep|try|pass|round)[_-])[a-z])(?![\p{L}\p{N}]|\.\d)|(?:no[_-])?[\p{L}\p{N}+]+(?:(?<=\d)\.\d[\p{L}\p{N}]*)*/gu;
/** A position in a list, a process or a time of day. */
const ORDINAL = /^0\d+$|^\d{5,}$/;

/** A hash, or letters and digits that alternate as no name's do. */
const ID = /^(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{6,}$|^\d*(?:[a-z]+\d+){4,}[a-z]*$/;

export function labelOf(text: string, setting?: [string, string]): Label {
  const [, stem = text, digits] = /^(\p{L}*)[_-]?(\d{1,9})$/u.exec(text) ?? [];
  const watts = /^(\d{2,4})w$/.exec(text)?.[1];
  const named: [string, string] | undefined = watts
    ? ["power_cap", `${watts}W`]
    : digits && SETTING.test(stem)
      ? [stem, digits]
      : undefined;
  return {
    text,
    key: lettersAndDigits(text),
    stem,
    number: digits ? Number(digits) : null,
    setting: setting ?? named ?? ["variant", text],
    lasting: !setting && (named !== undefined || VARIANT.test(text)),
  };
}

/** The labels in a name. `names` and `settings` were taken out of it whole. */
export function labelsIn(text: string, names: string[], settings: [string, string][]): Label[] {
  const words = (text.toLowerCase().match(WORD) ?? []).filter(
    (word) =>
      !isFiller(word) && !ID.test(word) && (!ORDINAL.test(word) || (Number(word) > 0 && Number(word) % 1024 === 0)),
  );
  const isComparison = words.includes("vs") || words.filter((word) => COMPUTE_BACKEND.test(word)).length > 1;
  return [
    // hip-vs-vulkan/ names a comparison, and no side of it.
    ...words.map((word) => (isComparison ? { ...labelOf(word), lasting: false } : labelOf(word))),
    ...names.map((name) => ({ ...labelOf(name.toLowerCase()), number: null, lasting: true, isName: true })),
    ...settings.map((pair) => labelOf(pair.join("="), pair)),
  ];
}
