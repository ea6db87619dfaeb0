import { expect, test } from "./app.ts";

for (const [name, options, rules] of [
  ["light", { colorScheme: "light" }],
  // Only the colours differ from the light theme's.
  ["dark", { colorScheme: "dark" }, ["color-contrast", "link-in-text-block"]],
  ["320 px", { viewport: { width: 320, height: 640 } }],
]) {
  test.describe(name, () => {
    test.use(options);

    test("axe finds nothing in any panel, and nothing scrolls sideways", async ({ app, page }) => {
      await app.arrive();
      await app.expectAccessible(rules);
      await app.load({
        data: { kind: "circle", holdOut: 0.2 },
        model: { kind: "network", hidden: [3] },
        batch: { size: 4 },
        optimizer: { kind: "adam" },
        length: { updates: 30 },
        runs: [..."ABCDEFG"]
          .map((run) => ({ name: run }))
          .concat({ name: "H", optimizer: { kind: "sgd", rate: 1e60 } }),
      });
      const settings = page.locator("dl-settings").getByRole("tab");
      for (const [i, tab] of [/Network/, /step/i, /noise/i, /Sweep/].entries()) {
        await settings.nth(i + 1).click();
        await app.showTab(tab);
        await app.expectAccessible(rules);
        expect(await page.locator("dl-workbench").evaluate((lab) => lab.scrollWidth - lab.clientWidth)).toBe(0);
      }
      await page.getByRole("button", { name: "Change problem" }).press("Enter");
      await app.expectAccessible(rules);
    });
  });
}

test("a student can find a rate that diverges, mend it and check a step, by keyboard alone", async ({ app, page }) => {
  await app.open();
  const tabTo = async (target) => {
    const handle = await target.elementHandle();
    for (let presses = 0; presses < 150; presses++) {
      if (await handle.evaluate((element) => element.matches(":focus"))) return;
      await page.keyboard.press("Tab");
    }
    throw new Error(`Tab never reaches ${target}`);
  };
  const use = async (role, name, ...keys) => {
    await tabTo(page.getByRole(role, { name }).first());
    for (const key of keys) await page.keyboard.press(key);
    await app.settled();
  };
  await use("button", "Change problem", "Enter");
  await use("button", "Crickets", "Enter");
  await expect(page.locator("dl-data canvas")).toHaveAccessibleName(/^15 training rows/);
  await use("slider", "Learning rate", "End");
  await expect(page.getByRole("status").filter({ hasText: "Batch diverges." })).toHaveCount(1);
  await use("button", /Lower the rate/, "Enter");
  await expect(page.locator(".notice")).toHaveCount(0);
  await use("textbox", "Learning rate", "1", "Enter");
  await use("button", /^Start/, "ArrowRight", "ArrowUp");
  await use("tab", "Loss", "ArrowRight");
  await use("slider", "Cursor", "Home", "ArrowRight");
  await expect(page.locator("dl-step")).toContainText("update 1, from all 15 rows");
  // At a rate of 1, one step on standardised data lands on the least-squares line.
  expect((await app.table())[0]["In the data's units"]).toBe("(25.2323, 3.29109)");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("taps work, and the plot stays in view beside the controls", async ({ app, page }) => {
    await app.open();
    await page.getByRole("tab", { name: "Landscape" }).tap();
    await app.settled();
    await page.locator("dl-landscape canvas").tap({ position: { x: 150, y: 200 } });
    expect((await app.experiment()).start).toHaveLength(3);
    await page.getByRole("slider", { name: "Label noise" }).tap();
    expect((await app.experiment()).data.noise).toBeGreaterThan(1);
    await expect(page.locator("dl-landscape canvas")).toBeInViewport({ ratio: 1 });
    await page.locator("label", { hasText: "Label noise" }).tap();
    await expect(page.getByRole("tooltip")).toContainText("sigmoid");
  });
});
