import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { runCli, temporaryFolder } from "../test/server";
import { brokenLinks, ODD_NAME, writeResults } from "../test/site";
import { test as base, button, expect, faultsOn, open, post } from "./fixtures";

const SUB_PATH = "/people/speeds/";
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

/** A published folder, behind a file server that knows nothing of Inferboard, not even index pages. */
const test = base.extend<object, { site: { folder: string; url: string } }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const cwd = temporaryFolder();
      writeResults(cwd);
      expect((await runCli(["publish", "site", "--from", "results", "--title", "Our lab"], { cwd })).status).toBe(0);
      const folder = join(cwd, "site");
      const files = createServer((request, response) => {
        const { pathname } = new URL(request.url, "http://127.0.0.1");
        const path = join(folder, pathname.slice(SUB_PATH.length));
        if (!pathname.startsWith(SUB_PATH) || !extname(path) || !existsSync(path)) response.writeHead(404).end();
        else response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(readFileSync(path));
      }).listen(0, "127.0.0.1");
      await once(files, "listening");
      await use({ folder, url: `http://127.0.0.1:${files.address().port}${SUB_PATH}` });
      files.close();
      rmSync(cwd, { recursive: true });
    },
    { scope: "worker", timeout: 90_000 },
  ],
});

test("a reader opens a published site under a sub-path, and follows a figure to its run", async ({ page, site }) => {
  const failures = [];
  page.on("response", (response) => response.status() >= 400 && failures.push(response.url()));
  await page.goto(`${site.url}index.html`);
  await expect(page).toHaveTitle(/Our lab/);
  await expect(page.locator("tbody")).toContainText(ODD_NAME);
  await page.getByRole("link", { name: /^61\.4 tok\/s/ }).click();
  await expect(page).toHaveURL(/\/people\/speeds\/runs\//);
  await expect(page.locator(":target")).toContainText("61.4 tok/s is the median of 3 results");
  await expect(page.getByText("speeds.csv").first()).toBeVisible();
  expect(await faultsOn(page)).toEqual([]);

  await page.getByRole("link", { name: "Curves" }).click();
  const point = page.locator('.point[aria-label*="310"]').first();
  await point.hover();
  await expect(page.getByRole("tooltip")).toContainText("310 tok/s");
  await point.click();
  await expect(page.locator(".arrivals:has(:target) + tr")).toContainText("310 tok/s");

  await page.setViewportSize({ width: 390, height: 800 });
  await page.emulateMedia({ colorScheme: "dark" });
  for (const name of ["Table", "Leaderboards", "Curves", "Compare", "Models"]) {
    await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).click();
    expect(await faultsOn(page), name).toEqual([]);
  }
  expect([...failures, ...brokenLinks(site.folder)]).toEqual([]);
});

test("from a file, a table sorts and searches, and a link restores that", async ({ browser, site }) => {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(site.folder, "leaderboards/ttft_s/index.html")).href);
  const rows = page.locator("tbody tr");
  await page.getByRole("button", { name: "Time to first token" }).click();
  await expect(rows).toHaveText([/1\.50 s/, /800 ms/, /90\.0 ms/]);
  await page.getByRole("searchbox").fill("ALPHA");
  // A reload that comes before the browser has the new address loads the old one.
  await expect(page).toHaveURL(/q=ALPHA/);
  await page.reload();
  await expect(rows).toHaveText([/800 ms/, /90\.0 ms/]);

  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(page.url());
  await expect(plain.locator("tbody tr")).toHaveText([/90\.0 ms/, /800 ms/, /1\.50 s/]);
  await Promise.all([page.close(), plain.close()]);
});

test("the Share dialog warns of a local link, and gives the view as one file", async ({ page, browser, server }) => {
  await post(server, "model,host,metric,value\nalpha-8b,desk,decode_tps,61.4\n", "name=speeds.csv");
  await open(page, server);
  await button(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText("These links work only on this machine.");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download HTML").click()]);
  const path = join(server.folder, download.suggestedFilename());
  writeFileSync(path, readFileSync(await download.path()));

  const [reader, requests] = [await browser.newPage(), []];
  reader.on("request", (request) => request.url().startsWith("data:") || requests.push(request.url()));
  await reader.goto(pathToFileURL(path).href);
  await expect(reader.locator("tbody tr")).toHaveText([/desk.*61\.4 tok\/s/]);
  await expect(reader.getByRole("searchbox")).toBeVisible();
  await expect(reader.getByRole("link")).toHaveCount(0);
  expect(requests).toEqual([reader.url()]);
  await reader.close();
});
