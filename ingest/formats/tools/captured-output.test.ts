import { describe, expect, it } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

const stdout = "A private word\nGeneration: 100 tokens, 42.500 tokens-per-sec\n";

describe("a tool's output saved in a JSON string", () => {
  it("is read as printed, with its place in the string", async () => {
    const reading = await readText({ model: "tiny-1b", returncode: 0, stdout });
    expect(figuresOf(reading)).toMatchObject([
      { metric: "decode_tps", value: 42.5, model: "tiny-1b", source: { at: "/stdout: line 2" } },
    ]);
    expect(JSON.stringify(reading)).not.toContain("private");
  });
});
