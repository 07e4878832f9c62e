import { expect, it } from "vitest";
import { markersFor } from "./markers";

it("never repeats a colour with its marker, and uses every marker before any a third time", () => {
  const colours = [2, 7, 0, 1, 2, 3, 2, 4, 4, 4, 5, 4];
  const markers = markersFor(colours);
  expect(new Set(markers.map((marker, index) => `${marker} ${colours[index]}`)).size).toBe(colours.length);
  expect(Math.max(...markers.map((marker) => markers.filter((other) => other === marker).length))).toBe(2);
});
