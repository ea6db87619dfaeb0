import { readFileSync } from "node:fs";
import { cross, min, range } from "d3-array";
import { lab, rgb } from "d3-color";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { regionsOf } from "../../web/engine/jobs/regions.ts";
import { gridValue } from "../../web/engine/plane.ts";
import { mostClasses } from "../../web/experiment/experiment.ts";
import { classColour, classShape } from "../../web/plots/classes.ts";

const axis = { range: [-1, 1], count: 41 };
const cell = 2 / 40;
const points = cross(range(41), range(41), (j, i) => [gridValue(axis, i), gridValue(axis, j)]);
const pairsIn = (flat) => range(flat.length / 2).map((i) => [flat[2 * i], flat[2 * i + 1]]);
const lengthOf = (flat) =>
  pairsIn(flat).reduce((sum, [x, y], i, all) => sum + (i && Math.hypot(x - all[i - 1][0], y - all[i - 1][1])), 0);

function regionsFor(scoresAt) {
  const rows = points.map(scoresAt);
  return regionsOf(Float64Array.from(rows.flat()), rows[0].length, axis, axis);
}

describe("regions", () => {
  test("go to the nearest of some centres, with boundaries where the nearest two are as near", () => {
    const coordinate = fc.integer({ min: -900, max: 900 }).map((value) => value / 1001);
    const centres = fc.uniqueArray(fc.tuple(coordinate, coordinate), { minLength: 2, maxLength: 30, selector: String });
    const holds = (all) => {
      const distances = ([x, y]) => all.map(([a, b]) => Math.hypot(x - a, y - b));
      const { chosen, boundaries, centres } = regionsFor((point) => distances(point).map((d) => -d * d));
      const isNearest = (label, point) => distances(point)[label] <= min(distances(point)) + 1e-9;
      expect(points.every((point, i) => isNearest(chosen[i], point))).toBe(true);
      expect(centres.every(({ label, at }) => isNearest(label, at))).toBe(true);
      expect(centres).toHaveLength(new Set(chosen).size);
      const gaps = boundaries.flatMap(pairsIn).map((point) => distances(point).sort((a, b) => a - b));
      expect(gaps.every(([first, second]) => second - first < 2 * cell)).toBe(true);
    };
    fc.assert(fc.property(centres, holds), { seed: 1, numRuns: 15 });
  });

  test.each([1, 1e9])("of three classes, with scores of size %d, are parted by three straight lines", (size) => {
    const { boundaries } = regionsFor(([x, y]) => [0, size * (x - 0.013), size * (y - 0.021)]);
    expect(boundaries.map(lengthOf).sort()).toEqual([1, 1, Math.SQRT2].map((length) => expect.closeTo(length, 1)));
    const off = ([x, y]) => min([x - 0.013, y - 0.021, x - y + 0.008].map(Math.abs));
    const far = boundaries.flatMap(pairsIn).filter((point) => Math.hypot(...point) > 2 * cell);
    expect(Math.max(...far.map(off))).toBeLessThan(1e-12);
  });

  test("lead by the gap between the two highest probabilities", () => {
    expect(regionsFor(() => [1, 6, 3].map(Math.log)).lead[0]).toBeCloseTo(0.3);
    expect(regionsFor(() => [Math.log(1 / 4)]).lead[0]).toBeCloseTo(0.6);
  });

  test("of one score close around an island, and are absent where the model cannot choose", () => {
    const logOdds = ([x, y]) => 0.26 - x * x - y * y;
    const { boundaries } = regionsOf(Float64Array.from(points, logOdds), 1, axis, axis);
    const { centres } = regionsFor((point) => [0, logOdds(point), -9]);
    expect(boundaries.map(lengthOf)).toEqual([expect.closeTo(2 * Math.PI * Math.sqrt(0.26), 1)]);
    expect(Math.hypot(...centres.find(({ label }) => label === 1).at)).toBeLessThan(2 * cell);
    expect(regionsFor(() => [0, 0, 0])).toMatchObject({ boundaries: [], centres: [] });
    expect(regionsFor(() => [Number.NaN, 0, 0])).toMatchObject({ boundaries: [], centres: [] });
  });
});

describe.each(["light", "dark"])("in the %s theme", (name) => {
  const css = readFileSync(new URL("../../web/styles/theme.css", import.meta.url), "utf8");
  const block = css.split("color-scheme:").find((part) => part.trim().startsWith(name));
  const colours = (kind) => [...block.matchAll(new RegExp(`--dl-${kind}-\\d, (#\\w+)`, "g"))].map(([, hex]) => hex);
  const [classes, runs] = [colours("class"), colours("run")];
  /** On linear RGB, from Machado, Oliveira and Fernandes (2009). */
  const visions = {
    usual: [1, 0, 0, 0, 1, 0, 0, 0, 1],
    protan: [0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998],
    deutan: [0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.01182, 0.04294, 0.968881],
  };

  function difference(first, second, matrix = visions.usual) {
    const [p, q] = [first, second].map((hex) => {
      const [r, g, b] = ["r", "g", "b"].map((channel) => (rgb(hex)[channel] / 255) ** 2.2);
      const seen = [0, 3, 6].map((i) => Math.max(0, matrix[i] * r + matrix[i + 1] * g + matrix[i + 2] * b));
      return lab(rgb(...seen.map((light) => 255 * light ** (1 / 2.2))));
    });
    return Math.hypot(p.l - q.l, p.a - q.a, p.b - q.b);
  }

  test.each(Object.keys(visions))("the classes' colours stay apart in %s vision", (vision) => {
    const closest = (some) => min(cross(some, some, (a, b) => (a === b ? null : difference(a, b, visions[vision]))));
    expect(closest(classes.slice(0, 4))).toBeGreaterThan(25);
    expect(closest(classes)).toBeGreaterThan(12);
  });

  test("no class has the colour of one of the first three runs, or looks like another class", () => {
    expect(min(cross(classes, runs.slice(0, 3), (a, b) => difference(a, b)))).toBeGreaterThan(15);
    const looks = range(mostClasses).map((label) => `${classColour({ classes }, label)} ${classShape(label)}`);
    expect(new Set(looks).size).toBe(mostClasses);
  });
});
