import { takeQuant } from "./quant";

const EXTENSION = /(-\d{5}-of-\d{5})?\.(gguf|ggml|bin|safetensors|llamafile|onnx|pth?|pte|task|litertlm|mlpackage)$/i;
const PACKAGING = new Set([
  "gguf",
  "ggml",
  "mlx",
  "hf",
  "safetensors",
  "onnx",
  "exl2",
  "exl3",
  "latest",
  "imatrix",
  "i1",
]);
/** Folder and file names that say nothing about which model they hold. */
const ANONYMOUS = /^(|models?|snapshots|blobs|main|weights|checkpoints?(-\d+)?|(sha256-)?[0-9a-f]{32,})$/;
const PUBLISHERS =
  "nvidia|meta-llama|google|openai|microsoft|mistralai|deepseek-ai|unsloth|bartowski|ggml-org|mlx-community|lmstudio-community|thebloke|redhatai|zai-org|moonshotai|minimaxai|ibm-granite|liquidai|qwen";
/** Downloaders write "org/name" as "org_name", and two makers repeat themselves in the name. */
const PUBLISHER_PREFIX = new RegExp(`^((${PUBLISHERS})(_|--)(?=[a-z]))?(nvidia[- ]|meta[- ](?=llama))?`, "i");

export interface ModelIdentity {
  model: string | null;
  quant: string | null;
  /** The name as written, less its directories. */
  written: string;
}

function fold(segment: string): { model: string; quant: string | null } {
  const bare = segment
    .replace(/^models--.+?--/, "")
    .replace(EXTENSION, "")
    .replace(PUBLISHER_PREFIX, "");
  const { quant, rest } = takeQuant(bare);
  const words = rest
    .normalize("NFKC")
    .toLowerCase()
    .split(/(?:[^\p{L}\p{M}\p{N}.+]|(?<!\d)\.|\.(?!\d))+/u)
    .filter((word) => word !== "" && !PACKAGING.has(word));
  return { model: words.join("-"), quant };
}

/** One id for every spelling of a model: no organisation, path, extension, packaging or quant. */
export function identifyModel(name: string): ModelIdentity {
  // A slash after "<" or beside a space is prose or markup, not a path.
  const segments = name.trim().split(/(?<![< ])[\\/]+(?! )/);
  const isRepository = segments.length <= 2 && /^[\p{L}\p{N}][^:]*$/u.test(segments[0] ?? "");
  let quant: string | null = null;
  for (let index = segments.length - 1; index >= 0; index--) {
    const folded = fold(segments[index] ?? "");
    quant ??= folded.quant;
    if (ANONYMOUS.test(folded.model) && segments.length > 1) continue;
    if (/^(home|users)$/i.test(segments[index - 1] ?? "") || /^(home|users)$/.test(folded.model)) break;
    return { model: folded.model || null, quant, written: isRepository ? name.trim() : (segments[index] ?? "") };
  }
  return { model: null, quant, written: segments.at(-1) ?? "" };
}
