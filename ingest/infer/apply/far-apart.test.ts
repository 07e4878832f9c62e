import { describe, expect, it } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

function report(column, first, second, titles = ["Results", "Results"]) {
  const part = (title, speed) => `## ${title}\n\n| Model | ${column} |\n|---|---|\n| gemma3:12b | ${speed} |\n`;
  return `${part(titles[0], first)}\n${part(titles[1], second)}`;
}

async function evidenceIn(content, options = {}) {
  return figuresOf(await readText(content, { formats: [], ...options })).map(({ evidence }) => evidence);
}

describe("parts of a file that would be pooled", () => {
  it.each(["Decode tok/s", "Prefill tok/s"])("are guesses if their %s is far apart", async (column) => {
    const reading = await readText(report(column, 30.5, 90.5), { formats: [] });
    expect(figuresOf(reading).map(({ evidence }) => evidence)).toEqual(["guessed", "guessed"]);
    expect(reading.fields).toContainEqual(expect.objectContaining({ rule: "parts-far-apart" }));
  });

  it("are firm if they agree", async () => {
    expect(await evidenceIn(report("Decode tok/s", 30.5, 33.5))).toEqual(["stated", "stated"]);
  });

  it("are setups of their own, named by their places, once a person confirms the field", async () => {
    const content = report("Decode tok/s", 30.5, 90.5);
    const { mapping, questions } = await readText(content);
    const fields = Object.fromEntries(questions.map(({ path, answers }) => [path, answers[0].role]));
    expect(figuresOf(await readText(content, { mapping: { ...mapping, fields } }))).toMatchObject([
      { evidence: "confirmed", settings: { part: "line 5" } },
      { evidence: "confirmed", settings: { part: "line 11" } },
    ]);
  });

  it("are named by their titles, where those differ", async () => {
    const content = report("Decode tok/s", 30.5, 90.5, ["Results", "Details"]);
    expect(figuresOf(await readText(content, { acceptGuesses: true }))).toMatchObject([
      { evidence: "confirmed", settings: { part: "Results" } },
      { evidence: "confirmed", settings: { part: "Details" } },
    ]);
  });

  it("include the rows of prompts that are known only as short and long", async () => {
    const content = "model,prompt,prefill_tps\ngemma3:12b,short,300.5\ngemma3:12b,short,310.5\ngemma3:12b,long,1800.5";
    expect(await evidenceIn(content)).toEqual(["guessed", "guessed", "guessed"]);
    const confirmed = figuresOf(await readText(content, { acceptGuesses: true }));
    expect(confirmed.map(({ settings }) => settings.part)).toEqual(["short", "short", "long"]);
  });

  it("do not include the trials of one list, however they scatter", async () => {
    expect(await evidenceIn("model,decode_tps\ngemma3:12b,30.5\ngemma3:12b,90.5")).toEqual(["stated", "stated"]);
  });
});
