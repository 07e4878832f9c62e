import { expect, test } from "vitest";
import { redact, redactHost, redactMessage, redactPlace } from "./redact";

const NOISE = "Ab1".repeat(10);

test.each([
  ["see https://bob:pw@example.com/a?key=1 now", "see [url] now"],
  ["at http://[fd00::7]:8000/v1", "at [url]"],
  ["on 10.1.2.3:8000, node_10.1.2.4", "on [address], node_[address]"],
  ["[::1]:8000 fe80::1 aa:bb:cc:00:11:22", "[address] [address] [address]"],
  ["localhost:8000/v1 gpu-box:8000 box:81/v1", "[address] [address] [address]"],
  ["llm.corp.example.com and nas.lan and example.org/team", "[address] and [address] and [address]"],
  ["bob@example.com, bob@10.1.2.3, ssh bob@box", "[address], [address], ssh [address]"],
  ["--host box --tp 2", "--host [address] --tp 2"],
  ["--api-key abc --hf-token='a b' --tp 2", "--api-key [secret] --hf-token=[secret] --tp 2"],
  ['OPENAI_API_KEY=abc {"token":  "abc"}', 'OPENAI_API_KEY=[secret] {"token":  [secret]}'],
  ["Authorization: Basic abc", "Authorization: [secret]"],
  [`hf_${NOISE} sk-proj-${NOISE} nvapi-${NOISE}`, "[secret] [secret] [secret]"],
  ["-m /data/alice/m.gguf", "-m m.gguf"],
  ["in /home/alice and ~alice/x/m.gguf", "in [directory] and m.gguf"],
  ["-m/home/alice/x/m.gguf", "-m/m.gguf"],
  ["/mnt/c/Users/alice", "[directory]"],
  ["C:\\Users\\Alice Smith\\x\\m.gguf", "m.gguf"],
  ["\\\\nas\\share\\m.gguf", "m.gguf"],
])("%s", (text, expected) => {
  expect(redact(text)).toBe(expected);
  expect(redact(expected)).toBe(expected);
});

test.each([
  "41.5 tok/s at 12:30:05 on 2026/03/14, Q4_K_M, w/ 1/2 of the layers",
  "v1.2.3.4, ROCm 6.4.1.2, driver 31.0.101.5333, 0.9.1.dev3+g1a2b",
  "llama.cpp b6100, qwen2.5:72b, tg64@pp512, acme/Tiny-3B, together.ai",
  "std::bad_alloc in serve.py:495",
  "time per token: 20 ms, max_tokens=256, --tokenizer tiny",
  '-ot "\\.ffn_.*_exps\\.=CPU"',
  "sk-small-model-with-a-long-name",
  "<b>bold</b> =A1/B2",
])("%s is left alone", (text) => {
  expect(redact(text)).toBe(text);
  expect(redactMessage(text)).toBe(text);
});

test.each([
  ["/endpoints/localhost:9400/gpus/0/power", "/endpoints/[address]:9400/gpus/0/power"],
  ["/endpoints/http:~1~1box:9400~1metrics/gpus/0", "/endpoints/[url]:9400/gpus/0"],
  ["line 3 /~1home~1alice~1m.gguf/tps", "line 3 /m.gguf/tps"],
  ["10.1.2.3.json: /a", "[address].json: /a"],
  ["/home/alice/m.gguf", "/[directory]/m.gguf"],
  ["/users/4/tok~1s", "/users/4/tok~1s"],
  ["/root/workspace/0", "/root/workspace/0"],
])("the place %s is %s", (place, expected) => {
  expect(redactPlace(place)).toBe(expected);
});

test("a message keeps its pointers and loses its paths", () => {
  expect(redactMessage('Is "/runs/*/speed" of C:\\a\\m.gguf or "/home/alice/n.gguf" at http://box/v1 a rate?')).toBe(
    'Is "/runs/*/speed" of m.gguf or "/[directory]/n.gguf" at [url] a rate?',
  );
});

test("a host keeps its name, but not its address", () => {
  expect(["desk.local", "10.1.2.3"].map((name) => redactHost(name, 200))).toEqual(["desk.local", "[address]"]);
});

test.each(["a.", "/", "a:", "1.", "--", "a@", "secret ", '"'])("a long run of %j is cut short", (piece) => {
  expect(redact(piece.repeat(1e6)).length).toBeLessThanOrEqual(2000);
});
