const TOKEN = "(?:tokens?|toks?|tkns?|tks?)";
const SECOND = "(?:s|secs?|seconds?)";
const PROMPT_PHASE = "(?:ttft|prefill|prompt)";

function phrase(spelling: string, word: string): [RegExp, string] {
  return [new RegExp(`(?<![^ ])(?:${spelling})(?![^ ])`, "g"), word];
}

/** Applied in order to a name's words, so that every spelling of one idea becomes one word. */
export const PHRASES: [RegExp, string][] = [
  phrase("e 2 e(?: ?l)|e 2 el", "e2e latency"),
  phrase("e 2 e|end (?:to|2) end", "e2e"),
  phrase("(?:p|pct|percentile) (50|90|95|99)(?! 9)(?: 0)?|(50|90|95|99)(?: th)? (?:percentile|pct|pctl)", "p$1$2"),
  phrase("(50|90|95|99) th", "p$1"),
  phrase("^(50|90|95|99) percent$", "p$1"),
  // llama-bench's names. Elsewhere `ts` is a timestamp and `ns` any time.
  phrase("(avg|stddev|samples|(?:pp|tg)(?: \\d+)?) ts", "$1 tps"),
  phrase("^(avg|stddev|samples) ns$", "otherstat ns"),
  phrase("p 100 (latency|ttft|itl|tpot)|(latency|ttft|itl|tpot) p 100", "max $1$2"),
  phrase("total sum", "otherstat"),
  phrase("p (?:99 9+|999+|0?[15]|10|20|25|75|80|97|98)|\\d+(?: th)? percentile|ci(?: \\d+)?", "otherstat"),
  phrase("(?:sample )?(?:std|st|standard) (?:dev|deviation)|sample (?:sd|std|stdev)", "sd"),
  phrase("warm ups?|warmups", "warmup"),
  phrase("cold start|first (?:run|request|call|inference)", "cold"),
  phrase("steady state", "warm"),
  phrase("wall ?clock", "wall"),
  phrase("prompt (?:eval|evaluation|processing|process|proc)|pre fill|pp|ingest(?:ion)?", "prefill"),
  phrase(
    `(?!^after ttft(?: ms| s)?$)(?:post|after) (?:first(?: ${TOKEN}(?! s))?|ttft)|(?:excl|excluding|ex|without|no|minus) ${PROMPT_PHASE}`,
    "decode",
  ),
  phrase(`(?:incl|including|inc|with) ${PROMPT_PHASE}`, "e2e"),
  phrase("t (prefill|tg|decode|gen|eval)", "$1 time"),
  phrase("(?:from|via|by) ttft", "client"),
  phrase(`(?:input|prompt) ${TOKEN} per ttft(?: s)?`, "client prefill tps"),
  phrase(`(?:time (?:to|till|until) )?(?:first|1 st) (?:output )?(?:${TOKEN}|chunk|byte)|ttft|ttfb|ttfc|ftl`, "ttft"),
  phrase(`first time to ${TOKEN}`, "ttft"),
  phrase("ttft first|first ttft", "cold ttft"),
  phrase(
    `inter (?:${TOKEN}|chunk)|intertoken|time between (?:${TOKEN}|chunks)|${TOKEN} (?:gaps?|interval)|tbt|itls`,
    "itl",
  ),
  phrase(`(ms|us|${SECOND}|latency|time) per (?:output |generated |gen )?(?:${TOKEN}|t)`, "tpot $1"),
  phrase(`(?:other|rest|subsequent|next) ${TOKEN} ((?:avg|mean) )?latency`, "$1tpot latency"),
  phrase(`per (?:output )?${TOKEN} (ms|us|s|latency|time)|(?:next |output )?token (latency)`, "tpot $1$2"),
  phrase(`${TOKEN} (generated|evaluated|predicted|processed|out|in) per ${SECOND}`, "$1 tps"),
  phrase(`(?:${TOKEN}|t) (?:per |p )?${SECOND}|${TOKEN} ps|tokps|tkps|toksec|tokpersec`, "tps"),
  phrase(`(prompt|prefill|predicted|decode|eval|generated|generation|output|input) per ${SECOND}`, "$1 tps"),
  phrase(`${TOKEN} per min(?:ute)?|tpm`, "tps perminute"),
  phrase(`throughput per ${SECOND}`, "throughput"),
  phrase(`runtime (ms|${SECOND})`, "duration $1"),
  phrase("otps", "output tps"),
  phrase("(prefill|tg) per s", "$1 tps"),
  phrase("tot", "total"),
  phrase("itps", "input tps"),
  phrase(`(?:reqs?|requests?|queries) per ${SECOND}|(?:reqs?|requests) (?:s|sec|ps)|qps`, "rps"),
  phrase("(?:reqs?|requests?) per min(?:ute)?|rpm", "rps perminute"),
  phrase("(?:reqs?|requests?) (?:throughput|tput)", "rps"),
  phrase("(gb|gib|mb|mib|tb) (?:per )?(?:s|sec)", "$1s"),
  phrase("(?:per|each) (?:user|stream|session|request|req|client|seq|sequence|slot|lane|agent|worker)s?", "perstream"),
  phrase("(?<=tps )(?:per|each|req)$|^(?:per|each)(?= tps$)", "perstream"),
  phrase("single (?:stream|user|request|session|client)|1 stream", "single"),
  phrase("per (?:gpu|device|chip|card|accelerator)", "perdevice"),
  phrase("all (?:streams|users|requests)", "aggregate"),
  phrase("(?:run|trial|rep|iter|iteration|round|pass|attempt) \\d+", "trial"),
  phrase("toks?|tkns?|token", "tokens"),
  phrase("reqs?|requests", "request"),
  phrase("num of|number of|no of|num|number|nb", "n"),
  phrase("len|lens|lengths", "length"),
  phrase("ctx|contexts", "context"),
  phrase("quanti[sz]ation|quants", "quant"),
  phrase("mem", "memory"),
  phrase("concurren(?:cy|t) (?:users?|level|request) (\\d+)", "concurrency $1"),
];
