import { expect, it } from "vitest";
import { checkMeasurement } from "./checks";

const source = { at: "/x", key: "x", written: "1" };

function check(measurement, point = {}) {
  const figure = { metric: "ttft_s", value: 1, value_is: "bare", unit: "s", stats: {}, source, ...measurement };
  return checkMeasurement(figure, {
    input_tokens: 1000,
    output_tokens: 100,
    cached_tokens: null,
    completed: null,
    failed: null,
    measurements: [figure],
    ...point,
  });
}

it.each([
  [[], {}, { completed: 99, failed: 1 }],
  [["failed-requests"], {}, { completed: 98, failed: 2 }],
  [["failed-requests"], {}, { failed: 3 }],
  [["no-output"], {}, { output_tokens: 0, completed: 5 }],
  [[], { metric: "prefill_tps" }, { output_tokens: 0 }],
  [[], {}, { cached_tokens: 20 }],
  [["cached-prompt"], {}, { cached_tokens: 900 }],
  [[], { metric: "decode_tps" }, { cached_tokens: 900 }],
  [["percentile-order"], { stats: { p50: 1, p95: 0.8 } }, {}],
  [["one-sample"], { stats: { p95: 1 } }, { completed: 1 }],
  [[], { metric: "itl_s", stats: { p95: 1 } }, { completed: 1 }],
  [["implausible"], { metric: "decode_tps", unit: "tok/s", value: 9e7 }, {}],
  [[], { metric: "prefill_tps", unit: "tok/s", value: 9e4 }, {}],
  [["no-centre"], { value_is: "p99" }, {}],
  [[], { metric: "temp_c", value_is: "max" }, {}],
])("finds %j in %j at %j", (codes, measurement, point) => {
  expect(check(measurement, point).map(({ code }) => code)).toEqual(codes);
});

it("gives a code, a message and a source", () => {
  expect(check({ stats: { p50: 1, p95: 0.8 } })).toEqual([
    { code: "percentile-order", message: "Its p95 is below its p50.", source, metrics: ["ttft_s"] },
  ]);
});
