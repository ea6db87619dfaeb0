import { loadEngine } from "/dist/engine.js";
import { wideData } from "./problems.mjs";
import { medianTimes, time } from "./timing.mjs";

/** A call slower than this is timed once. */
const LONG_MS = 500;

/** Milliseconds for each of the engine's calls on one problem. */
export default async function calls({ data, wide, model, updates }) {
  const engine = await loadEngine();
  const source = { data: wide ? wideData(...wide) : data, model };
  const problem = engine.createProblem(source);
  const setup = { batch: { size: 50 }, optimizer: { kind: "sgd", rate: model.kind === "linear" ? 1e-4 : 0.05 } };
  const trainer = problem.createTrainer(setup);
  const { weights } = trainer.run(updates);
  const { path } = trainer.history();
  const { origin, u, v } = problem.fitPlane(weights, [path]);
  const plane = { origin, u, v };
  const axis = (count) => ({ range: [-2, 2], count });
  const grid = (count) => ({
    x: { ...axis(count), input: 0 },
    ...(problem.info.inputs.length > 1 && { y: { ...axis(count), input: 1 } }),
  });
  const someRows = Array.from({ length: 1000 }, (_, at) => at % problem.info.trainingRows);
  const using = (thing, use) => {
    use(thing);
    thing.dispose();
  };
  // A problem may remember these answers, so each call gets a new one.
  const fresh = (use) => () => using(engine.createProblem(source), use);
  const rates = Array.from({ length: 16 }, (_, at) => (setup.optimizer.rate * (at + 1)) / 16);
  const sweep = { vary: [{ option: "optimizer.rate", values: rates }], length: { updates: 10_000 } };
  let visit = 0;

  const named = {
    createProblem: fresh(() => {}),
    "createProblem, optimum": fresh((other) => other.optimum()),
    "createProblem, stabilityLimit": fresh((other) => using(other.createTrainer(setup), (run) => run.stabilityLimit())),
    column: () => problem.column(0),
    evaluate: () => problem.evaluate(weights),
    gradient: () => problem.gradient(weights),
    curvature: () => problem.curvature(weights),
    "lossGrid 32×32": () => problem.lossGrid(plane, axis(32), axis(32)),
    fitPlane: () => problem.fitPlane(weights, [path]),
    "predictGrid 100 a side": () => problem.predictGrid(weights, grid(100)),
    "unitGrids 30 a side": model.kind === "network" && (() => problem.unitGrids(weights, grid(30))),
    "predictRows 1,000": () => problem.predictRows(weights, someRows),
    "gradientNoise 500 of 50": () => problem.gradientNoise(weights, { size: 50, count: 500, plane }),
    "sweep 16 × 10,000 updates": () =>
      using(problem.createSweep(setup, sweep), (cells) => {
        while (!cells.advance(1e6).done);
      }),
    createTrainer: () => problem.createTrainer(setup).dispose(),
    run: () => using(problem.createTrainer(setup), (other) => other.run(updates)),
    "run, lossCurve 200": () =>
      using(problem.createTrainer(setup), (other) => {
        other.run(updates);
        other.lossCurve(200);
      }),
    history: () => trainer.history(),
    "at, a random step": () => trainer.at(Math.floor(((++visit * 0.618034) % 1) * updates)),
    lossNoise: () => trainer.lossNoise(updates),
    step: () => trainer.step(),
  };
  return Object.entries(named).map(([name, call]) => {
    if (!call) return [name, null];
    const first = time(call, 1);
    return [name, first > LONG_MS ? first : medianTimes([call], { rounds: 3, span: 15 })[0]];
  });
}
