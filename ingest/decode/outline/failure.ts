import type { Pair } from "../block";
import type { Glossary } from "./glossary";
import { isNumber, pairsIn, type Stated } from "./line-pairs";
import { countWords } from "./words";

/** Not `no error`, `error: none` or `failed to import`, after which a run goes on. */
const FAILURE =
  /(?<![\w-]|\b(?:no|0|if|on) )(?:fail(?:ed|ure)?(?! to (?!load))|[a-z]{0,20}error|oom|out of memory|timed out|timeout|crashed|aborted|skipp(?:ed|ing))(?![\w-]|\W*(?:none|null|false|no)\b)|(?:失败|失敗|错误|超时|跳过)(?![数率])/i;
/** `(98 ok, 2 failed)` counts requests, where `Run 2 failed` names one. */
const TALLY = /(?<=^|[(,;|] ?)(\d+) (ok|succeeded|successful|failed)(?= ?(?:[,;|)]|$))/gi;
const MAX_LEAD_WORDS = 6;

/** A line's values with its counts of outcomes, which stand before their names. Null if it counts no failures. */
export function withTallies(text: string, { label, pairs }: Stated, line: number): Stated | null {
  const tallies = [...text.matchAll(TALLY)].map(([, value = "", key = ""]) => ({ keys: [key], value, line }));
  const isNew = ({ keys }: Pair): boolean => !pairs.some((pair) => pair.keys.at(-1) === keys[0]);
  const countsFailures = tallies.some(({ keys, value }) => /failed/i.test(keys.join()) && Number(value) > 0);
  return countsFailures ? { label, pairs: [...pairs, ...tallies.filter(isNew)] } : null;
}

/** A line such as `Run 3: FAILED (timeout)`, as its label, the conditions before the word, and a status. */
export function failureIn(text: string, { pairs }: Stated, line: number, glossary: Glossary): Stated | null {
  const failure = FAILURE.exec(text);
  if (!failure) return null;
  // `Failed: 0` is a count, and in `Status: failed` or `Prompt: fix this error` the word is a field's own.
  const hasWord = (pair: Pair): boolean => {
    const key = pair.keys.join(" ");
    if (isNumber(pair)) return key.includes(failure[0]);
    const isField = glossary.kindOfKey(key) === "name" || countWords(String(pair.value)) > MAX_LEAD_WORDS;
    return isField && !FAILURE.test(key) && String(pair.value).includes(failure[0]);
  };
  if (pairs.some(hasWord)) return null;
  const lead = text.slice(0, failure.index).replace(/(?<![\s:=>|,([—–→-])[\s:=>|,([—–→-]+$/, "");
  const before = pairsIn(lead, line, glossary);
  if (before.pairs.length === 0 && countWords(lead) > MAX_LEAD_WORDS) return null;
  const reason = text.slice(failure.index).trim();
  const subject = before.pairs.length > 0 ? before.label : lead.trim() || reason.slice(failure[0].length).trim();
  const label = before.pairs.length > 0 || glossary.kindOfTitle(subject) ? subject : "";
  return { label, pairs: [...before.pairs, { keys: ["status"], value: reason, line }] };
}
