import { describe, expect, test } from "vitest";
import { decode } from "../decode";
import { MAX_COLUMNS } from "./width";

const bordered = (cells: string[]): string => `| ${cells.join(" | ")} |`;
const border = (cells: string[]): string => `+${cells.map(() => "---").join("+")}+`;

const TABLES: Record<string, (header: string[], row: string[]) => string[]> = {
  CSV: (header, row) => [header.join(), row.join()],
  Markdown: (header, row) => [header, header.map(() => "---"), row].map(bordered),
  box: (header, row) => [border(row), bordered(header), border(row), bordered(row), border(row)],
};

describe.each(Object.keys(TABLES))("a %s table", (kind) => {
  const ofWidth = (length: number): Uint8Array => {
    const header = Array.from({ length }, (_, at) => `c${at}`);
    return Buffer.from(`${TABLES[kind](header, Array(length).fill("1.5")).join("\n")}\n`);
  };

  test("is read whole up to the limit", async () => {
    const { blocks } = await decode(ofWidth(MAX_COLUMNS));
    expect(blocks[0]).toMatchObject({ header: { length: MAX_COLUMNS }, rows: [{ cells: { length: MAX_COLUMNS } }] });
  });

  test.each([MAX_COLUMNS + 1, 3 * MAX_COLUMNS])("of %i columns is refused, naming the limit", async (width) => {
    await expect(decode(ofWidth(width))).rejects.toThrow(/more than 10,000 columns.*at line 1/);
  });
});
