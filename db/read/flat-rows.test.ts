import { expect, it } from "vitest";
import { measurementsQuery } from "@/lib/api/measurements";
import { testDatabase } from "@/test/database";
import { read } from "../cache";
import { flatRows, pageOfMeasurements } from "./flat-rows";

const ROWS = [
  { value: 1, input_tokens: 0 },
  { value: 2, input_tokens: 725 },
  { value: 3, input_tokens: 724 },
  { value: 4, input_tokens: 512, depth_tokens: 5280 },
  { value: 5, input_tokens: 512, depth_tokens: 5281 },
  { value: 6, input_tokens: null },
  { value: 7, phase: "cold" },
  { value: 8, concurrency: 4, date: "2026-03-02" },
  { value: 9, input_tokens: 9000, concurrency: null, request_rate: 0.33333 },
  { value: 9.5, input_tokens: 9000, concurrency: null, metric: "output_tps", target: "decode_phase" },
];

it.each([
  [{ target: "none" }, [1, 2, 3, 4, 5, 6, 7, 8, 9]],
  [{ concurrency: "rate-0.3333" }, [9]],
  [{ concurrency: "unstated" }, [9.5]],
  [{ context: "1k" }, [2, 7, 8]],
  [{ context: "128" }, [1]],
  [{ context: "unstated" }, [6]],
  [{ context: "default", phase: "warm", concurrency: "1" }, [1, 2, 3, 4, 6]],
  [{ phase: "cold" }, [7]],
])("narrows measurements by %j alike when counting and when streaming", async (params, values) => {
  const { db, storeRows } = testDatabase();
  await storeRows(...ROWS);
  const query = measurementsQuery.parse(params);
  const [page, streamed] = read(db, () => [pageOfMeasurements(db, query), [...flatRows(db, query)]]);
  expect(streamed.map(({ value }) => value).sort()).toEqual(values);
  expect(page).toEqual({ total: values.length, rows: streamed });
});

it("gives one run of a setup that has several", async () => {
  const { db, storeRows, view } = testDatabase();
  await storeRows({ value: 1 }, { value: 2, date: "2026-03-02" });
  const query = measurementsQuery.parse({ run: view("leaderboard").rows[0].figure.run });
  expect(read(db, () => pageOfMeasurements(db, query))).toMatchObject({ total: 1, rows: [{ value: 2 }] });
});
