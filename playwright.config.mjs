import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/find-chromium.mjs";

export default defineConfig({
  testDir: "e2e",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { viewport: { width: 1440, height: 900 }, launchOptions: { executablePath: findChromium() } },
});
