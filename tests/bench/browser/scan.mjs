import { loadEngine } from "/dist/engine.js";
import { models, wideData } from "./problems.mjs";
import { medianTimes, updatesWithin } from "./timing.mjs";
import { train } from "./train.mjs";

/** Nanoseconds a row for each case. */
export default async function scan({ rows = 10_000, features = 2, cases }) {
  const engine = await loadEngine();
  const data = wideData(rows, features);
  return cases.map(({ model, size, sampling = "replacement", optimizer = "sgd", schedule }) => {
    const problem = engine.createProblem({ data, model: models[model] });
    const setup = { batch: { size, sampling }, optimizer: { kind: optimizer, rate: 0.001 }, schedule };
    const updates = updatesWithin(15, (count) => train(problem, setup, count), 1e6);
    const [milliseconds] = medianTimes([() => train(problem, setup, updates)], { rounds: 3, span: 10 });
    const { examples } = train(problem, setup, updates);
    problem.dispose();
    return (1e6 * milliseconds) / examples;
  });
}
