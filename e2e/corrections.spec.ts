import { startServer } from "../test/server";
import { expect, follow, open, post, rowsOf, test } from "./fixtures";

const result = (model, host, value, more = {}) => [
  { model, host, metric: "decode_tps", value, input_tokens: 1024, ...more },
];
const button = (page, name) => page.getByRole("button", { name, exact: true });

test("two names of a model are merged, and the merge is undone", async ({ page, server }) => {
  await post(server, result("gemma4:26b", "a", 70));
  await post(server, result("gemma-4-26B-A4B-it", "b", 50));
  await open(page, server, "/models/gemma4-26b");
  await follow(page, button(page, "Merge into gemma-4-26b-a4b-it"));
  await expect(rowsOf(page, "Setups")).toHaveCount(2);
  await open(page, server, "/?model=gemma4-26b");
  await expect(rowsOf(page, "Ranking")).toHaveText([/gemma-4-26b-a4b-it/, /gemma-4-26b-a4b-it/]);

  await open(page, server, "/models/gemma-4-26b-a4b-it");
  await follow(page, button(page, "Undo the merge of gemma4-26b"));
  await open(page, server);
  await expect(rowsOf(page, "Ranking")).toHaveText([/gemma4-26b/, /gemma-4-26b-a4b-it/]);
});

test("an upload is corrected, withdrawn, restored and deleted", async ({ page, server }) => {
  const { id } = await post(server, result("m-8b", "typo", 42));
  const ranking = async () => {
    await open(page, server);
    return rowsOf(page, "Ranking").allTextContents();
  };
  const act = async (...names) => {
    await open(page, server, `/uploads/${id}`);
    for (const name of names.slice(0, -1)) await button(page, name).click();
    await follow(page, button(page, names.at(-1)));
  };
  await open(page, server, `/uploads/${id}`);
  await page.getByLabel("Host", { exact: true }).fill("desk");
  await page.getByLabel("Date", { exact: true }).fill("2026-05-06");
  await follow(page, button(page, "Save the corrections"));
  await expect(page.getByLabel("Host", { exact: true })).toHaveValue("desk");
  expect(await ranking()).toEqual([expect.stringMatching(/desk.*42.0 tok.*2026-05-06/)]);

  await act("Withdraw");
  await expect(page.getByText("This upload is withdrawn.")).toBeVisible();
  expect(await ranking()).toEqual([]);
  await act("Restore");
  expect(await ranking()).toEqual([expect.stringMatching(/desk.*42.0 tok/)]);
  await act("Delete", "Delete for good");
  await expect(page.getByText("Nothing has come in yet.")).toBeVisible();
});

test("an owner names a host, adds its hardware and price, and sizes a model", async ({ page, server }) => {
  await post(server, result("m-20b", null, 50, { quant: "FP8", hardware: "AMD Radeon Graphics" }));
  await open(page, server, "/hardware");
  await page.getByLabel("Name", { exact: true }).fill("Homebrew X1");
  await page.getByLabel("Bandwidth (GB/s)").fill("100");
  await follow(page, button(page, "Add"));

  await open(page, server, "/compare/efficiency");
  await follow(page, page.getByRole("link", { name: "Set the hardware" }));
  await page.getByLabel("Name", { exact: true }).fill("shed");
  await page.getByLabel("Hardware", { exact: true }).fill("Homebrew X1");
  await page.getByLabel("Device count").fill("2");
  await follow(page, button(page, "Save the machine"));
  await page.getByLabel("Rent per hour").fill("0.9");
  await follow(page, button(page, "Save the price"));

  await open(page, server, "/compare/efficiency");
  await follow(page, page.getByRole("link", { name: "Set the active parameters" }));
  await page.getByLabel("Active parameters").fill("2");
  await follow(page, button(page, "Save the size"));
  await open(page, server, "/compare/efficiency");
  await expect(rowsOf(page, "Shares of the bandwidth limit")).toHaveText([/shed · 2× Homebrew X1.*50%/]);
  await open(page, server, "/compare/cost");
  await expect(rowsOf(page, "Cost per million tokens")).toHaveText([/5.00 USD/]);
});

test("a private server lets in whoever has its sign-in link, until they sign out", async ({ page }) => {
  const server = await startServer(["--private", "--examples"]);
  try {
    await open(page, server, "/curves");
    await page.getByLabel("Token").fill("wrong");
    await button(page, "Sign in").click();
    await expect(page.locator("main").getByRole("alert")).toContainText("unknown or revoked");

    await page.goto(/http\S+#token=\S+/.exec(server.output.stdout)[0]);
    await expect(rowsOf(page, "Ranking").first()).toContainText("277 tok/s");
    expect(await page.evaluate(() => document.cookie)).toBe("");
    await open(page, server);
    await follow(page, button(page, "Sign out admin"));
    await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  } finally {
    await server.stop();
  }
});
