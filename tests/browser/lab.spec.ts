import { expect, test } from "./app.ts";

const crickets = { data: { kind: "crickets" }, model: { kind: "linear" }, start: [1, 1] };

test("every problem opens with runs that make progress", async ({ app, page }) => {
  await app.open("?problem=parabola");
  const browse = () => page.getByRole("button", { name: "Change problem" }).click();
  await browse();
  // MNIST has a test of its own.
  const tiles = page.locator("dialog .tile[aria-pressed]", { hasNotText: "MNIST" });
  const count = await tiles.count();
  expect(count).toBeGreaterThanOrEqual(18);
  for (let i = count - 1; i >= 0; i--) {
    const name = await tiles.nth(i).textContent();
    const before = JSON.stringify(await app.experiment());
    await tiles.nth(i).click();
    await expect.poll(async () => JSON.stringify(await app.experiment())).not.toBe(before);
    await app.settled();
    const falls = await page.evaluate(() =>
      document.querySelector("descent-lab").lab.picture.runs.map(({ curve: { loss } }) => loss.at(-1) / loss[0]),
    );
    expect(Math.min(...falls), name).toBeLessThan(0.6);
    expect(Math.max(...falls), name).toBeLessThan(1.01);
    await expect(page.locator(".notice")).toHaveCount(0);
    await browse();
  }
});

test("runs are added, renamed, hidden and removed, and every edit undoes", async ({ app, page }) => {
  await app.load({ ...crickets, optimizer: { rate: 0.001 } });
  const names = async () => (await app.table()).map((row) => row.Run);
  const first = await app.experiment();
  await app.press("Duplicate Run 1");
  await app.press("Rename Run 1 copy");
  await app.type("Name of the run", "<b>Fast</b>");
  await app.type("Learning rate", "0.005");
  expect(await names()).toEqual(["Run 1", "<b>Fast</b>"]);
  const [slow, fast] = await app.weights();
  expect(fast[0]).toBeGreaterThan(slow[0]);
  await app.press("Hide Run 1");
  expect(await names()).toEqual(["<b>Fast</b>"]);
  for (let i = 0; i < 6; i++) await app.press("Add a run");
  await expect(page.getByRole("button", { name: "Add a run" })).toBeDisabled();
  await app.press("Remove Run 8");
  const last = await app.experiment();
  expect(last.runs).toHaveLength(7);

  for (let i = 0; i < 11; i++) await page.keyboard.press("Control+z");
  expect(await app.experiment()).toEqual(first);
  for (let i = 0; i < 11; i++) await page.keyboard.press("Control+Shift+z");
  expect(await app.experiment()).toEqual(last);
});

test("a branch shares its parent's past and then follows its own settings", async ({ app, page }) => {
  await app.load({
    model: { kind: "parabola" },
    optimizer: { rate: 0.1 },
    start: [3],
    length: { updates: 4 },
    view: { cursor: 2 },
  });
  await app.press("Branch Run 1 at the cursor");
  await app.type("Learning rate", "0.25");
  const [[parent], [branch]] = await app.weights();
  expect(parent).toBeCloseTo(1 + 2 * 0.8 ** 4, 12);
  expect(branch).toBeCloseTo(1 + 2 * 0.8 ** 2 * 0.5 ** 2, 12);
  await page.getByRole("slider", { name: "Cursor" }).fill("1000");
  await app.settled();
  const weights = await app.weights();
  expect(weights[1]).toEqual(weights[0]);
});

test("a diverged run says when and why, and offers two remedies", async ({ app, page }) => {
  const notice = page.locator(".notice");
  await app.load({ ...crickets, optimizer: { rate: 0.1 } });
  await expect(page.locator(".limit")).toHaveText("unstable above 0.00712");
  await expect(notice).toContainText(/diverged after \d+ updates.*above the stability limit of 0\.007117/s);
  for (const tab of ["This step", "Gradient noise", "Sweep"]) {
    await app.press(tab, "tab");
    expect(await page.locator("dl-workbench").innerHTML()).not.toMatch(/NaN|undefined|Infinity/);
  }
  await app.press("Lower the rate to 0.004");
  await expect(notice).toHaveCount(0);
  await app.press("Undo");
  await notice.getByRole("button", { name: "Standardise" }).click();
  await app.settled();
  expect((await app.table())[0]["In the data's units"]).toBe("(25.2323, 3.29109)");
});

test("a setup the engine refuses is explained and can be undone", async ({ app, page }) => {
  await app.load({ data: { kind: "xor" }, model: { kind: "network" }, length: { updates: 10 } });
  const before = await app.weights();
  await app.type("Units in each layer", Array(13).fill(2).join());
  await expect(page.getByRole("alert")).toContainText(/Units in each layer.*12/);
  await page.getByRole("alert").getByRole("button", { name: "Undo" }).click();
  await app.settled();
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await app.weights()).toEqual(before);
});

test("options and symbols explain themselves on hover and on focus", async ({ app, page }) => {
  await app.open();
  const tip = page.getByRole("tooltip");
  await page.locator("label", { hasText: "Batch size" }).hover();
  await expect(tip).toHaveText(/How many rows/);
  await app.press("This step", "tab");
  await page.keyboard.press("Tab");
  await page.getByRole("term").filter({ hasText: "gradient" }).focus();
  await expect(tip).toHaveText(/slope of the batch's loss/);
  await page.keyboard.press("Escape");
  await expect(tip).toBeHidden();
});

test("presenter mode enlarges the type, and a panel can fill the screen", async ({ app, page }) => {
  await app.open();
  const size = () =>
    page.locator("dl-results").evaluate((table) => Number.parseFloat(getComputedStyle(table).fontSize));
  const usual = await size();
  await app.press("Presenter mode");
  expect(await size()).toBeGreaterThan(1.15 * usual);
  await app.showTab("Landscape");
  await app.press("Fill the screen with Landscape");
  await expect(page.locator(".slot")).toHaveCount(1);
  const { width, height } = await page.locator("dl-landscape canvas").boundingBox();
  expect(width * height).toBeGreaterThan(0.65 * (await page.evaluate(() => innerWidth * innerHeight)));
  await app.press("Back to all panels");
  await expect(page.locator(".slot")).toHaveCount(2);
});

test("a shared rate is marked with the lowest limit among its runs", async ({ app, page }) => {
  const runs = [{ name: "Heavy", optimizer: { kind: "momentum", beta: 0.5 } }, { name: "Plain" }];
  await app.load({ model: { kind: "ravine" }, optimizer: { rate: 1 }, runs });
  await expect(page.locator(".limit")).toHaveText("Plain: unstable above 2");
  await app.press("Learning rate for Heavy only");
  await expect(page.locator(".limit")).toHaveText("unstable above 6");
});

test("a search leads to the run that has a setting, and Step goes on from a branch", async ({ app, page }) => {
  await app.open("?problem=ravine");
  await page.getByRole("searchbox", { name: "Find a setting" }).fill("momentum factor");
  await app.press("Select Momentum");
  await expect(page.getByRole("slider", { name: "Momentum factor" })).toBeVisible();

  for (let steps = 0; steps < 3; steps++) await app.press("Step one update");
  await app.press("Branch Momentum at the cursor");
  await app.press("Step one update");
  expect((await app.experiment()).view.cursor).toBe(4);
  await app.press("To the end");
  await app.type("Length", "2");
  await app.press("Step one update");
  expect((await app.experiment()).view.cursor).toBe(1);
});

test("one press rescues a network from a huge rate, and a notice leaves the focus to Play", async ({ app, page }) => {
  await app.open("?problem=circle");
  const play = page.getByRole("button", { name: "Play", exact: true });
  await app.type("Learning rate", "1000");
  await page.getByRole("button", { name: /^Lower the rate/ }).press("Enter");
  await app.settled();
  await expect(play).toBeFocused();
  for (const row of await app.table()) expect(Number.parseFloat(row.Accuracy)).toBeGreaterThan(90);
  await app.press("Undo");
  await page.locator(".notice").getByRole("button", { name: "Dismiss" }).press("Enter");
  await expect(play).toBeFocused();
});

test("a blank sheet announces no result", async ({ app, page }) => {
  await app.open("?problem=line");
  await app.type("Learning rate", "0.1");
  const status = page.locator("dl-notices > [role=status]");
  await expect(status).toContainText("Batch ends at loss");
  await app.press("Your data");
  await app.press("Draw points to fit");
  await expect(status).toBeEmpty();
});
