import config from "../../playwright.config.mjs";

export default {
  ...config,
  testDir: ".",
  outputDir: "../../test-results/hosts",
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 60_000 },
};
