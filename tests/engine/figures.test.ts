/** Figures printed in the lecture and its notebook, or computed independently with NumPy. */
import { expect, test } from "vitest";
import { distance, engine } from "./engine.ts";

// The mean and standard deviation, over datasets, of the three weights and the loss.
test.each([
  { size: "all", mean: [-9.93, 3.5, 1.53, 0.0963], deviation: [0.05, 0.015, 0.016, 0.0015] },
  { size: 1, mean: [-10.05, 3.53, 1.56, 0.0993], deviation: [0.08, 0.11, 0.1, 0.006] },
  { size: 50, mean: [-9.93, 3.51, 1.53, 0.0964], deviation: [0.05, 0.016, 0.022, 0.0016] },
])("the lecture's race at batch size $size", ({ size, mean, deviation }) => {
  for (let seed = 1; seed <= 5; seed++) {
    const trainer = engine.createTrainer({
      seed,
      data: { kind: "half-plane" },
      model: { kind: "logistic" },
      batch: { size },
    });
    const found = [...trainer.run(10_000).weights, trainer.loss()];
    for (const [i, value] of found.entries()) expect(Math.abs(value - mean[i])).toBeLessThan(4 * deviation[i]);
  }
});

test("the cubic takes 16 updates", () => {
  const trainer = engine.createTrainer({
    model: { kind: "cubic" },
    start: [2],
    optimizer: { rate: 0.1 },
    stop: { stepNorm: 1e-4 },
  });
  expect(trainer.run(100)).toMatchObject({ status: "converged", step: 16, weights: [1.3334253508453249] });
});

test("the crickets take 565,859 updates", () => {
  const problem = engine.createProblem({ data: { kind: "crickets" }, model: { kind: "linear" } });
  const trainer = problem.createTrainer({ start: [1, 1], optimizer: { rate: 0.001 }, stop: { gradientNorm: 1e-3 } });
  const { step, weights } = trainer.run(1e6);
  expect(step).toBe(565_859);
  expect(distance(weights, [25.1286, 3.2973])).toBeLessThan(1e-4);
  expect(distance(problem.optimum().minima[0].weights, [25.2323, 3.2911])).toBeLessThan(1e-4);
  expect(Math.round(problem.curvature(weights).condition)).toBe(29_209);
  expect(trainer.stabilityLimit()).toEqual({ rate: expect.closeTo(0.0071167, 7), kind: "exact" });
});

test("ten passes of SGD over 500,000 points find the line", () => {
  const problem = engine.createProblem({ data: { kind: "line", rows: 500_000 }, model: { kind: "linear" } });
  const trainer = problem.createTrainer({
    start: [1, 1],
    batch: { size: 1, sampling: "reshuffle" },
    optimizer: { rate: 5e-6 },
  });
  const [bias, slope] = trainer.run(trainer.updatesIn({ epochs: 10 })).weights;
  expect(Math.abs(bias - 16.96)).toBeLessThan(0.15);
  expect(slope).toBeCloseTo(2, 1);
  expect(problem.optimum().minima[0].loss).toBeCloseTo(50, 0);
});
