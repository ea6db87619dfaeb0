/** The page draws in three browser engines, and a seed gives the same bits in each. */
import { writeFileSync } from "node:fs";
import { problemNames } from "../../web/experiment/problems.ts";
import { expect, pageOf, pixelsOf, recipe } from "../browser/site.ts";
import { browsers } from "./other-browsers.ts";
import { test } from "./workshop.ts";

/** Runs in the page: every problem's final weights and losses, as bits. */
async function bitsOf(lab, problems) {
  const bits = {};
  for (const problem of problems) {
    lab.problem = problem;
    await lab.settled();
    const numbers = Float64Array.from(lab.results.flatMap(({ weights, loss }) => [...weights, loss]));
    bits[problem] = [...new BigUint64Array(numbers.buffer)].map((word) => word.toString(16)).join();
  }
  return bits;
}

const lab = 'document.querySelector("descent-lab")';
/** The figure has no side file beside it. */
const problems = problemNames.filter((name) => name !== "mnist");
const train = `(${bitsOf})(${lab}, ${JSON.stringify(problems)})`;

for (const [name, open] of Object.entries(browsers)) {
  test(`${name} draws the app and a figure, with Chromium's weights`, async ({ page, site, workshop }) => {
    site.files.set(
      "/figure.html",
      pageOf(`<body style="width: 700px; --dl-run-1: color-mix(in srgb, red 40%, blue)">${recipe("Plain page")}`),
    );
    await page.goto(`${site.origin}/figure.html`);
    const expected = await page.evaluate(train);
    expect(new Set(Object.values(expected)).size).toBe(problems.length);

    const browser = await open(workshop);
    const expectDrawn = async (element, picture, colour?) => {
      await browser.evaluate(`${element}.ready`);
      expect(await browser.evaluate(`(${pixelsOf})(${element}, [])`)).toBeGreaterThan(2000);
      await browser.evaluate(`${element}.settled()`);
      expect(await browser.evaluate(`(${pixelsOf})(${element}, ${JSON.stringify(colour)})`)).toBeGreaterThan(30);
      writeFileSync(test.info().outputPath(`${picture}.png`), await browser.screenshot());
    };
    try {
      await browser.visit(`${site.origin}/lab/`);
      await expectDrawn(lab, "app");
      await browser.evaluate(`${lab}.shadowRoot.querySelector(".ways [aria-pressed=false]").click()`);
      await expectDrawn(lab, "full lab");
      await browser.evaluate(`${lab}.shadowRoot.querySelector("dl-embed button").click()`);
      await expectDrawn(`${lab}.shadowRoot.querySelector("descent-lab")`, "dialog", [213, 94, 0]);
      await browser.visit(`${site.origin}/lab/?lesson=momentum&theme=dark`);
      await expectDrawn(lab, "lesson", [255, 136, 56]);
      await browser.visit(`${site.origin}/figure.html`);
      await expectDrawn(lab, "figure", [102, 0, 153]);
      expect(await browser.evaluate(train)).toEqual(expected);
    } finally {
      await browser.close();
    }
  });
}
