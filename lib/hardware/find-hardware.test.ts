import { expect, it } from "vitest";
import { CATALOGUE } from "./catalogue";
import { findHardware } from "./find-hardware";

it.each([
  ["rtx5090", 1792],
  ["RTX 5090 Laptop", null],
  ["NVIDIA H100 80GB HBM3", 3350],
  ["H100", null],
  ["MacBook Pro M4 Pro 48GB", 273],
  ["M4 Max", null],
  ["GH200", undefined],
  ["RX 7900 XT", undefined],
  ["RTX 3060 8GB", undefined],
  ["AMD Radeon Graphics", undefined],
])("gives %s a bandwidth of %s", (name, bandwidth) => {
  expect(findHardware(name)?.bandwidth_gbs).toBe(bandwidth);
});

it("finds every entry by each of its own spellings", () => {
  const strays = CATALOGUE.flatMap((entry) =>
    [entry.name, ...entry.spellings].filter((name) => findHardware(name) !== entry),
  );
  expect(strays).toEqual([]);
});
