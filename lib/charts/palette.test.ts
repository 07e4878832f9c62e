import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { PALETTE } from "./palette";

it("is the same in images as on the light pages", () => {
  const css = readFileSync("app/globals.css", "utf8");
  expect([...css.matchAll(/--series-\d: light-dark\((#\w+)/g)].map(([, colour]) => colour)).toEqual(PALETTE);
});
