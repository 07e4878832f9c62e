import { expect, test } from "vitest";
import { firmFiguresOf, readText } from "@/test/read-text";
import { parseYaml } from "./yaml";

const HEAD = "result:\n  decode_tps: 61.4\n";
const lines = (length: number, line: (at: number) => string): string =>
  Array.from({ length }, (_, at) => `${line(at)}\n`).join("");

test("YAML reads as the same JSON does", async () => {
  const reading = await readText(`model: Qwen3-8B
results:
  - prompt_tokens: 512
    decode_tps: 61.4 # the best
  - { prompt_tokens: 4096, decode_tps: 55.8 }
`);
  expect(firmFiguresOf(reading)).toMatchObject([
    { model: "qwen3-8b", input_tokens: 512, metric: "decode_tps", value: 61.4 },
    { model: "qwen3-8b", input_tokens: 4096, value: 55.8, source: { at: "/results/1/decode_tps" } },
  ]);
});

test("each document is a value with its line", () => {
  expect(parseYaml(`${HEAD}---\n${HEAD}`)).toEqual([
    { value: { result: { decode_tps: 61.4 } }, line: 1 },
    { value: { result: { decode_tps: 61.4 } }, line: 3 },
  ]);
});

test("a map's own keys win over merged ones, and an earlier source over a later one", () => {
  const text = `${HEAD}a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}\n`;
  expect(parseYaml(text)?.[0]?.value).toMatchObject({ c: { x: 3, y: 1, z: 2 } });
});

test("every record may refer to one anchor", async () => {
  const records = lines(300, (at) => `  - <<: *base\n    decode_tps: ${at}.5`);
  const figures = firmFiguresOf(await readText(`base: &base\n  model: Qwen3-8B\nresults:\n${records}`));
  expect(figures).toHaveLength(300);
  expect(figures.at(-1)).toMatchObject({ model: "qwen3-8b", value: 299.5 });
});

test("tags make no objects", () => {
  const text = `%YAML 1.1\n---\n${HEAD}day: 2026-03-01\nblob: !!binary aGk=\n`;
  expect(parseYaml(text)?.[0]?.value).toMatchObject({ day: "2026-03-01", blob: "aGk=" });
});

test.each([
  ["repeats a key", `${HEAD}${HEAD}`],
  ["has keys in words", `${HEAD}Time to first token: 0.12\n`],
  ["has a star before a word", `${HEAD}note: *slow\n`],
  ["is not valid", `${HEAD}a: b: c\n`],
])("a text that %s is left to the reader of logs", (_, text) => {
  expect(parseYaml(text)).toBeNull();
});

test.each([
  ["that multiply", `a0: &a0 [1]\n${lines(30, (at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}, *a${at}]`)}`],
  ["of a long text", `a: &a ${"x".repeat(100_000)}\nb:\n${lines(101, () => "  - *a")}`],
])("aliases %s are refused", async (_, text) => {
  await expect(readText(HEAD + text)).rejects.toThrow("The YAML's aliases repeat more than 10,000,000 characters");
});

test.each([
  ["indentation", lines(70, (at) => `${" ".repeat(at)}a:`)],
  ["brackets", `a: ${"[".repeat(20_000)}${"]".repeat(20_000)}\n`],
  ["aliases", `a0: &a0 [1]\n${lines(70, (at) => `a${at + 1}: &a${at + 1} [*a${at}]`)}`],
])("deep nesting by %s is refused", async (_, text) => {
  await expect(readText(HEAD + text)).rejects.toThrow("The YAML is nested more than 64 levels deep");
});
