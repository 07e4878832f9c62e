import { describe, expect, it } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

function report(column, first, second) {
  const part = (speed) => `## Results\n\n| Model | ${column} |\n|---|---|\n| gemma3:12b | ${speed} |\n`;
  return `${part(first)}\n${part(second)}`;
}

async function evidenceIn(content, options = {}) {
  return figuresOf(await readText(content, { formats: [], ...options })).map(({ evidence }) => evidence);
}

describe("parts of a file that would be pooled", () => {
  it.each([
    ["Decode tok/s", "parts-far-apart"],
    ["Prefill tok/s", "prompts-far-apart"],
  ])("are guesses if their %s is far apart", async (column, rule) => {
    const reading = await readText(report(column, 30.5, 90.5), { formats: [] });
    expect(figuresOf(reading).map(({ evidence }) => evidence)).toEqual(["guessed", "guessed"]);
    expect(reading.fields).toContainEqual(expect.objectContaining({ rule }));
  });

  it("are firm if they agree", async () => {
    expect(await evidenceIn(report("Decode tok/s", 30.5, 33.5))).toEqual(["stated", "stated"]);
  });

  it("are firm once a person confirms the field", async () => {
    const content = report("Decode tok/s", 30.5, 90.5);
    const { mapping, questions } = await readText(content, { formats: [] });
    const fields = Object.fromEntries(questions.map(({ path, answers }) => [path, answers[0].role]));
    expect(await evidenceIn(content, { mapping: { ...mapping, fields } })).toEqual(["confirmed", "confirmed"]);
  });

  it("do not include the trials of one list, however they scatter", async () => {
    expect(await evidenceIn("model,decode_tps\ngemma3:12b,30.5\ngemma3:12b,90.5")).toEqual(["stated", "stated"]);
  });
});
