import type { DraftRun } from "@/ingest/draft";

const QUANT = /(?<![a-z\d])(?:[it]?q\d\w*|mxfp4|nvfp4|b?f16|fp?32|fp16)(?![a-z\d])/i;
const GRADE = / - (Small|Medium|Large)\b/;

/** Names that converters and Ollama's store give to every model. */
const ANONYMOUS_FILE = /(^|[\\/])(sha256[-:]\w+|(ggml-)?model([-_.][\w.]+)?\.(gguf|bin))$/i;

/** `Q4_K - Medium` is `Q4_K_M`. */
function quantIn(description: string): string | null {
  const quant = QUANT.exec(description)?.[0];
  const grade = GRADE.exec(description)?.[1]?.[0];
  return quant && grade && /_K$/.test(quant) ? `${quant}_${grade}` : (quant ?? null);
}

/**
 * The model from its file and from llama.cpp's description of it ("qwen3moe 30B.A3B Q4_K - Medium"). The file's own
 * quant wins, because the description calls `UD-Q4_K_XL` a medium `Q4_K`.
 */
export function llamaCppModel(file: string | null, description: string | null): Omit<DraftRun, "at" | "points"> {
  const isNamed = file !== null && !(description && ANONYMOUS_FILE.test(file));
  const fileName = file?.split(/[\\/]/).at(-1) ?? "";
  const active = /B\.A(\d{1,4}(?:\.\d+)?)B/.exec(description ?? "")?.[1];
  return {
    model: isNamed ? file : description,
    model_described: !isNamed && description !== null,
    quant: isNamed && QUANT.test(fileName) ? null : quantIn(description ?? ""),
    active_params_b: active ? Number(active) : null,
  };
}
