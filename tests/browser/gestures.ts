/**
 * Touch and focus, in any browser. A driver has `visit(address)`, `evaluate(expression)`, `press(key)`, and
 * `touch(points)`, which puts a finger on the first point and lifts it from the last.
 */
import { expect } from "@playwright/test";

const lab = 'document.querySelector("descent-lab")';

function pageOf(driver) {
  const run = (script, ...values) => driver.evaluate(`(${script})(${lab}, ...${JSON.stringify(values)})`);
  const settled = () =>
    run(async (element) => {
      await element.settled();
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
  const find = (element, selector, words) =>
    [...element.shadowRoot.querySelectorAll(selector)].find(
      (found) => found.getClientRects().length > 0 && (found.ariaLabel ?? found.textContent).includes(words),
    );
  const on = (selector, words, script) =>
    driver.evaluate(`(${script})((${find})(${lab}, ...${JSON.stringify([selector, words])}))`);
  return {
    run,
    settled,
    async open(address) {
      await driver.visit(address);
      await settled();
    },
    experiment: () => run((element) => element.experiment),
    has: (selector) => run((element, selector) => element.shadowRoot.querySelector(selector) !== null, selector),
    /** Brings an element into view, and gives the point at a share of its width. */
    async point(selector, words = "", share = 0.5) {
      const { left, top, width, height } = await on(selector, words, (found) => {
        found.scrollIntoView({ block: "nearest" });
        return found.getBoundingClientRect().toJSON();
      });
      return [Math.round(left + share * width), Math.round(top + height / 2)];
    },
    async touch(from, [across, down] = [0, 0]) {
      const shares = across || down ? [0, 0.05, 0.1, 0.2, 0.4, 0.7, 1] : [0];
      await driver.touch(shares.map((share) => [from[0] + share * across, from[1] + share * down].map(Math.round)));
      await settled();
    },
    async key(key, selector, words = "") {
      if (selector) await on(selector, words, (found) => found.focus());
      await driver.press(key);
      await settled();
    },
    /** Whether the focus is on something that can be seen, within this part of the lab. */
    focusIn: (selector) =>
      run((element, selector) => {
        const focused = element.shadowRoot.activeElement;
        return Boolean(focused?.closest(selector)) && focused.getClientRects().length > 0;
      }, selector),
  };
}

export const touches = {
  async "a swipe that starts on a slider or a plot changes nothing, and a drag or a tap does"(driver) {
    const page = pageOf(driver);
    await page.open("?problem=ravine");
    const before = await page.experiment();
    for (const [selector, words] of [
      ["[type=range]", "Learning rate"],
      ["[type=range]", "Cursor"],
      ["dl-stage canvas", ""],
    ]) {
      await page.touch(await page.point(selector, words, 0.25), [4, -90]);
      expect(await page.experiment(), words).toEqual(before);
    }
    const rate = async () => (await page.experiment()).runs[0].optimizer.rate;
    await page.touch(await page.point("[type=range]", "Learning rate", 0.15));
    const tapped = await rate();
    expect(tapped).toBeLessThan(0.3);
    await page.touch(await page.point("[type=range]", "Learning rate", 0.15), [40, 3]);
    expect(await rate()).toBeGreaterThan(2 * tapped);
    await page.key("Enter", "button", "Undo");
    expect(await rate()).toBe(tapped);
  },

  async "a tap outside a dialog only closes it"(driver) {
    const page = pageOf(driver);
    await page.open("?problem=ravine");
    await page.key("Enter", "button", "Change problem");
    // A button lies behind the whole of the backdrop.
    await page.run((element) => {
      const button = document.body.appendChild(document.createElement("button"));
      button.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%; z-index: 9";
      button.onclick = () => element.setAttribute("data-pressed", "");
    });
    await page.touch([200, 3]);
    expect(await page.has("dialog[open]")).toBe(false);
    expect(await page.run((element) => element.hasAttribute("data-pressed"))).toBe(false);
  },
};

export const focuses = {
  async "the focus stays near whatever had it and went away"(driver) {
    const page = pageOf(driver);
    const expectFocusIn = (selector) => expect.poll(() => page.focusIn(selector), { message: selector }).toBe(true);
    await page.open("");
    await page.key("Enter", ".first-lesson");
    await expectFocusIn("dl-lesson");
    await page.key("Enter", "button", "Leave the lesson");
    await expectFocusIn(".body");
    expect(await page.has("dl-intro")).toBe(true);

    await page.open("?problem=ravine");
    await page.key("End", "[type=range]", "Learning rate");
    await page.key("Enter", ".notice button", "Lower the rate");
    await expectFocusIn(".play");
    await page.key("+", "dl-stage canvas");
    await page.key("Enter", "button", "Fit the runs");
    await expectFocusIn(".slot");
    await page.key("Enter", "button", "Fill the screen");
    await page.key("Escape", "[type=range]", "Learning rate");
    await expectFocusIn(".main");
    await page.key("Enter", "button", "Change problem");
    await page.key("Escape");
    await expectFocusIn(".problem");
  },
};
