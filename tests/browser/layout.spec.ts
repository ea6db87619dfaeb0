import { encodeExperiment } from "../../web/store/link.ts";
import { expect, test } from "./app.ts";
import { findClipped } from "./clipping.ts";

const screens = [
  { width: 360, height: 640 },
  { width: 844, height: 340 },
  { width: 1024, height: 768, presenter: true },
  { width: 1280, height: 720, presenter: true },
  { width: 1366, height: 768 },
];
/** The widest common system font, and a narrow one. */
const fonts = ["DejaVu Sans", "Roboto"];

async function resize(page, { width, height, presenter = false }, font = fonts[0]) {
  // The font comes first: a reader's does not change under a page that has been laid out.
  await page.evaluate(
    ([presenter, font]) => {
      const element = document.querySelector("descent-lab");
      element.presenter = presenter;
      element.style.setProperty("--dl-font", font);
    },
    [presenter, font],
  );
  await page.setViewportSize({ width, height });
  await page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
}

/** The results take a few frames to break into tables, so only faults that last count. */
async function lastingFaults(page) {
  return page.evaluate(`(async () => {
    for (let frames = 0; ; frames++) {
      const faults = (${findClipped})();
      if (faults.length === 0 || frames === 30) return faults;
      await new Promise(requestAnimationFrame);
    }
  })()`);
}

const crowded = {
  data: { kind: "crickets" },
  model: { kind: "linear" },
  start: [-12.3456789012345, 0.000123456789012],
  optimizer: { kind: "adam", rate: 0.0000123456, beta2: 0.99999 },
  length: { updates: 20 },
  runs: [
    { name: "A run with a long and descriptive name", schedule: { kind: "inverse-time" } },
    { name: "Overshoots", optimizer: { kind: "sgd", rate: 1 }, batch: { size: 4, sampling: "reshuffle" } },
  ],
};

/** Each scene's address, and which tabs to visit at each size. */
const scenes = {
  "the overview": [""],
  "two classes": ["?problem=house", "Landscape", "Training"],
  "a line fit": ["?problem=line", "Noise", "Dataset"],
  "a network": ["?problem=circle", "Network", "Step"],
  "a function of two weights": ["?problem=beale", "Loss", "Rule"],
  "a function of one weight": ["?problem=cubic", "Sweep"],
  "long names and numbers": [`#${encodeExperiment({ version: 1, ...crowded })}`, "Rule", "Step", "Training"],
  "a typed function": ["?problem=function"],
  "a lesson": ["?lesson=momentum&step=5"],
};

for (const [scene, [address, ...tabs]] of Object.entries(scenes)) {
  test(`nothing is cut or covered in ${scene}, at any size in either font`, async ({ app, page }) => {
    await page.setViewportSize(screens[0]);
    await app.arrive(address);
    const faults = new Set();
    for (const tab of tabs.length > 0 ? tabs : [undefined]) {
      // A phone offers every panel in one place.
      await resize(page, screens[0]);
      await app.settled();
      if (tab) await app.showTab(tab);
      for (const font of fonts)
        for (const screen of screens) {
          await resize(page, screen, font);
          for (const fault of await lastingFaults(page)) faults.add(`${tab}, ${screen.width}, ${font}: ${fault}`);
        }
    }
    expect([...faults]).toEqual([]);
  });
}

test("on a projector, a network's results need no scrolling", async ({ app, page }) => {
  await app.arrive("?problem=circle");
  await resize(page, screens[2]);
  const [first, further] = ["Updates", "Held-out accuracy"].map((name) => page.getByRole("columnheader", { name }));
  await expect(further).toBeHidden();
  await expect(page.locator("dl-results")).toBeInViewport({ ratio: 1 });
  await app.press("More results");
  await expect(further).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Enter");
  await expect(first).toBeVisible();
});

test("on a small projector, two large plots leave room for a notice and every run's results", async ({ app, page }) => {
  await app.arrive("?problem=line");
  for (let added = 0; added < 2; added++) await app.press("Add a run");
  await app.type("Learning rate", "2.1");
  for (const screen of screens.filter(({ presenter }) => presenter)) {
    await resize(page, screen);
    const plots = await page.locator("dl-stage canvas").all();
    expect(plots).toHaveLength(2);
    for (const plot of plots) expect((await plot.boundingBox()).height).toBeGreaterThan(200);
    await expect(page.locator("dl-results table.front tr").last()).toBeInViewport({ ratio: 0.99 });
  }
});

test("on a phone, divergence leaves the rate where it was, and its remedy rescues every run", async ({ app, page }) => {
  await page.setViewportSize(screens[0]);
  await app.arrive("?problem=line");
  const rate = page.getByRole("slider", { name: "Learning rate" });
  await rate.focus();
  const place = await rate.boundingBox();
  await rate.press("End");
  await expect(page.locator(".notice")).toContainText("3 runs diverge");
  expect(await rate.boundingBox()).toEqual(place);
  await app.press("Why?");
  await expect(page.locator(".notice")).toContainText("above the stability limit");
  await app.press("Lower the rate to 0.3");
  for (const row of await app.table()) expect(Number(row["R²"])).toBeGreaterThan(0.9);
});

test("the zoom buttons keep off the minimum, and a new run is in view", async ({ app, page }) => {
  await app.arrive("?problem=line");
  await page.setViewportSize(screens[0]);
  await app.showTab("Landscape");
  await expect(page.locator(".zoom")).toHaveClass(/bottom|left/);
  await page.setViewportSize({ width: 1366, height: 600 });
  for (let added = 0; added < 5; added++) await app.press("Add a run");
  await expect(page.locator("dl-runs .selected")).toBeInViewport({ ratio: 0.95 });
  await resize(page, { width: 1280, height: 540, presenter: true });
  await expect(page.locator("dl-runs .selected")).toBeInViewport({ ratio: 0.95 });
});

test("the search for cut and covered text finds some", async ({ app, page }) => {
  await app.arrive();
  await page.locator("dl-workbench").evaluate((lab) => {
    lab.querySelector("dl-tally").style.cssText = "width: 9em; overflow: auto";
    lab.querySelector(".observation").style.translate = "0 -2em";
    lab.querySelector(".value").style.width = "2em";
  });
  const faults = (await page.evaluate(findClipped)).join("\n");
  for (const fault of [/is cut/, /overlap/, /"0.05" does not fit/]) expect(faults).toMatch(fault);
});

for (const address of ["", "?problem=circle", "?lesson=momentum&step=5"]) {
  test(`a plot is in view at every slider, on phones and at 200% zoom (${address})`, async ({ app, page }) => {
    await app.arrive(address);
    for (const [width, height] of [
      [375, 553],
      [844, 340],
      [683, 384],
    ]) {
      await resize(page, { width, height });
      const sliders = await page.getByRole("slider").all();
      expect(sliders.length).toBeGreaterThan(1);
      for (const slider of [...sliders, ...sliders.toReversed()]) {
        await slider.focus();
        await slider.evaluate((input) => input.scrollIntoView({ block: "nearest" }));
        const plot = page.locator("dl-stage canvas").last();
        await expect(plot).toBeInViewport({ ratio: 0.99 });
        const [a, b] = [await plot.boundingBox(), await slider.boundingBox()];
        expect(a.height).toBeGreaterThan(150);
        expect(b.y >= a.y + a.height || b.x >= a.x + a.width, "the plot does not cover the slider").toBe(true);
      }
    }
  });
}
