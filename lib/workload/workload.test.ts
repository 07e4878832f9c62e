import { expect, it } from "vitest";
import { classOf, contextOf } from "./workload";

it.each([
  [0, 128],
  [181, 128],
  [182, 256],
  [724, 512],
  [725, 1024],
  [1448, 1024],
  [12_071, 16_384],
])("puts %d tokens in class %d", (tokens, expected) => {
  expect(classOf(tokens)).toBe(expected);
});

it("tells an empty context from an unstated one", () => {
  const contexts = [
    [null, 0],
    [0, 0],
    [null, 4096],
    [512, 4096],
  ].map(([input_tokens, depth_tokens]) => contextOf({ input_tokens, depth_tokens }));
  expect(contexts).toEqual([null, 0, 4096, 4608]);
});
