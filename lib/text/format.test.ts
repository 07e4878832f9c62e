import fc from "fast-check";
import { expect, it } from "vitest";
import { formatChange, formatNumber, formatQuantity, formatTokens } from "./format";

it.each([
  [0.8, "tok/J", "0.800 tok/J"],
  [37_847, "tok/s", "37,800 tok/s"],
  [999.7, "tok/s", "1,000 tok/s"],
  [0.31474, "s", "315 ms"],
  [0.99996, "s", "1.00 s"],
  [326_041, "tokens", "326,041 tokens"],
])("writes %d %s as %s", (value, unit, text) => {
  expect(formatQuantity(value, unit)).toBe(text);
});

it("writes both ends of a range in one unit", () => {
  expect(formatQuantity(0.9, "s", 1.2)).toBe("0.900–1.20 s");
});

it("writes lengths and changes", () => {
  expect([formatTokens(16_384), formatTokens(2066), formatChange(0.4), formatChange(1.028)]).toEqual([
    "16k",
    "2,066",
    "−60%",
    "+2.8%",
  ]);
});

it("is never more than half a unit of the third digit off, and never in exponent form", () => {
  const holds = (value) => {
    const text = formatNumber(value).replaceAll(",", "");
    expect(text).toMatch(/^[\d.]+$/);
    expect(Math.abs(Number(text) / value - 1)).toBeLessThanOrEqual(0.005001);
  };
  fc.assert(fc.property(fc.double({ min: 1e-9, max: 1e12, noNaN: true }), holds), { seed: 1 });
});

it("writes no minus before a fall that rounds to nothing", () => {
  expect([0.9999, 0.999].map(formatChange)).toEqual(["+0%", "−0.1%"]);
});
