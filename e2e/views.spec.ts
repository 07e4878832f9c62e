import { expect, filterBy, follow, open, post, ready, rowsOf, test } from "./fixtures";

test("a filtered view's URL restores it in a clean browser, and Back undoes each step", async ({
  page,
  loaded,
  browser,
}) => {
  await open(page, loaded);
  const everything = await rowsOf(page, "Ranking").count();
  await page.getByLabel("Metric").selectOption("Prefill speed");
  await ready(page);
  await filterBy(page, "Engine", "Ollama");
  await page.getByRole("searchbox", { name: "Search" }).fill("gemma");
  await expect(page).toHaveURL(/q=gemma/);
  await page.getByRole("columnheader").getByRole("link", { name: "Model" }).click();
  const expected = [/^2gemma4-12b.*1,644 tok/, /^1gemma4-26b.*2,533 tok/];
  await expect(rowsOf(page, "Ranking")).toHaveText(expected);

  const clean = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
  await clean.goto(page.url());
  await expect(rowsOf(clean, "Ranking")).toHaveText(expected);
  await expect(clean.getByRole("button", { name: "Engine: Ollama" })).toBeVisible();
  await expect(clean.getByRole("searchbox")).toHaveValue("gemma");

  await page.goBack();
  await expect(rowsOf(page, "Ranking").first()).toContainText("gemma4-26b");
  await page.goBack();
  await expect(page.getByRole("searchbox", { name: "Search" })).toHaveValue("");
  await page.goBack();
  await page.goBack();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Decode speed, one user");
  await expect(rowsOf(page, "Ranking")).toHaveCount(everything);
});

test("Back from another page returns to the filters and the ticks", async ({ page, loaded }) => {
  await open(page, loaded, "/?limit=5");
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.getByText(/^6 to 10 of/)).toBeVisible();
  await rowsOf(page, "Ranking").first().getByRole("checkbox").check();
  await follow(page, page.getByRole("link", { name: "Compare 1 setup" }));
  await page.goBack();
  await expect(page.getByText(/^6 to 10 of/)).toBeVisible();
  await expect(rowsOf(page, "Ranking").first().getByRole("checkbox")).toBeChecked();
  await ready(page);
  await page.goBack();
  await expect(page.getByText(/^1 to 5 of/)).toBeVisible();
});

test("series are chosen, keep their colour, and switch to a log scale", async ({ page, loaded }) => {
  await open(page, loaded, "/curves?workload=all");
  const lines = page.locator("figure").first().locator(".recharts-line-curve");
  await expect(lines).toHaveCount(2);
  const colour = await lines.last().getAttribute("stroke");
  await page.getByRole("button", { name: /^Series/ }).click();
  await page.getByRole("group", { name: "Series" }).getByRole("checkbox").first().uncheck();
  await page.getByLabel("Log scale").check();
  await expect(page).toHaveURL(/log=/);
  await page.reload();
  await expect(lines).toHaveCount(1);
  await expect(lines).toHaveAttribute("stroke", colour);
  await expect(page.locator("figure").first()).toContainText(/20\s*50\s*100\s*200\s*500/);

  await open(page, loaded, "/curves?x=context&host=tower2");
  await expect(page.locator(".recharts-errorBar").first()).toBeAttached();
});

test("a figure leads to its run, and on to its place in the original", async ({ page, loaded }) => {
  await open(page, loaded, "/?host=your-node");
  await follow(page, page.getByRole("link", { name: "31.9 tok/s" }));
  await expect(rowsOf(page, "Measurements").filter({ hasText: "Decode speed" }).first()).toContainText(
    "tpot_p50_ms: 31.35",
  );
  await expect(page.getByRole("list", { name: "Warnings" })).toContainText("single sample");
  await expect(page.getByText(/fields of the file that were not read/)).toBeVisible();
  await follow(page, page.getByRole("link", { name: "/perf/points/1/ttft_p50_ms" }));
  await expect(page.locator("mark")).toHaveText("1918.86");
});

test("wait time follows the chosen lengths", async ({ page, loaded }) => {
  await open(page, loaded, "/compare/wait?model=qwen3.6-27b");
  await page.getByLabel("Prompt (tokens)").fill("16000");
  await expect(page).toHaveURL(/prompt=16000/);
  await page.getByLabel("Answer (tokens)").fill("1000");
  await expect(rowsOf(page, "Wait times")).toHaveText([
    /tower2.*71.7 s/,
    /m5-mbp.*92.9 s/,
    /spark.*156 s/,
    /strix-halo.*193 s/,
  ]);
});

test("the keyboard alone reaches a definition and a filter", async ({ page, loaded }) => {
  await open(page, loaded);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("tooltip")).toContainText("decode_tps");
  await page.getByRole("button", { name: "Quant", exact: true }).press("Enter");
  await page.getByRole("group", { name: "Quant" }).getByRole("checkbox").first().press("Space");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: /^Quant: / })).toBeFocused();
});

test("a bad link says what is wrong with it", async ({ page, loaded }) => {
  await open(page, loaded, "/?concurrency=many");
  await expect(page.getByText("This page cannot use “many” for “concurrency”.")).toBeVisible();
  expect((await page.goto(`${loaded.url}/runs/nothing`))?.status()).toBe(404);
  await expect(page.getByText("There is nothing at this address.")).toBeVisible();
});

test("exact lengths are chosen from those that were measured, and each row states its own", async ({
  page,
  server,
}) => {
  const row = (host, metric, input_tokens, output_tokens, value) => ({
    model: "m-8b",
    concurrency: 1,
    host,
    metric,
    input_tokens,
    output_tokens,
    value,
  });
  await post(server, [
    ...[
      row("desk", "decode_tps", 0, 32, 76),
      row("desk", "decode_tps", 0, 128, 70),
      row("laptop", "decode_tps", 0, 128, 31),
    ],
    ...[row("desk", "prefill_tps", 8, 0, 340), row("desk", "prefill_tps", 512, 0, 2650)],
  ]);
  await open(page, server);
  const rows = rowsOf(page, "Ranking");
  await expect(rows).toHaveText([/desk.*70.0 tok.*128 out/, /laptop.*31.0 tok.*128 out/]);
  await expect(page.getByLabel("Prompt")).toHaveCount(0);

  await page.getByLabel("Answer").selectOption("32-token answer");
  await expect(page).toHaveURL(/output=32/);
  await expect(rows).toHaveText([/desk.*76.0 tok.*32 out/]);

  await page.getByLabel("Metric").selectOption("Prefill speed");
  await expect(rows).toHaveText([/2,650 tok.*512-token context/]);
  await page.getByLabel("Prompt").selectOption("8-token prompt");
  await expect(page).toHaveURL(/metric=prefill_tps&input=8$/);
  await page.reload();
  await ready(page);
  await expect(rows).toHaveText([/340 tok.*8-token context/]);
  await page.getByLabel("Prompt").selectOption("Any length");
  await expect(rows).toHaveText([/2,650 tok/]);
});
