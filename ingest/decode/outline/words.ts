import type { KeyKind } from "./glossary";

export const JOINING_WORD = /^(?:in|at|for|with|over|and|by|took|@)(?: |$)|(?:^| )(?:in|at|of|took|@)$/i;
/** Words that a sentence has and a label does not. */
export const SENTENCE_WORD =
  /(?<![\w-])(?:is|are|was|were|be|has|have|had|we|you|it(?= )|reach(?:es)?|achieves?|delivers?|gets?|its|this|that|which|than|but|if|when|should|would|can|will|about|around|vs|versus|up to|expect\w*)(?![\w'/-])/i;

/** A number of tokens a second, as a script prints one. */
export const STATED_SPEED = /\d ?(?:tok(?:en)?s?|t)\/s|(?:tok(?:ens)?\/s(?:ec)?|tps)[:= ] *\d/i;

export function countWords(text: string): number {
  // Chinese and Japanese put no spaces between words, which are some two characters long.
  return text.match(/[\p{sc=Han}\p{sc=Hiragana}]{1,2}|[^\s\p{sc=Han}\p{sc=Hiragana}]+/gu)?.length ?? 0;
}

export function namesMeasure(kind: KeyKind | null): boolean {
  return kind === "speed" || kind === "figure" || kind === "statistic";
}
