import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeText } from "./encoding";
import { textIn } from "./file-kind";

const ROW = "tiny-3b,decode_tps,41.5\n";
const SIGNS = ["é", "±", "µs", "×", "┌─┐", "│", "模型", "🚀", "naïve – 5 €"];

describe("UTF-8 is read as it was written", () => {
  const OPENINGS = {
    nothing: "",
    "a table": ROW.repeat(100),
    "a log that is dense with colours": "\x1b[32mok\x1b[0m\n".repeat(100),
    "a page that declares another encoding": '<meta charset="windows-1252">\n',
    "lines that end in a zero byte": ROW.replace("\n", "\0").repeat(100),
    "the signature of a program": "MZ,",
  };

  test.each(Object.entries(OPENINGS))("after %s", (_, opening) => {
    const texts = SIGNS.map((sign) => opening + sign);
    expect(texts.map((text) => decodeText(Buffer.from(text)))).toEqual(texts);
  });

  test("with its only accent at the end of 10 MB", () => {
    expect(decodeText(Buffer.from(`${ROW.repeat(420_000)}café`)).slice(-9)).toBe("41.5\ncafé");
  });

  test("whatever it holds", () => {
    const check = (text: string): boolean => decodeText(Buffer.from(ROW + text)) === ROW + text;
    fc.assert(fc.property(fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: "binary-ascii" })), check), {
      seed: 1,
      numRuns: 500,
    });
  });

  test("up to a last character that is cut in half", () => {
    expect(decodeText(Buffer.from(`${ROW}café │`).subarray(0, -1))).toBe(`${ROW}café \ufffd`);
  });
});

test.each(SIGNS)("a mark decides the encoding of %s, and is no part of the text", (sign) => {
  const marked = `\ufeff${ROW}${sign}`;
  const encoded = [Buffer.from(marked), Buffer.from(marked, "utf16le"), Buffer.from(marked, "utf16le").swap16()];
  expect(encoded.map(decodeText)).toEqual(Array(3).fill(ROW + sign));
});

test.each([1, 50_000])("Windows-1252 is read after %i rows without an accent", (rows) => {
  const read = (ending: string): string => decodeText(Buffer.from(ROW.repeat(rows) + ending, "latin1"));
  const endings = ["caf\xe9\n", "4 \xb1 1\n", "\x96 5 \x80\n"].map((ending) => read(ending).slice(ROW.length * rows));
  expect(endings).toEqual(["café\n", "4 ± 1\n", "– 5 €\n"]);
});

test("the signs of a figure outlive a character that was cut in half, and a Windows console", () => {
  const cut = Buffer.concat([Buffer.from("Ġ").subarray(0, 1), Buffer.from("...\n41.5 ± 0.2 µs")]);
  expect(textIn(cut)).toMatch(/\n41.5 ± 0.2 µs$/);
  expect(textIn(Buffer.from("41.5 ┬▒ 0.2 ┬╡s"))).toBe("41.5 ± 0.2 µs");
});
