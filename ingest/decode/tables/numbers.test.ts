import { expect, test } from "vitest";
import { parseNumber } from "./numbers";

test.each([
  ["1,234.5", ".", 1234.5],
  ["９３．９", ".", 93.9],
  ["1 234.5", ".", 1234.5],
  ["1'234", ".", 1234],
  ["−2e3", ".", -2000],
  ["1.234,5", ",", 1234.5],
  ["1\u00a0234,5", ",", 1234.5],
  ["0.125", ",", 0.125],
  ["93.9", ",", 93.9],
  ["93,9", ".", null],
  ["0,125", ".", null],
  ["1024,256", ".", null],
  ["1.2.3", ",", null],
  ["0x10", ".", null],
  ["", ".", null],
] as const)("'%s' with decimal mark '%s' is %s", (text, decimal, number) => {
  expect(parseNumber(text, decimal)).toBe(number);
});
