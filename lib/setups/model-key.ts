/**
 * What the spellings of one model's id share: Ollama's `llama3.1-8b` is the Hub's `llama-3.1-8b`. Only between two
 * digits does a hyphen mean something, as `qwen3-4b` is no `qwen-34b`. It goes into setups' ids, so it must not change.
 */
export function modelKey(id: string): string {
  return id.replace(/(?<!\d)-|-(?!\d)/g, "");
}
