import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { weightLabel, weightNames } from "../../web/experiment/names.ts";
import { ranAway } from "../../web/experiment/picture.ts";
import { problemExperiment } from "../../web/experiment/problems.ts";
import { equations } from "../../web/panels/data/caption.ts";
import { clipped, worthDrawing } from "../../web/panels/landscape/geometry.ts";
import { Relief, turnToFace } from "../../web/panels/landscape/relief.ts";
import { Sections } from "../../web/panels/landscape/section.ts";
import { aboutLoss } from "../../web/panels/landscape/words.ts";
import { lossAxis } from "../../web/panels/loss/series.ts";
import { ladderOf, ownDraws } from "../../web/panels/noise/draws.ts";
import { runLabel } from "../../web/panels/scene.ts";
import { adopt, placesOf, plansFor } from "../../web/panels/sweep/plans.ts";
import { thresholdsOf } from "../../web/panels/sweep/shades.ts";
import { makeScale, ticksOf } from "../../web/plots/scale.ts";
import { trained } from "./scene.ts";

const parabola = { model: { kind: "parabola" }, length: { updates: 20 } };
const branch = (rate) => ({ name: "Branch", optimizer: { rate }, earlier: [{ until: 10, optimizer: { rate: 1.2 } }] });
const sectionOf = ({ scene, answer }, minima = []) =>
  new Sections().gather(scene, (job, request) => ({ request, value: answer(job, request) }), minima);

test("a function's caption gives the value of every symbol in it", async () => {
  const caption = async (rotation) =>
    aboutLoss((await trained({ ...parabola, model: { kind: "ravine", condition: 40, rotation } })).scene);
  expect(await caption(0)).toBe("f = ½(x²/κ + y²), where κ = 40.");
  expect(await caption(30)).toMatch(/^f = ½\(a²\/κ \+ b²\), where κ = 40, θ = 30, a = x cos/);
});

test("a drag holds the plane, even if an answer from before it was still to come", () => {
  const blobs = { data: { kind: "blobs" }, model: { kind: "logistic" }, batch: { size: 2 }, length: { updates: 40 } };
  const [first, second] = [0.1, 2].map((rate) => trained({ ...blobs, optimizer: { rate } }));
  const sections = new Sections();
  const answers = [];
  /** The engine is always one answer behind. */
  const show = ({ scene, answer }, hold) =>
    sections.gather(
      { ...scene, hold },
      (job, request) => {
        answers.push({ request, value: answer(job, request) });
        return answers.at(-2);
      },
      [],
    );
  show(first, false);
  const { plane } = show(second, false);
  expect(answers[1].value.plane).not.toEqual(plane);
  for (let frame = 0; frame < 4; frame++) expect(show(second, true).plane).toEqual(plane);
});

test("an axis has at least two numbers, however little room there is", () => {
  const sizes = fc.double({ min: 1e-3, max: 1e3, noNaN: true });
  fc.assert(
    fc.property(sizes, sizes, fc.integer({ min: 0, max: 8 }), (offset, span, wanted) => {
      expect(ticksOf({ range: [-offset, span - offset], label: "" }, wanted).length).toBeGreaterThan(1);
    }),
    { seed: 1, examples: [[4.8, 9.6, 3]] },
  );
});

describe("running away", () => {
  test("a branch is judged from its branching point", () => {
    const [recovering, climbing] = trained({ ...parabola, runs: [branch(0.05), branch(1.1)] }).scene.runs;
    expect(recovering.evaluation.loss).toBeGreaterThan(10 * recovering.curve.loss[0]);
    expect([ranAway(recovering), ranAway(climbing)]).toEqual([false, true]);
    expect(climbing.baseline.step).toBe(10);
  });

  test("a plot names a diverged run as such, once the cursor has reached its end", () => {
    const setup = { ...parabola, optimizer: { rate: 1000 }, length: { updates: 200 } };
    expect(runLabel(trained(setup).scene.selected)).toBe("Run 1 (diverged)");
    expect(runLabel(trained({ ...setup, view: { cursor: 1 } }).scene.selected)).toBe("Run 1");
  });

  test("a path that leaps out of the window is drawn to its edge", () => {
    const window = [
      [0, 1],
      [0, 1],
    ];
    const [, exit, beyond] = clipped(
      [
        [0.5, 0.5],
        [1e12, 0.5],
        [-1e24, 0.5],
      ],
      window,
    );
    expect(exit[0]).toBeCloseTo(1, 2);
    expect(beyond).toBeUndefined();
  });

  test("a runaway path reaches its marker while that is in view", () => {
    const lab = trained({ ...parabola, optimizer: { rate: 1.1 }, length: { updates: 12 } });
    const { points } = sectionOf(lab).trails.get(0);
    expect(worthDrawing(lab.scene.selected, points, [[-1e3, 1e3]]).at(-1)[0]).toBe(lab.scene.selected.step.weights[0]);
  });
});

describe("a sweep's cell, once adopted, is reproduced by its run", () => {
  const short = (name) => ({ ...problemExperiment(name), length: { updates: 30 } });
  test.each([
    ["blobs", "rate"],
    ["blobs", "batch"],
    ["blobs", "rate-beta"],
    ["blobs", "rate-batch"],
    ["blobs", "seeds"],
    ["circle", "seeds"],
    ["ravine", "rate-beta"],
  ])("%s, %s", (problem, kind) => {
    const { scene, answer } = trained({ ...short(problem), view: { run: 1 } });
    const plan = plansFor(scene, kind, 0.1).find(({ run }) => run.index === 1);
    const [cell] = answer("sweep", { ...plan.request, cells: [9] });
    const after = trained(adopt(scene.experiment, plan, placesOf(plan, 9))).scene;
    expect(after.runs[1].evaluation.loss).toBe(cell.loss);
    // A network's seed also sets the start, which all runs share.
    if (problem !== "circle") expect(after.runs[0].step.weights).toEqual(scene.runs[0].step.weights);
  });
});

test("a map's shades share out the cells, however skewed their losses", () => {
  const losses = Array.from({ length: 1000 }, (_, i) => (i < 980 ? 6.3 + i / 1000 : 10 ** (i - 975)));
  const edges = [0, ...thresholdsOf(losses, 9).map(({ loss }) => loss), 1e300];
  const counts = edges.slice(1).map((edge, i) => losses.filter((loss) => loss >= edges[i] && loss < edge).length);
  expect(Math.max(...counts)).toBeLessThan(250);
  fc.assert(
    fc.property(fc.array(fc.double({ min: -1e9, max: 1e9, noNaN: true })), (values) => {
      const words = thresholdsOf(values, 9).map(({ words }) => words);
      expect(new Set(words).size).toBe(words.length);
    }),
    { seed: 1 },
  );
});

test("gradient noise draws a branch's batches as they are at the cursor", () => {
  const runs = [{ name: "Branch", batch: { size: 64 }, earlier: [{ until: 10, batch: { size: 2 } }] }];
  const setup = { data: { kind: "blobs" }, model: { kind: "logistic" }, length: { updates: 20 }, runs };
  const sizeAt = (cursor) => ownDraws(trained({ ...setup, view: { cursor } }).scene)[0].draw.size;
  expect([5, 10, 15].map(sizeAt)).toEqual([2, 64, 64]);
});

test("without replacement, the theory's line has points where the variance plunges", () => {
  expect(ladderOf({ trainingRows: 400, rowCost: 1 }, false).map(({ size }) => size)).toContain(360);
});

test("a loss of exactly zero has its own place on a logarithmic axis", () => {
  const { runs } = trained({ ...parabola, optimizer: { rate: 0.5 } }).scene;
  const axis = { ...lossAxis(runs, true, false), label: "" };
  const scale = makeScale(axis, 100, 0);
  expect(ticksOf(axis, 4)[0].words).toBe("0");
  expect(scale(0)).toBe(100);
  expect(scale(axis.range[0])).toBeLessThan(90);
  const atMinimum = trained({ ...parabola, start: runs[0].step.weights }).scene.runs;
  expect(lossAxis(atMinimum, true, false)).toEqual({ range: [0, 1] });
});

test.each([{ kind: "logistic" }, { kind: "network", hidden: [4] }])(
  "rows along the score agree with the accuracy: %o",
  (model) => {
    const { scene, answer } = trained({ data: { kind: "house", standardize: true }, model, length: { updates: 200 } });
    const [{ all }] = answer("scores", { models: [{ weights: scene.selected.step.weights, batch: [] }], most: 1500 });
    const right = all.targets.filter((label, row) => all.columns[0][row] > 0 === (label === 1));
    expect(right.length / all.targets.length).toBe(scene.selected.evaluation.accuracy);
  },
);

test("the exact best fit stands under the run's equation", () => {
  const { scene, answer } = trained({ data: { kind: "crickets", standardize: true }, model: { kind: "linear" } });
  const [, best] = equations({ ...scene, best: answer("optimum", null).originalWeights });
  expect(best).toMatch(/^Exact best fit: .*25\.2323.*3\.29109/);
});

test("weights are named from the model's own layout", () => {
  const labels = (setup) => weightNames(trained({ ...setup, length: { updates: 1 } }).scene.info).map(weightLabel);
  expect(labels({ model: { kind: "ravine" } })).toEqual(["x", "y"]);
  expect(labels({ data: { kind: "wave" }, model: { kind: "wave" } })).toEqual(["ω (frequency)"]);
  expect(labels({ data: { kind: "blobs" }, model: { kind: "logistic" } })).toEqual(["w₀ (bias)", "w₁ (x₁)", "w₂ (x₂)"]);
  expect(labels({ data: { kind: "blobs" }, model: { kind: "network", hidden: [2] } }).slice(2, 7)).toEqual([
    "w₂ (x₂ → unit 1.1)",
    "w₃ (bias of unit 1.2)",
    "w₄ (x₁ → unit 1.2)",
    "w₅ (x₂ → unit 1.2)",
    "w₆ (bias of output)",
  ]);
});

describe("Himmelblau's surface", () => {
  const lab = trained(problemExperiment("himmelblau"));
  const { plane, window, trails } = sectionOf(
    lab,
    lab.answer("optimum", null).minima.map(({ weights }) => weights),
  );
  const landscape = lab.answer("landscape", { plane, window });
  const relief = (turn) =>
    new Relief(landscape, window, { left: 0, top: 0, right: 500, bottom: 400 }, { turn, tilt: 40 });
  const points = [...trails.values()].flatMap((trail) => trail.points.slice(0, 30));

  test("starts with more of the paths in sight than from behind the ridge", () => {
    const hidden = (turn) => points.filter((point) => relief(turn).hides(point)).length;
    expect(hidden(turnToFace(landscape, window, 40, points))).toBeLessThan(hidden(35));
  });

  test("takes any turn that a link may hold", () => {
    expect(relief(1e308).place(0, 0).every(Number.isFinite)).toBe(true);
  });
});
