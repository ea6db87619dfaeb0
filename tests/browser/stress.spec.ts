import { writeFileSync } from "node:fs";
import { App, expect, test } from "./app.ts";
import { walk } from "./walk.ts";

/** Everything the panels say. How many points a curve gets depends on the machine's speed, so curves are left out. */
async function shown({ page }) {
  const summaries = await page.evaluate(() =>
    [...document.querySelector("descent-lab").shadowRoot.querySelectorAll("dl-stage :is(canvas, .waiting)")].map(
      ({ ariaLabel, textContent }) => ariaLabel ?? textContent,
    ),
  );
  expect(summaries.length).toBeGreaterThan(0);
  return {
    summaries,
    results: await page.evaluate(() => document.querySelector("descent-lab").results.map(({ curve, ...rest }) => rest)),
  };
}

const panels = "data landscape network loss step noise results";

// Set these in the environment for other walks, for more, or for walks that never wait.
const { STRESS_SEED = 1, STRESS_WALKS = 3, STRESS_HURRY } = process.env;
for (let seed = Number(STRESS_SEED); seed < Number(STRESS_SEED) + Number(STRESS_WALKS); seed++) {
  test(`a random walk over the page ends as the same experiment opened fresh (seed ${seed})`, async ({
    app,
    context,
  }, info) => {
    await app.open();
    const { faults, trail } = await app.page.evaluate(walk, { seed, moves: 250, hurry: Boolean(STRESS_HURRY) });
    writeFileSync(info.outputPath("moves.txt"), trail.join("\n"));
    expect(faults).toEqual([]);
    const stopAfter = await app.page.evaluate(async (panels) => {
      const element = Object.assign(document.querySelector("descent-lab"), { panels });
      await element.settled();
      while (element.lab.refused) {
        element.lab.undo();
        await element.settled();
      }
      // A cursor in measured time would not repeat.
      if (element.lab.view.axis === "time") element.lab.look({ axis: "updates", cursor: null });
      await element.settled();
      // The pen is a mode of the panel, not part of the experiment.
      element.shadowRoot.querySelector("dl-data [aria-pressed=true]:has(.pencil)")?.click();
      await element.settled();
      return element.lab.document.terms.stopAfter;
    }, panels);

    const fresh = new App(await context.newPage());
    await fresh.arrive();
    // At a lesson's unanswered question the experiment is whole, but only its first updates are shown.
    await fresh.page.evaluate(
      ([panels, stopAfter]) => {
        const { lab } = Object.assign(document.querySelector("descent-lab"), { panels });
        lab.own.terms.stopAfter = stopAfter;
      },
      [panels, stopAfter],
    );
    await fresh.load(await app.experiment());
    expect(await shown(app)).toEqual(await shown(fresh));
  });
}

for (const [how, end] of [
  ["throws", () => setTimeout(() => new WebAssembly.Memory({ initial: 2 ** 20 }))],
  ["is killed", () => setTimeout(() => self.close())],
]) {
  test(`when the worker ${how}, the page says so and carries on with the experiment intact`, async ({ app, page }) => {
    await app.open();
    await app.type("Length", "300");
    await app.press("Back one update");
    const [experiment, weights] = [await app.experiment(), await app.weights()];
    await app.press("Step one update");
    const [worker] = page.workers();
    await Promise.all([worker.waitForEvent("close"), worker.evaluate(end)]);
    await app.press("Back one update");
    await expect(page.getByRole("alert")).toContainText("was started again");
    expect([await app.experiment(), await app.weights()]).toEqual([experiment, weights]);
  });
}
