import { expect, faultsOn, follow, open, post, rowsOf, test } from "./fixtures";

// An engine that times itself makes the decode speed the best reading.
const SPEEDS = "date,model,engine,prompt_tokens,tps\n2026-03-01,m-8b,llama.cpp,1024,61.4\n";

test("a guess is listed with its reason, explains an empty view, and ranks once it is confirmed", async ({
  page,
  server,
}) => {
  const { id } = await post(server, SPEEDS);
  const review = page.getByRole("link", { name: "Review it on the upload's page" });
  await open(page, server, "/compare");
  await expect(page.getByText("1 figure is a guess, and does not rank until it is confirmed.")).toBeVisible();
  await expect(review).toHaveAttribute("href", `/uploads/${id}`);

  await open(page, server);
  await expect(rowsOf(page, "Ranking")).toHaveText([/^–.*61.4 tok.*guessed/]);
  await expect(review).toBeVisible();
  expect(await faultsOn(page)).toEqual([]);
  await follow(page, rowsOf(page, "Ranking").getByRole("link", { name: /61.4/ }));
  const figure = page.getByRole("row", { name: /Decode speed/ });
  await expect(figure).toContainText(/several speeds.*guessed/);
  const run = page.url();

  await fetch(`${server.url}/api/v1/uploads?accept_guesses=true`, { method: "POST", body: SPEEDS });
  await page.goto(run);
  await expect(figure).toContainText("confirmed");
  await open(page, server);
  await expect(rowsOf(page, "Ranking")).toHaveText([/^1.*61.4 tok/]);
  await expect(review).toHaveCount(0);
});
