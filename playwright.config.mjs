import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./tools/browser.mjs";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "**/*.spec.ts",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { viewport: { width: 1366, height: 768 }, launchOptions: { executablePath: chromiumPath() } },
});
