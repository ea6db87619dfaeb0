import { loadEngine } from "../../dist/engine.js";
import { expect, numbersIn, test } from "./app.ts";

const engine = await loadEngine();
const sizes = ["all", 1, 50];

function race({ updates = 10_000, seed = 1, data = {}, rate = 0.05, sampling = "replacement" } = {}) {
  return sizes.map((size) => {
    const trainer = engine.createTrainer({
      seed,
      data: { kind: "half-plane", rows: 10_000, ...data },
      model: { kind: "logistic" },
      batch: { size, sampling },
      optimizer: { rate },
    });
    const result = { ...trainer.run(updates), loss: trainer.loss() };
    trainer.dispose();
    return result;
  });
}

const weightsOf = (runs) => runs.map(({ weights }) => weights);

test.beforeEach(({ app }) => app.open());

test("the full lab opens on the lecture's race", async ({ app, page }) => {
  await test.step("opens on the lecture's three runs, with the engine's numbers", async () => {
    const expected = race();
    const rows = await app.table();
    expect(rows.map((row) => row.Run)).toEqual(["Batch", "SGD", "Mini-batch"]);
    expect(rows.map((row) => row.Examples)).toEqual(["100,000,000", "10,000", "500,000"]);
    rows.forEach((row, i) => {
      expect(numbersIn(row.Loss)).toEqual([Number(expected[i].loss.toPrecision(4))]);
      expect(numbersIn(row["Weights w₀, w₁, w₂"])).toEqual(expected[i].weights.map((w) => Number(w.toPrecision(4))));
      expect(row.Time).toMatch(/^[\d.]+ [mµ]?s$/);
    });
    const [batch, sgd, mini] = rows.map((row) => numbersIn(row["Loss noise"])[0]);
    expect(batch).toBe(0);
    expect(sgd / mini).toBeGreaterThan(5);
  });

  await test.step("the plots, the timeline and the main controls fit a laptop's screen", async () => {
    for (const part of await page.locator(".slot, dl-timeline, dl-results, dl-runs, dl-control").all()) {
      await expect(part).toBeInViewport({ ratio: 1 });
    }
  });

  await test.step("each plot is drawn in every run's colour", async () => {
    for (const panel of ["dl-data", "dl-landscape", "dl-loss"]) {
      const counts = await page.locator(`${panel} canvas`).evaluate((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const pixels = new Uint32Array(data.buffer);
        return [0xffb27200, 0xff005ed5, 0xff739e00].map((colour) => pixels.filter((pixel) => pixel === colour).length);
      });
      expect(Math.min(...counts), panel).toBeGreaterThan(0);
    }
  });

  await test.step("hovering over the loss chart gives exact values", async () => {
    await page.locator("dl-loss canvas").hover({ position: { x: 300, y: 80 } });
    await app.settled();
    const [updates] = numbersIn(await page.locator(".readout th").first().textContent());
    const losses = await page.locator(".readout td:first-of-type").allTextContents();
    expect(updates).toBeGreaterThan(2000);
    expect(losses.flatMap(numbersIn)).toEqual(race({ updates }).map(({ loss }) => Number(loss.toPrecision(6))));
  });

  await test.step("a bad value is named and changes nothing", async () => {
    const before = await app.experiment();
    await app.type("Batch size", "2.5");
    await expect(page.getByRole("alert")).toHaveText(/Batch size must be a whole number from 1 to .* or “all”/);
    await app.type("Learning rate", "fast");
    await expect(page.getByText("Learning rate must be a number from 0 up.")).toBeVisible();
    expect(await app.experiment()).toEqual(before);
  });
});

test("every control retrains the runs", async ({ app }) => {
  await app.type("Length", "500");
  await app.type("Learning rate", "0,2");
  await app.type("Rows", "2,000");
  await app.type("Label noise", "1");
  await app.type("Seed", "7");
  await app.choose("Sampling", "Reshuffled");
  const settings = { updates: 500, rate: 0.2, seed: 7, data: { rows: 2000, noise: 1 }, sampling: "reshuffle" };
  expect(await app.weights()).toEqual(weightsOf(race(settings)));

  await app.type("Batch size", "1");
  const [, sgd, mini] = await app.weights();
  expect(mini).toEqual(sgd);

  await app.choose("Unit of length", "epochs");
  await app.type("Length", "3");
  expect((await app.table()).map((row) => [row.Updates, row.Examples])).toEqual([
    ["3", "6,000"],
    ["6,000", "6,000"],
    ["6,000", "6,000"],
  ]);
});

test("dragging a slider retrains before it is let go, and undoes as one edit", async ({ app, page }) => {
  const before = await app.weights();
  const box = await page.getByRole("slider", { name: "Learning rate" }).boundingBox();
  await page.mouse.move(box.x + 0.43 * box.width, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + 0.6 * box.width, box.y + box.height / 2, { steps: 8 });
  await app.settled();
  const { rate } = (await app.experiment()).optimizer;
  expect(rate).toBeGreaterThan(0.1);
  expect(await app.weights()).toEqual(weightsOf(race({ rate })));
  await page.mouse.up();
  await app.press("Undo");
  expect(await app.weights()).toEqual(before);
});

test("the cursor moves through the runs", async ({ app, page }) => {
  await test.step("Step, Back, Play and the scrubber move through the runs", async () => {
    await app.press("To the start");
    expect(await app.weights()).toEqual(sizes.map(() => [0, 0, 0]));
    for (let i = 0; i < 3; i++) await app.press("Step one update");
    await app.press("Back one update");
    expect(await app.weights()).toEqual(weightsOf(race({ updates: 2 })));

    await page.getByRole("slider", { name: "Cursor" }).fill("500");
    await app.settled();
    expect(await app.weights()).toEqual(weightsOf(race({ updates: 2500 })));

    await page.getByRole("button", { name: "Play", exact: true }).click();
    await expect.poll(async () => (await app.experiment()).view.cursor).toBeGreaterThan(2600);
    await app.press("Pause");
    expect(await app.weights()).toEqual(weightsOf(race({ updates: (await app.experiment()).view.cursor })));
  });

  await test.step("after moves in quick succession, the numbers are those of the last", async () => {
    await app.showTab("This step");
    await page.evaluate(async () => {
      const { lab } = document.querySelector("descent-lab");
      for (let cursor = 1; cursor <= 7; cursor++) {
        lab.player.seek(cursor);
        await lab.pending.until(() => lab.atCursor);
      }
    });
    await app.settled();
    expect((await app.table()).map((row) => row.Updates)).toEqual(["7", "7", "7"]);
    expect(await page.locator("dl-step").textContent()).toContain("update 7,");
  });

  await test.step("by examples seen, the runs are compared at equal work", async () => {
    await app.press("Examples");
    await page.getByRole("slider", { name: "Cursor" }).fill("1000");
    await app.settled();
    expect((await app.table()).map((row) => row.Updates)).toEqual(["1", "10,000", "200"]);
  });
});
