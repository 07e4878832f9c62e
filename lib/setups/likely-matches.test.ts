import { expect, it } from "vitest";
import { areLikelyOne } from "./likely-matches";

it.each([
  ["gemma4-26b", "gemma-4-26b-a4b-it", true],
  ["llama3.1-8b", "llama-3.1-8b-instruct", true],
  ["qwen3-14b", "qwen3-8b", false],
  ["qwen3.8-27b", "qwen3.8-27b-uncensored", false],
  ["spark1", "spark12", false],
])("%s and %s: %s", (a, b, likely) => {
  expect(areLikelyOne(a, b)).toBe(likely);
});
