import { expect, open, test } from "./fixtures";

const MAX_SCRIPT_BYTES = 200_000;

test("the leaderboard's first load has under 200 kB of compressed JavaScript", async ({ page, loaded }) => {
  await open(page, loaded);
  await page.waitForLoadState("networkidle");
  const sizes = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .flatMap((entry) => (entry.name.endsWith(".js") ? entry.encodedBodySize : [])),
  );
  expect(sizes).not.toHaveLength(0);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(MAX_SCRIPT_BYTES);
});
