import fc from "fast-check";
import { expect, test } from "vitest";
import { Labels } from "../../web/plots/labels.ts";
import { fitted } from "../../web/plots/text.ts";

/** A surface whose letters are 7 wide, and which lists the boxes of what is written on it, and where lines end. */
function surfaceOf(written = [], ends = []) {
  let at = [0, 0];
  const methods = {
    measureText: (words) => ({ width: 7 * words.length }),
    translate: (x, y) => {
      at = [x, y];
    },
    lineTo: (x, y) => {
      ends[written.length] = [x, y];
    },
    fillText: (words) => written.push({ left: at[0], right: at[0] + 7 * words.length, middle: at[1] }),
  };
  return { ctx: new Proxy(methods, { get: (own, name) => own[name] ?? (() => {}) }), theme: { font: "test" } };
}

test("eight names crowded round a point are all written, inside the plot and clear of each other", () => {
  const near = fc.tuple(fc.nat(12), fc.nat(12));
  fc.assert(
    fc.property(fc.nat(388), fc.nat(238), fc.array(near, { minLength: 8, maxLength: 8 }), (x, y, offsets) => {
      const [written, ends] = [[], []];
      const labels = new Labels(surfaceOf(written, ends), { left: 0, top: 0, right: 400, bottom: 250 });
      for (const [dx, dy] of offsets) labels.place("Mini-batch", [x + dx, y + dy], {});
      expect(written).toHaveLength(8);
      for (const [i, a] of written.entries()) {
        expect(a.left >= 0 && a.right <= 400 && a.middle >= 6.9 && a.middle <= 243.1).toBe(true);
        const [endX, endY] = ends[i] ?? [a.left, a.middle];
        const touches = endX > a.left - 2.1 && endX < a.right + 2.1 && Math.abs(endY - a.middle) < 7.1;
        expect(touches, "its leader ends at it").toBe(true);
        for (const b of written.slice(i + 1)) {
          expect(a.right <= b.left || b.right <= a.left || Math.abs(a.middle - b.middle) > 13.9).toBe(true);
        }
      }
    }),
    { seed: 1 },
  );
});

test("shortened text keeps a number whole or drops it", () => {
  const words = "slope −1.2345×10⁻⁵ at 12,345";
  const shown = Array.from({ length: words.length + 1 }, (_, letters) => fitted(surfaceOf(), words, 7 * letters));
  const numbers = new Set(shown.flatMap((text) => text.match(/−?\d[^ …]*/g) ?? []));
  expect([...numbers]).toEqual(["−1.2345×10⁻⁵", "12,345"]);
});
