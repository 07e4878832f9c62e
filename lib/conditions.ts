/** What a field of an unknown shape can say about the figures around it, in the words the upload page uses. */
export const CONDITION_LABELS = {
  model: "Model",
  quant: "Quantisation",
  host: "Host name",
  hardware: "Hardware",
  device_count: "Device count",
  engine: "Engine",
  engine_version: "Engine version",
  date: "Date",
  status: "Status",
  error: "Error message",
  notes: "Notes",
  concurrency: "Concurrent users",
  input_tokens: "Prompt tokens",
  output_tokens: "Generated tokens",
  depth_tokens: "Context depth",
  cached_tokens: "Cached prompt tokens",
  request_rate: "Offered request rate",
  phase: "Warm or cold",
  completed: "Completed requests",
  failed: "Failed requests",
} as const;

export type Condition = keyof typeof CONDITION_LABELS;

export const CONDITIONS = Object.keys(CONDITION_LABELS) as [Condition, ...Condition[]];
