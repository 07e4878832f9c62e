import type { Format } from "../format";
import { aiperf } from "./aiperf";
import { capturedOutput } from "./captured-output";
import { genaiPerfAnalyze } from "./genai-perf-analyze";
import { guidellm } from "./guidellm";
import { guidellmConsole } from "./guidellm-console";
import { inferencex } from "./inferencex";
import { llamaBatchedBench } from "./llama-batched-bench";
import { llamaBench } from "./llama-bench";
import { llamaBenchy } from "./llama-benchy";
import { llamaSweepBench } from "./llama-sweep-bench";
import { llmperf } from "./llmperf";
import { localScore } from "./localscore";
import { localScoreConsole } from "./localscore-console";
import { mlxLm } from "./mlx-lm";
import { ollama } from "./ollama";
import { optimumBenchmark } from "./optimum-benchmark";
import { sglangBench } from "./sglang-bench";
import { vllmBench } from "./vllm-bench";

export const TOOL_FORMATS: Format[] = [
  llamaBench,
  llamaBatchedBench,
  llamaSweepBench,
  llamaBenchy,
  ollama,
  mlxLm,
  localScore,
  localScoreConsole,
  vllmBench,
  sglangBench,
  guidellm,
  guidellmConsole,
  aiperf,
  genaiPerfAnalyze,
  llmperf,
  inferencex,
  optimumBenchmark,
  capturedOutput,
];
