const ENGINES: [string, string][] = [
  ["ik_llama.cpp", "ik[_ -]?llama(?:[._ -]?cpp)?"],
  ["llama.cpp", "llama[._ -]?cpp|llama-(?:server|bench|cli)"],
  ["vLLM", "vllm"],
  ["SGLang", "sglang"],
  ["Ollama", "ollama"],
  ["LM Studio", "lm[_ -]?studio"],
  ["TensorRT-LLM", "tensorrt[_ -]?llm|trt(?:[_ -]?llm)?"],
  ["oMLX", "omlx"],
  ["MLX", "mlx(?:[_ -]?lm)?"],
  ["llamafile", "llamafile"],
  ["TGI", "tgi|text[_ -]generation[_ -]inference"],
  ["ExLlama", "exllama"],
  ["LMDeploy", "lmdeploy"],
  ["MLC LLM", "mlc(?:[_ -]?llm)?"],
  ["KoboldCpp", "kobold[._ -]?cpp"],
  ["Transformers", "(?:hf[_ -]?)?transformers"],
  ["PyTorch", "pytorch"],
  ["ONNX Runtime", "onnx[_ -]?runtime"],
  ["OpenVINO", "openvino"],
  ["Core ML", "core[_ -]?ml"],
];

const PATTERNS = ENGINES.map(
  ([name, spelling]) => [name, new RegExp(`(?<![a-z])(?:${spelling})(?![a-z])`, "i")] as const,
);
const BACKEND = /^(cuda|metal|vulkan|rocm|hip|sycl|opencl|cpu|gpu|npu|ane|mps|blas|radv|amdvlk)(?![a-z])/i;
const VERSION = /^(v?\d+\.\d|[vb]\d|pr ?#?\d|(build|commit) |(?=[a-f]*\d)[0-9a-f]{4,40}\b)/i;

export interface EngineIdentity {
  engine: string | null;
  /** Whether `engine` is one of the engines known here, rather than a name kept as written. */
  known: boolean;
  version: string | null;
  /** A compute backend or build variant: a setting. */
  backend: string | null;
}

/** Tells apart the three things that people put in an engine or backend field. */
export function identifyEngine(written: string | null): EngineIdentity {
  const text = written?.trim() ?? "";
  const match = PATTERNS.find(([, pattern]) => pattern.test(text));
  const rest = match ? text.replace(match[1], " ").replace(/^[\s()_/@:=,-]+|[\s()_/@:=,-]+$/g, "") : text;
  const identity: EngineIdentity = {
    engine: match?.[0] ?? null,
    known: match !== undefined,
    version: null,
    backend: null,
  };
  if (rest === "") return identity;
  if (VERSION.test(rest)) return { ...identity, version: rest };
  if (match || BACKEND.test(rest)) return { ...identity, backend: rest.toLowerCase() };
  return { ...identity, engine: rest };
}
