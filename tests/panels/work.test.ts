import { expect, onTestFinished, test, vi } from "vitest";
import { NeedsOwnThread, passCost } from "../../web/engine/budget.ts";
import { jobs } from "../../web/engine/jobs/index.ts";
import { Workspace } from "../../web/engine/workspace.ts";
import { runAt } from "../../web/panels/scene.ts";
import { engine, trained } from "./scene.ts";

const network = (hidden, rows = 400) => ({ data: { kind: "spiral", rows }, model: { kind: "network", hidden } });
const deep = [64, 64, 64, 64, 64, 64];
const request = (size) => ({ runs: [{ setup: { batch: { size } }, length: { updates: 5 } }], cursor: { at: null } });

test("a costly pass is measured on a sample, while training draws from every row", () => {
  const setup = { ...network(deep, 50_000), batch: { size: 10 } };
  const { scene, workspace } = trained({ ...setup, length: { updates: 3 } });
  expect(scene.info.measuredRows).toBeLessThan(scene.info.trainingRows);
  expect(scene.info.passCost).toBeLessThanOrEqual(passCost);
  expect(scene.frame.landscapeRows).toBeLessThan(scene.info.measuredRows);
  expect(scene.selected.step.weights).toEqual(engine.createTrainer(setup).run(3).weights);
  workspace.dispose();
});

test("an update past the limit is refused before any work, and a costly one leaves the shared thread", () => {
  const workspace = new Workspace(engine, engine.createProblem(network([64, 64])), true);
  expect(() => jobs.check(workspace, request(1e7)).next()).toThrow(/limit is 3\. Lower the batch size/);
  expect(() => jobs.train(workspace, request(1e5)).next()).toThrow(NeedsOwnThread);
  workspace.dispose();
});

test.each([
  ["a blank screen", false, 10_000, false],
  ["whole runs, if it is long", true, 100_000, false],
  ["whole runs, if it is brief", true, 10_000, true],
])("whether a run's first frame is whole when it replaces %s", (_, replacing, updates, whole) => {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 0.5));
  onTestFinished(() => clock.mockRestore());
  const setup = { data: { kind: "half-plane", rows: 10_000 }, model: { kind: "logistic" } };
  const workspace = new Workspace(engine, engine.createProblem(setup));
  const frames = jobs.train(workspace, { runs: [{ setup: {}, length: { updates } }], cursor: { at: null }, replacing });
  let frame = frames.next().value;
  while (!frame) frame = frames.next().value;
  expect(frame.complete).toBe(whole);
  workspace.dispose();
});

test("frames carry no path, and a projected one has two numbers a point", () => {
  const { scene, answer } = trained({ ...network([32, 32], 40), batch: { size: 1 }, length: { updates: 600 } });
  const { history, start, progress } = scene.selected;
  expect(history.path).toHaveLength(0);
  const runs = [runAt(scene.selected)];
  const { paths } = answer("paths", { runs, plane: { origin: start, end: progress.weights, nearest: runs } });
  const [{ steps, points }] = paths;
  expect(points).toHaveLength(2 * steps.length);
  expect(points.at(-2)).toBeCloseTo(Math.hypot(...start.map((weight, i) => weight - progress.weights[i])), 3);
});

test("a replay and a loss curve made in slices equal those made at once", () => {
  const setup = { ...network([8]), batch: { size: 4 }, optimizer: { kind: "adam" } };
  const [whole, sliced] = [engine.createTrainer(setup), engine.createTrainer(setup)];
  for (const trainer of [whole, sliced]) trainer.run(3000);
  let calls = 1;
  while (!sliced.seek(2047, 7)) calls++;
  expect(calls).toBeGreaterThan(5);
  expect(sliced.at(2047)).toEqual(whole.at(2047));
  const { length } = whole.lossCurve(64).step;
  for (let known = 2; known < length; known++) expect(sliced.lossCurve(64, 1).step).toHaveLength(known);
  expect(sliced.lossCurve(64, 1)).toEqual(whole.lossCurve(64));
});

test("a run that has been let go is trained again for a question about it", () => {
  const { scene, answer, workspace } = trained({ model: { kind: "ravine" }, length: { updates: 9 } });
  const question = { runs: [runAt(scene.selected)], cursor: { axis: "updates", at: 4 } };
  const before = answer("probe", question);
  for (const _ of [1, 2]) workspace.arrange([]);
  expect(answer("probe", question)).toEqual(before);
});
