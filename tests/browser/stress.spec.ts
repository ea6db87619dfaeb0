import { App, expect, test } from "./app.ts";

/** Uses whatever is on screen at random, without waiting for the engine. Runs in the page. */
async function walk({ seed, moves }) {
  const element = document.querySelector("descent-lab");
  const root = element.shadowRoot;
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (list) => list[Math.floor(random() * list.length)];
  const fire = (target, ...types) => {
    for (const type of types) target.dispatchEvent(new Event(type, { bubbles: true }));
  };
  const faults = new Set();
  const inspect = (text) =>
    /\bNaN\b|undefined|Infinity|\[object/.test(text) && faults.add(text.replace(/\s+/g, " ").slice(0, 300));
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    inspect(text);
    fillText.call(this, text, ...rest);
  };

  // The engine may refuse an experiment, but never a panel's question about one it has accepted.
  const { client } = element.lab;
  const ask = client.ask.bind(client);
  client.ask = (job, problem, request, listener, lane) => {
    const error = (message) => {
      if (!["train", "check"].includes(job)) faults.add(`${job}: ${message}`);
      listener.error(message);
    };
    return ask(job, problem, request, { ...listener, error }, lane);
  };

  const links = [];
  const texts = ["0", "1", "3", "0.5", "1e-12", "1e30", "-4", "all", "", "x", "2, 3", "40"];
  const tables = ["a,b,c\n1,2,yes\n2,1,no\n4,4,yes\n0,1,no", "x;y\n1,5;2\n2,5;4\n3;7", "k,y\n1,1\n1,2", "\n\n"];
  const use = (control) => {
    if (control.matches("select")) {
      control.selectedIndex = Math.floor(random() * control.options.length);
      fire(control, "change");
    } else if (control.matches("[type=range]")) {
      // The upper ends, millions of rows or updates, belong in the benchmarks.
      control.value = random() * control.max * (/Rows|Length/.test(control.ariaLabel) ? 0.6 : 1);
      fire(control, "input", "change");
    } else if (control.matches("input:not([type]), textarea")) {
      control.value = pick(control.matches("textarea") ? tables : texts);
      fire(control, "input", "change", "blur");
    } else if (control.matches("canvas, .start-handle")) {
      control.dispatchEvent(
        new KeyboardEvent("keydown", { key: pick(["ArrowLeft", "ArrowUp", "+", "-", "Enter"]), bubbles: true }),
      );
    } else control.click();
  };
  for (let move = 0; move < moves; move++) {
    const scope = root.querySelector("dialog[open]") ?? root;
    const controls = [
      ...scope.querySelectorAll("button, select, summary, textarea, canvas[tabindex], input:not([type=file])"),
    ];
    const chance = random();
    if (chance < 0.02) links.push(location.hash);
    else if (chance < 0.03) location.hash = pick([...links, "#damaged"]);
    else if (chance < 0.05) {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pick(tables));
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    } else if (chance < 0.09 && scope !== root) scope.close();
    else
      use(pick(controls.filter((control) => control.checkVisibility() && !/^Fill the screen/.test(control.ariaLabel))));
    await (random() < 0.6 ? element.updateComplete : new Promise(requestAnimationFrame));
    if (move % 5 === 0)
      inspect(
        root.querySelector(".lab").textContent.match(/.{0,80}(\bNaN\b|undefined|Infinity|\[object).{0,40}/s)?.[0] ?? "",
      );
  }
  await new Promise(requestAnimationFrame);
  root.querySelector("dialog[open]")?.close();
  await element.pause();
  return [...faults];
}

/** Everything the panels say. How many points a curve gets depends on the machine's speed, so curves are left out. */
async function shown({ page }) {
  const summaries = await page.evaluate(() =>
    [...document.querySelector("descent-lab").shadowRoot.querySelectorAll("dl-stage canvas")].map(
      ({ ariaLabel }) => ariaLabel,
    ),
  );
  expect(summaries.length).toBeGreaterThan(0);
  return {
    summaries,
    results: await page.evaluate(() => document.querySelector("descent-lab").results.map(({ curve, ...rest }) => rest)),
  };
}

// Set these in the environment for other walks, or more.
const firstSeed = Number(process.env.STRESS_SEED ?? 1);
for (let seed = firstSeed; seed < firstSeed + Number(process.env.STRESS_WALKS ?? 3); seed++) {
  test(`a random walk over the page ends as the same experiment opened fresh (seed ${seed})`, async ({
    app,
    context,
  }) => {
    await app.open();
    expect(await app.page.evaluate(walk, { seed, moves: 400 })).toEqual([]);
    await app.page.evaluate(async () => {
      const element = document.querySelector("descent-lab");
      Object.assign(element, { panels: "data landscape network loss step noise results" });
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
    });
    await app.settled();

    const fresh = new App(await context.newPage());
    await fresh.open();
    await fresh.page.evaluate(() =>
      document.querySelector("descent-lab").setAttribute("panels", "data landscape network loss step noise results"),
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
