const TOKEN = [
  String.raw`(?:ud-)?(?:i|t)?q\d(?:_(?:kt|ks|kss|k|nl|xxs|xs|xl|s|m|l|r\d|\d))+`,
  "q[2-8]k?(?:_?[sml])?",
  "(?:nv|mx|ds_)?fp[468](?:[_-](?:dynamic|static|block|moe))?",
  "(?:bf|fp|f|bfloat|float)(?:16|32)",
  String.raw`w[248]a(?:4|8|16)|int[2348]|nf4|awq|gptq|bnb|dwq|autoround|\d{1,2}[- ]?bits?|\d(?:\.\d+)?bpw`,
].join("|");

const QUANT = new RegExp(`(?<![a-z0-9])(?:${TOKEN})(?![a-z0-9])`, "gi");
const UNSTATED = /^(unknown|none|null|auto|default|n\/?a|gguf|safetensors|mlx|-+|\?)$/i;

/** llama.cpp describes Q4_K_M as "Q4_K - Medium", and appends bit widths to others. */
function compact(text: string): string {
  return text
    .replace(/(_K) - (S)mall|(_K) - (M)edium|(_K) - (L)arge/gi, "$1$3$5_$2$4$6")
    .replace(/ - \d+(\.\d+)? ?bpw|\b(mostly|all) (?=[a-z]+\d)|\(guessed\)/gi, "");
}

function canonical(token: string): string {
  return token
    .toUpperCase()
    .replace(/^(?:FP|FLOAT)(16|32)$/, "F$1")
    .replace("BFLOAT", "BF")
    .replace(/[_-]MOE$/, "")
    .replace(/^(\d+)[- ]?(BITS?)?$/, "$1bit");
}

/** Splits a model's name into the quant that it mentions and the rest. */
export function takeQuant(name: string): { quant: string | null; rest: string } {
  const text = compact(name).replace(/(mxfp4) moe\b/i, "$1");
  const tokens = [...new Set(text.match(QUANT)?.map(canonical))];
  return { quant: tokens.join("-") || null, rest: text.replace(QUANT, " ") };
}

/** A quant field's value under one spelling. A description yields the first quant that it mentions. */
export function identifyQuant(written: string | null): string | null {
  if (!written || UNSTATED.test(written.trim())) return null;
  const text = compact(written)
    .replace(/^torch\./, "")
    .trim();
  const { quant, rest } = takeQuant(text);
  if (quant && !/[a-z0-9]/i.test(rest.replace(/gguf|mlx/gi, ""))) return quant;
  if (!text.includes(" ")) return canonical(text);
  const first = text.match(QUANT)?.[0];
  return first ? canonical(first) : text;
}
