import { anyOf, whole, wordMap, wordSet } from "./word-set";

const FAMILIES =
  `llama(?![._ -]?(?:cpp|server|bench|cli|file|swap))|codellama|tinyllama|qwen|qwq|gemma|codegemma|mistral|mixtral|ministral|
  codestral|devstral|magistral|pixtral|deepseek|phi(?=[-_ :]?\\d|:)|gpt(?!q)|glm|chatglm|kimi|minimax|nemotron|granite|falcon|olmo|smollm|lfm|
  internlm|internvl|minicpm|baichuan|vicuna|hermes|dolphin|starcoder|llava|command-[ra]|exaone|ernie|hunyuan|seed-oss|bitnet|rwkv|
  claude|gemini|grok|nomic|bge|bloom|pythia|stablelm|openchat|zephyr|wizardlm|yi(?=[-:]\\d)|opt(?=-\\d)`.replace(
    /\s*\n\s*/g,
    "",
  );
const MODEL_TRAIT =
  String.raw`v?\d[\d.]*[bm]?|\d+x\d+b|[ae]\d+(?:\.\d+)?b|[rvkm]\d[\d.]*|\d+(?:\.\d+)?b-a\d+b|instruct|chat|it|coder|mini|nano|small|medium|
  large|super|flash|next|air|oss|distill|vl|moe|lite|pro|scout|maverick|thinking`.replace(/\s*\n\s*/g, "");

export const FAMILY_MENTION = new RegExp(`(?<![a-z0-9])(?:${FAMILIES})`, "i");

/** A model's name inside other text: a family and what follows it, or any one word with a size in billions. */
export const MODEL_MENTION = new RegExp(
  String.raw`(?<![a-z0-9])(?:${FAMILIES})[\w.:+-]*(?: (?:${MODEL_TRAIT})(?![a-z0-9])(?:[\w.-]|:(?=\w))*)*|(?<![\w.:-])[a-z][\w.-]*[-_:]\d+(?:\.\d+)?b(?![a-z0-9])[\w.:-]*`,
  "i",
);

/** Where a model's name ends in the name of a test: `qwen3-8b-throughput-run2`. */
export const TEST_SUFFIX =
  /[-_](?:throughput|latency|bench(?:mark)?s?|results?|sweep|perf|(?:bs|batch|conc|ctx|isl|pp|tg)[-_]?\d+k?)(?![a-z]).*/i;

/** A model that only helps the one measured. */
export const DRAFT_MENTION = new RegExp(
  String.raw`(?:${MODEL_MENTION.source}) draft(?:er)?\b|\bdraft(?:er)?(?: model)?[ :=]+(?:${MODEL_MENTION.source})`,
  "i",
);

/** A processor's name inside other text. */
export const HARDWARE_MENTION =
  /(?<![a-z0-9])(?:\d ?[x×] ?)?(?:(?:rtx|gtx|rx|arc)[ _-]?(?:pro[ _-]?)?[ab]?\d{2,4}(?:[ _-]?(?:ti|super|xtx|xt|ada|laptop|mobile|max-q|blackwell))*|(?:[ah]100|h200|b200|gb10|gh200|l40s?|a10g|b[567]0|b5[78]0|v100|a[2456]000|[wr][79][789]00|mi\d{2,3}x?)|m[1-9][ _-]?(?:pro|max|ultra)|apple[ _-]m[1-9](?![ _-]?(?:pro|max|ultra))|dgx[ _-]?spark|strix[ _-]?halo|jetson(?: (?:agx|orin|nano|nx|thor|super))+|raspberry pi \d)(?![a-z0-9])/i;

export const COMPUTE_BACKEND = /^(cuda|metal|vulkan|rocm|hip|sycl|opencl|cpu|gpu|npu|ane|mps|xpu|auto)(:?\d+)?$/i;
export const OPERATING_SYSTEM = /^(linux|darwin|windows|win32|macos|ios|android|ubuntu|x86|amd64|arm|aarch64|i386)/i;
export const ADDRESS = /:\/\/|^localhost|^\d+\.\d+\.\d+\.\d+|:\d{2,5}$/i;
export const DATE_OR_ID =
  /(?:\d{8}[_-](?=\d{8}))?\d{4}[-/_]?[01]\d[-/_]?[0-3]\d(?:[T_ -]?\d\d[:_-]?\d\d(?:[:_-]?\d\d)?(?:\.\d+)?(?:z|[+-]\d\d:?\d\d)?(?:[_-](?![a-f]\d+\b)[0-9a-f]{4,}\b)?)?|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,64}\b|\b\d{10,13}\b/gi;

/** Text that reads like a prompt or a reply rather than a name. */
export const SENTENCE = /\?$|^(?:write|explain|what|why|how|describe|tell|summari[sz]e|translate|list) |^(?:\S+ ){7}/i;

/** A load that is spelled out, so that it counts in any text. */
export const STATED_LOAD = /\d ?(?:concurrent|users?|clients?|streams?)\b|(?<![a-z])conc(?:urrency|urrent)?[ _=-]?\d/i;

/** A row about the machine at rest. */
export const AT_REST = /^(?:idle(?: |$)|(?:available|free)(?: memory| ram| vram| headroom|$))/;

export const FAILURE =
  anyOf(`fail|failed|failure|error|errored|oom|out of memory|timeout|timed out|crash|crashed|cancell?ed|
  aborted|incomplete|killed|dnf|exception`);
export const SUCCESS_KEYS = whole("successful|succeeded|success|ok");
export const NO_ERROR = whole("0|false|ok|no|success|no error|");
export const TRUE_WORDS = whole("true|yes|y|1|on");

/** The last row of a table that sums up those above it. */
export const SUMMARY_ROW = whole(
  "(?:overall |grand )?(?:mean|avg|average|p50|median|total|totals|sum|overall|summary|min|max|sd|std)",
);

export type Axis = "input" | "output" | "depth" | "concurrency" | "rate";

/** Words that say what the number after them is: `pp512`, `c=8`. */
export const BEFORE_NUMBER = wordMap<Axis>({
  input: "prefill p prompt input in isl context at",
  output: "tg g gen generation decode output out osl",
  depth: "d depth",
  concurrency: "c conc concurrency concurrent parallel users streams clients batch bs b np",
  rate: "rps rate",
});

/** Words that say what the number before them is: `8 users`, `4k context`. */
export const AFTER_NUMBER = wordMap<Axis>({
  input: "prompt input in context prefill",
  output: "output out gen",
  depth: "depth",
  concurrency: "users user streams stream clients concurrent parallel way sessions agents slots",
  rate: "rps",
});

/** Figures after which `@4` is a number of streams. */
export const MEASURED_UNDER_LOAD = wordSet("tps rps throughput ttft latency agg aggregate");

/** `N=4`: a number of streams, of draft tokens or of samples. */
export const NUMBERED_LEVEL = /^n ?[=_]? ?(\d{1,4})$/i;

/** What a prompt may be about. */
export const TOPIC_WORDS = wordSet(`
  chat code coding story creative writing essay reasoning math qa rag summarization summarize summarisation translation
  json prose general factual python javascript typescript html java rust sql bash poem poetry haiku explain explanation
  logic knowledge
`);

/** Words of a label that name a prompt or a kind of test rather than a variant of the server. */
export const WORKLOAD_WORDS = wordSet(`
  ${[...TOPIC_WORDS].join(" ")}
  short medium long small large tiny xl xlong very extra mid huge simple complex quick easy hard
  streams users clients question task turn scenario table comparison llm ranking leaderboard detailed full key main latest current
`);

/** `98/100` or `4x`. */
export const COUNT_AS_TEXT = /^\d+ ?(?:\/ ?\d+(?: \(.*\))?|[x×])$/;
export const RATIO = /^(\d+) ?\/ ?(\d+)(?: \(.*\))?$/;
export const SHORTHAND = /(?<![a-z])(?:pp|tg)(?![a-z])/i;
export const CHUNK = /chunk/i;
/** What a pattern gains from its table's title and place. */
export const TABLE_SUFFIX = /( \[.*\])?( \(table \d+\))?$/;
export const VERSION = /^(?:[vb]\d|\d+\.\d+\.)[\w.+-]{1,40}$/;
export const DATE = /^(?=.{0,40}$).*(?:\d{4}|\d+[/.]\d+[/.]\d+)/;
export const PARAMETER_COUNT = /^([\d.]+) ?([bm])$/i;
/** `gpu: 3090` is a card's name, where `gpu: 0` is its place in the machine. */
export const CARD_NUMBER = /^[1-9]0[5-9]0$/;
export const MODEL_FILE = /\.(?:gguf|safetensors)$/;
export const DATA_FILE = /\.(?:jsonl?|csv|log|txt|md|ya?ml|toml)$/;
export const EMBEDDING_MODEL = /embed|bge|minilm|\be5\b/i;
/** Engines that report their own decode speed, and what gives them away. */
export const SELF_TIMING_ENGINE =
  /llama[._ -]?(?:cpp|server)|ollama|mlx|lm[_ -]?studio|exllama|gguf|vulkan|(?<![a-z])i?q\d_/i;
export const FLAG_VALUE = whole("true|false|yes|no|on|off|0|1");
export const SKIPPED = anyOf("skip|skipped|skipping|not run|not tested|untested|pending|unsupported");
/** What people call a run that repeats another. */
export const ORDINAL = whole("first|second|third|last|[a-z]|(?:[a-z]+ )?\\d+");

/** Words of a label that say how the server or the rig was set up. */
export const VARIANT_WORDS = wordSet(`
  baseline base stock default standard dynamic static fork upstream old new hybrid vanilla tuned optimized optimised patched before after on off enabled disabled with without
  mtp eagle dflash ngram spec speculative draft drafter eager compile compiled graph graphs flash fa flashinfer triton sdpa
  kv offload mmap tp pp ep dp cuda metal vulkan rocm hip sycl radv amdvlk cpu gpu npu ane igpu egpu undervolted thinking
`);

/** Most first cells are ids or names, which are too many to split into words. */
export const ROW_TITLE = /^[a-z][a-z ().:-]{1,40}$/i;
export const NUMBERED_ROW = /^\D{0,6}\d+$/;
export const SPREAD_ROW = /min|max|st?d|total|sum$/;
