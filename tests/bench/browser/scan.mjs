import { loadEngine } from "/dist/engine.js";
import { models, wideData } from "./problems.mjs";
import { time, updatesWithin } from "./timing.mjs";
import { train } from "./train.mjs";

const PASSES = 3;
const RUN_MS = 8;

/** Nanoseconds a row for each line and column: the best of several passes, since one hiccup would look like a cliff. */
export default async function scan({ lines, columns }) {
  const engine = await loadEngine();
  const costs = lines.map(() => columns.map(() => Number.POSITIVE_INFINITY));
  for (let pass = 0; pass < PASSES; pass++) {
    for (const [line, { rows = 10_000, features = 2, ...change }] of lines.entries()) {
      const data = wideData(rows, features);
      for (const [at, { model, ...column }] of columns.entries()) {
        const problem = engine.createProblem({ data, model: models[model] });
        costs[line][at] = Math.min(costs[line][at], costPerRow(problem, { ...column, ...change }));
        problem.dispose();
      }
    }
  }
  return costs;
}

function costPerRow(problem, { size, sampling = "replacement", optimizer = "sgd", schedule = { kind: "constant" } }) {
  const setup = { batch: { size, sampling }, optimizer: { kind: optimizer, rate: 0.001 }, schedule };
  const updates = updatesWithin(RUN_MS, (count) => train(problem, setup, count), 1e6);
  const { examples } = train(problem, setup, updates);
  return (1e6 * time(() => train(problem, setup, updates), RUN_MS)) / examples;
}
