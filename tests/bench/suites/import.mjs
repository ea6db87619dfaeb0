import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { figure, startTable } from "../report.mjs";

export const title = "A million-row, five-column CSV through the page";

function line(row) {
  const [a, b] = [100 * Math.sin(row), 20 * Math.cos(3.1 * row)];
  const label = a + 3 * b + 80 * Math.sin(7.7 * row) > 0 ? "yes" : "no";
  return [a.toFixed(3), b.toFixed(4), row % 977, Math.sin(row * row).toFixed(3), label].join();
}

/** Milliseconds of CPU in the page's longest task. Unlike its wall time, that holds on a busy machine. */
function longestTask({ traceEvents }) {
  const main = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid));
  return traceEvents.reduce((most, { tid, tdur = 0 }) => (main.has(tid) ? Math.max(most, tdur / 1000) : most), 0);
}

export async function run({ browser, origin }) {
  const folder = mkdtempSync(join(tmpdir(), "descent-lab-"));
  const [table, saved] = ["million.csv", "million.json"].map((name) => join(folder, name));
  writeFileSync(table, ["a,b,c,d,label", ...Array.from({ length: 1e6 }, (_, row) => line(row))].join("\n"));
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  page.setDefaultTimeout(120_000);
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const choose = (file) => page.locator("input[type=file]").setInputFiles(file);
  const settled = () => page.evaluate(() => document.querySelector("descent-lab").settled());
  const closed = () => page.locator("dl-importer dialog").waitFor({ state: "detached" });
  const stages = {
    "Read and preview": [
      () => press("Your data"),
      () => choose(table),
      () => page.getByText("regression on").waitFor(),
    ],
    "Hand over, store and train": [() => press("Train on this"), closed, settled],
    "Undo and redo": [() => press("Undo"), settled, () => press("Redo"), settled],
    "Save the file": [
      () => press("Share"),
      async () => (await Promise.all([page.waitForEvent("download"), press("Save experiment")]))[0].saveAs(saved),
    ],
    "Open the file and train": [() => choose(saved), closed, settled],
    "Reload and train": [() => page.reload(), settled],
  };
  try {
    await page.goto(`${origin}/dist/index.html?problem=crickets`);
    await settled();
    const print = startTable(["Stage", "Wall time, ms", "Longest task, ms of CPU"], 30);
    for (const [name, steps] of Object.entries(stages)) {
      await browser.startTracing(page, { categories: ["toplevel"] });
      const start = performance.now();
      for (const step of steps) await step();
      const ms = performance.now() - start;
      print([name, figure(ms), figure(longestTask(JSON.parse(await browser.stopTracing())))]);
    }
  } finally {
    await page.close();
    rmSync(folder, { recursive: true });
  }
}
