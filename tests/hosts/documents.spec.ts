import { pathToFileURL } from "node:url";
import { built, darkThemeBlue, expect, expectDrawn, expectWorking, recipe } from "../browser/site.ts";
import { test } from "./workshop.ts";

test("Quarto's self-contained output works offline", async ({ page, context, workshop }) => {
  workshop.write("descent-lab.js", built("descent-lab.js"));
  workshop.write("notes.qmd", recipe("Quarto"));
  await workshop.run("quarto", "render", "notes.qmd");
  workshop.write("descent-lab.js", "");
  await context.setOffline(true);
  await page.goto(pathToFileURL(`${workshop.folder}/notes.html`).href);
  await expectWorking(page.locator("descent-lab"));
  await expect(page.locator("descent-lab label")).toHaveText("Learning rate α");
  await page.screenshot({ path: test.info().outputPath("quarto.png") });
});

test("MkDocs Material swaps pages in and out, and its palette is followed", async ({ page, workshop }) => {
  const origin = await workshop.publish("site");
  const theme = "theme: { name: material, font: false, features: [navigation.instant], palette: { scheme: default } }";
  workshop.write("mkdocs.yml", `site_name: Course\nsite_url: ${origin}/\n${theme}\n${recipe("MkDocs")}`);
  workshop.write("docs/descent-lab.js", built("descent-lab.js"));
  workshop.write("docs/index.md", "# Welcome");
  workshop.write("docs/ravine.md", `# Ravine\n\n${recipe("MkDocs", 1)}`);
  await workshop.run("mkdocs", "build");
  await page.goto(origin, { waitUntil: "networkidle" });
  await page.evaluate("window.neverReloaded = true");
  const lab = page.locator("descent-lab");
  const follow = (name) => page.locator(".md-nav--primary").getByRole("link", { name }).click();
  for (let visit = 0; visit < 3; visit++) {
    await follow("Welcome");
    await expect.poll(() => page.workers().filter((worker) => worker.url().startsWith("blob:")).length).toBe(0);
    await follow("Ravine");
    await expectWorking(lab);
  }
  expect(await page.evaluate("neverReloaded")).toBe(true);
  await page.evaluate(() => document.body.setAttribute("data-md-color-scheme", "slate"));
  await expectDrawn(lab, darkThemeBlue);
});
