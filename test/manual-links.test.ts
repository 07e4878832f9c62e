import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Slugger from "github-slugger";
import { marked } from "marked";
import { expect, it } from "vitest";

const inFolder = (folder) => readdirSync(folder).map((name) => join(folder, name));
const PAGES = ["README.md", ...inFolder("docs").filter((path) => path.endsWith(".md"))];

function tokensOf(page, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(page, "utf8")), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

function anchorsOf(page) {
  const slugger = new Slugger();
  return tokensOf(page, "heading").map(({ text }) => slugger.slug(text));
}

function relativeLinksOf(page) {
  return tokensOf(page, "link", "image")
    .filter(({ href }) => !URL.canParse(href))
    .map(({ href }) => {
      const [path, anchor] = href.split("#");
      return { href, file: path ? join(dirname(page), path) : page, anchor };
    });
}

it.each(PAGES)("every relative link, anchor and image in %s resolves", (page) => {
  const broken = relativeLinksOf(page).filter(
    ({ file, anchor }) => !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor)),
  );
  expect(broken.map(({ href }) => href)).toEqual([]);
});

it("the README links to every page of the manual", () => {
  const linked = new Set(relativeLinksOf("README.md").map(({ file }) => file));
  expect(PAGES.filter((page) => page !== "README.md" && !linked.has(page))).toEqual([]);
});

it("every image is shown on some page", () => {
  const shown = new Set(PAGES.flatMap(relativeLinksOf).map(({ file }) => file));
  expect(inFolder("docs/images").filter((image) => !shown.has(image))).toEqual([]);
});
