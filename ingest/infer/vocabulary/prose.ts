import { nameTable } from "./word-set";

/** A count, and the one after it if it begins a list. */
const N = "(\\d+k?)(?: (?:per |and |to )?(\\d+k?))?";
const ONE = "(?<!\\d |\\d (?:per|and|to) )(\\d+k?)";
const OUTPUT = "(?:output|generated|generation|gen|completion|new|decode|response)";

export const MAY_STATE_WORKLOAD =
  /^(?=.*\d).*(?:tok|len|[io]sl|pp ?\d|tg ?\d|concurr|users|clients|batch|seqs|input|prompt|predict|\d in ?\/|\b(?:in|out)=)/i;

/** A sentence about something other than what was measured, or about only some of it. */
export const NOT_OF_THE_TEST =
  /\b(?:not|never|cannot|will|would|could|if|than|up to|at (?:most|least)|in total|system prompt|warm.?up (?:uses?|is|with|of)|short|long)\b|n't/i;

/** How sentences and commands state a workload, under the name that a field for it would have. */
export const STATED_IN_PROSE = nameTable(
  `requested prompt tokens: ${ONE} tokens (?:\\w+ )?(?:prompts?|inputs?)|${ONE} (?:prompt|input) tokens|${ONE} (?:input|in)(?= per \\d)|
    (?<!max (?:\\w+ )?)(?:prompt|input) (?:tokens|length|size)(?: of| is)? ${N}|(?:isl|n prompt|^prefill|^in) ${N}
  requested output tokens: ${ONE} tokens (?:${OUTPUT}|repl(?:y|ies))s?|${ONE} (?:${OUTPUT}|max) tokens|(?<=\\d (?:input|in) per )${ONE} out(?:put)?|
    (?:${OUTPUT} (?:tokens|length)|max tokens)(?: of| is)? ${N}|(?:osl|tg|n predict|n gen|^out) ${N}|generat(?:e|es|ed|ing) (?:exactly )?${ONE} tokens
  streams mentioned: (?:concurrency|(?<!max )n seqs)(?: of)? ${N}|${ONE} concurrent|
    (?:simulat\\w+|with|for|at|of|uses?) ${ONE} (?:parallel |simultaneous )?(?:users|clients)
  batch mentioned: batch size of ([12]?\\d|32|64)(?: (?:per |and |to )?(\\d+))?`,
  (spellings) => new RegExp(`(?<![^ ])(?:${spellings})(?![^ ]| (?:tps|gi?bs|percent)\\b)`, "g"),
);
