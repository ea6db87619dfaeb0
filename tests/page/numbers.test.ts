import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { placeAmong, stopsFor } from "../../web/controls/stops.ts";
import { readValue, writeValue } from "../../web/controls/typed.ts";
import { catalog } from "../../web/engine/catalog.generated.ts";
import { duration, fixed, parseNumber, short } from "../../web/experiment/format.ts";
import { corners, thin } from "../../web/plots/marks.ts";
import { numbersIn } from "./read.ts";

const seeded = { seed: 1, numRuns: 300 };
const options = Object.values(catalog.groups).flatMap((group) => [
  ...group.options,
  ...group.kinds.flatMap((kind) => kind.options),
]);

describe("numbers on screen", () => {
  test.each([
    [1.3334253508, 6, "1.33343"],
    [-0.00005, 3, "−5.00×10⁻⁵"],
    [29208.7, 4, "29,209"],
    [0.99996, 4, "1.000"],
    [Number.NaN, 4, "–"],
  ])("%d to %d digits is %s", (value, digits, text) => expect(fixed(value, digits)).toBe(text));

  test("any number reads back to within its last digit", () => {
    const magnitudes = fc.double({ min: 1e-300, max: 1e300, noNaN: true });
    fc.assert(
      fc.property(magnitudes, fc.constantFrom(1, -1), fc.integer({ min: 2, max: 12 }), (size, sign, digits) => {
        for (const write of [fixed, short]) {
          const [read] = numbersIn(write(sign * size, digits));
          expect(Math.abs(read / (sign * size) - 1)).toBeLessThanOrEqual(0.501 * 10 ** (1 - digits));
        }
      }),
      seeded,
    );
  });

  test("a duration takes the unit that keeps it short", () => {
    expect([0.000355, 0.0034, 0.99999, 43].map((seconds) => duration(seconds, 3))).toEqual([
      "355 µs",
      "3.4 ms",
      "1 s",
      "43 s",
    ]);
  });
});

describe("numbers as typed", () => {
  test.each([
    ["0,05", false, 0.05],
    ["−1.5e-3", false, -0.0015],
    ["1,234.5", false, 1234.5],
    ["10,000", true, 10_000],
    ["10.000", true, 10_000],
    ["10 000", true, 10_000],
    ["1e4", true, 10_000],
    ["ten", true, undefined],
  ])("%s", (text, whole, value) => expect(parseNumber(text, whole)).toBe(value));

  test.each(["0.5, -1.5", "(0.5,−1.5)", "0,5; -1,5", "0.5 -1.5"])("the start %s", (text) => {
    const start = catalog.options.find(({ key }) => key === "start");
    expect(readValue(start, text, 2)).toEqual([0.5, -1.5]);
    expect(() => readValue(start, text, 3)).toThrow(/must be 3 numbers/);
  });
});

describe("sliders", () => {
  test("every stop is allowed, survives being typed back, and lies at its own place", () => {
    const sliders = options.filter(({ slider, type }) => slider && type !== "integers");
    expect(sliders.length).toBeGreaterThan(15);
    for (const option of sliders) {
      const stops = stopsFor([option.slider.min, option.slider.max], option.slider.log, option.type === "integer");
      for (const [index, stop] of stops.entries()) {
        expect(readValue(option, writeValue(option, stop))).toBe(stop);
        expect(placeAmong(stops, stop)).toBe(index);
      }
    }
  });
});

test("a thinned curve keeps each pixel's highest and lowest point", () => {
  fc.assert(
    fc.property(fc.array(fc.integer(), { minLength: 1, maxLength: 400 }), (heights) => {
      const points = heights.map((y, i) => [i / 37, y]);
      const kept = thin(points, 1);
      for (let pixel = 0; pixel <= (heights.length - 1) / 37; pixel++) {
        const [all, some] = [points, kept].map((list) =>
          list.filter(([x]) => Math.floor(x) === pixel).map(([, y]) => y),
        );
        expect(some.length).toBeLessThanOrEqual(4);
        expect([Math.min(...some), Math.max(...some)]).toEqual([Math.min(...all), Math.max(...all)]);
      }
    }),
    seeded,
  );
});

describe("a line's corners", () => {
  const distance = ([x, y], [a, b], [c, d]) => {
    const share = ((x - a) * (c - a) + (y - b) * (d - b)) / ((c - a) ** 2 + (d - b) ** 2) || 0;
    const along = Math.max(0, Math.min(1, share));
    return Math.hypot(x - a - along * (c - a), y - b - along * (d - b));
  };

  test("pass within a tenth of a pixel of every point, in order", () => {
    const turn = fc.constantFrom(0, 0, 1e-3, -0.01, 0.2, Math.PI);
    const moves = fc.array(fc.tuple(turn, fc.integer({ min: 0, max: 9 })), { minLength: 1, maxLength: 200 });
    fc.assert(
      fc.property(moves, (steps) => {
        let [x, y, heading] = [0, 0, 0];
        const points = steps.map(([angle, length]) => {
          heading += angle;
          [x, y] = [x + length * Math.cos(heading), y + length * Math.sin(heading)];
          return [x, y];
        });
        const kept = corners(points);
        let next = 0;
        for (const point of points) {
          if (point === kept[next]) next++;
          else expect(distance(point, kept[next - 1], kept[next])).toBeLessThan(0.1);
        }
        expect(next).toBe(kept.length);
      }),
      seeded,
    );
  });

  test("are the ends of each straight stretch, and the gaps between them", () => {
    const heights = [0, 1, 2, 3, Number.NaN, 5, 6, 7];
    expect(corners(heights.map((y, x) => [x, y])).map(([x]) => x)).toEqual([0, 3, 4, 5, 7]);
  });
});
