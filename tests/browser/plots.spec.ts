import { expect, numbersIn, test } from "./app.ts";

const blobs = { data: { kind: "blobs" }, model: { kind: "logistic" }, length: { updates: 40 } };

test("the start handle stays in sight and in focus at the map's edge", async ({ app, page }) => {
  await app.open("?problem=ravine");
  const handle = page.locator(".start-handle");
  for (let presses = 0; presses < 4; presses++) await handle.press("Shift+ArrowLeft");
  await app.settled();
  await expect(handle).toBeVisible();
  await expect(handle).toBeFocused();

  await test.step("as it loses the focus to a slider, that drag still undoes as one", async () => {
    const rate = page.getByRole("textbox", { name: "Learning rate" });
    const before = await rate.inputValue();
    const { x, y, width, height } = await page.getByRole("slider", { name: "Learning rate" }).boundingBox();
    await page.mouse.move(x + 0.2 * width, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + 0.4 * width, y + height / 2, { steps: 4 });
    await page.mouse.up();
    await expect(rate).not.toHaveValue(before);
    await app.press("Undo");
    await expect(rate).toHaveValue(before);
  });

  await test.step("its drag ends if it leaves the screen, so that later edits undo one by one", async () => {
    await handle.press("ArrowRight");
    await page.evaluate(() => Object.assign(document.querySelector("descent-lab"), { panels: "loss" }).settled());
    for (const rate of ["0.2", "0.3"]) await app.type("Learning rate", rate);
    await app.press("Undo");
    await expect(page.getByRole("textbox", { name: "Learning rate" })).toHaveValue("0.2");
  });
});

test("a click on a seed's end gives the run that very loss", async ({ app, page }) => {
  await app.load({ ...blobs, batch: { size: 1 }, view: { tabs: ["sweep"], sweep: "seeds" } });
  const canvas = page.locator("dl-sweep canvas");
  const { width, height } = await canvas.boundingBox();
  await canvas.click({ position: { x: width - 100, y: height / 3 } });
  await app.settled();
  const [seed, loss] = numbersIn(
    await page
      .locator(".readout")
      .innerText()
      .then((text) => text.replace("Run 1", "")),
  );
  expect((await app.experiment()).batch.seed).toBe(seed);
  expect(numbersIn((await app.table())[0].Loss)[0]).toBeCloseTo(loss, 3);
});

test("a panel that is put away frees its canvas, and thumbnails are drawn whatever the problem", async ({
  app,
  page,
}) => {
  await app.open("?problem=ravine");
  const canvas = await page.locator("dl-loss canvas").elementHandle();
  await app.press("This step", "tab");
  expect(await canvas.evaluate(({ width }) => width)).toBe(0);
  await app.press("Lessons");
  await page.locator(".lesson-tile").first().click();
  await app.settled();
  await app.press("Lessons");
  const inked = (canvases) =>
    canvases.map((one) => one.getContext("2d").getImageData(0, 0, one.width, one.height).data.some(Boolean));
  expect(new Set(await page.locator("dl-thumbnail canvas").evaluateAll(inked))).toEqual(new Set([true]));
});

test("a costly network is drawn from a sample, and a costlier update is refused", async ({ app, page }) => {
  await app.open("?problem=ravine");
  const model = { kind: "network", hidden: [64, 64, 64, 64, 64, 64] };
  const data = { kind: "spiral", rows: 700_000 };
  await page.evaluate(() => document.querySelector("descent-lab").setAttribute("panels", "data loss results"));
  await app.load({ data, model, batch: { size: 10 }, length: { updates: 3 } });
  await expect(page.locator("dl-results")).toContainText(/from a sample of [\d,]+ rows/);
  await app.type("Batch size", "all");
  await expect(page.getByRole("alert")).toContainText("but the limit is 3");
  await app.type("Batch size", "5");
  expect((await app.table())[0].Examples).toBe("15");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a tap on the loss gives its values, and no number runs off the screen", async ({ app, page }) => {
    await app.open("?problem=house");
    await app.press("Loss", "tab");
    await page.locator("dl-loss canvas").tap();
    await expect(page.locator(".readout td").first()).toHaveText(/^0\.\d{6}$/);
    const rights = (cells) => Math.max(...cells.map((cell) => cell.getBoundingClientRect().right));
    await expect.poll(() => page.locator(":is(.readout, dl-results) td").evaluateAll(rights)).toBeLessThanOrEqual(360);
  });
});

test("the 3D view and an exported picture both say that a run diverged", async ({ app, page }) => {
  await app.load({ model: { kind: "ravine" }, runs: [{ name: "Calm" }, { name: "Wild", optimizer: { rate: 30 } }] });
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (words, ...place) {
      window.written.push([this.canvas.closest("dl-landscape") !== null, words]);
      fillText.call(this, words, ...place);
    };
  });
  const written = () => page.evaluate(() => window.written);
  await app.press("3D");
  await expect.poll(written).toContainEqual([true, "Wild (diverged)"]);
  await app.press("Export");
  await expect.poll(written).toContainEqual([false, expect.stringMatching(/^Wild \(.*updates, diverged\)$/)]);
});
