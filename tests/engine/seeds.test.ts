/** Links and experiment files store seeds, not rows. These fingerprints must never change. */
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { engine } from "./engine.ts";

const fingerprint = (...lists) =>
  createHash("sha256")
    .update(JSON.stringify(lists.map((list) => [...list])))
    .digest("hex")
    .slice(0, 12);

test.each([
  [{ kind: "half-plane" }, "4603e67e3868"],
  [{ kind: "line" }, "eb88334f6906"],
  [{ kind: "crickets" }, "a5dc0edc791d"],
  [{ kind: "wave" }, "761fac4ed6fe"],
  [{ kind: "rare-feature" }, "b77ce853e629"],
  [{ kind: "house" }, "d42c5d6b8aa0"],
  [{ kind: "blobs" }, "ced92b0bddda"],
  [{ kind: "circle" }, "19107fa4dc4e"],
  [{ kind: "xor" }, "9e09cb8bb036"],
  [{ kind: "spiral" }, "28e77e8aed3e"],
  [{ kind: "half-plane", noise: 1 }, "662b7e8e5a52"],
  [{ kind: "spiral", noise: 0.2 }, "bc188f135eaf"],
  [{ kind: "xor", noise: 1, holdOut: 0.3, sorted: true }, "2fe2a8028f0d"],
])("seed 7 gives the same data as ever: %j", (data, expected) => {
  const problem = engine.createProblem({ seed: 7, data, model: { kind: "linear" } });
  expect(fingerprint(...problem.info.inputs.map((_, i) => problem.column(i)), problem.targets())).toBe(expected);
});

test.each([
  ["replacement", 1000, "c7913fa49902"],
  ["reshuffle", 1000, "b08d165b5607"],
  ["shuffle-once", 1000, "50a7bf9c3b75"],
  ["reshuffle", 65536, "1e8ae35e84f5"],
  ["reshuffle", 65537, "c93e79a91333"],
])("seed 7 gives the same batches as ever: %s, %i rows", (sampling, rows, expected) => {
  const batch = { size: 301, sampling };
  const trainer = engine.createTrainer({ seed: 7, data: { kind: "wave", rows }, model: { kind: "linear" }, batch });
  const first = trainer.step().rows;
  trainer.run(1000);
  expect(fingerprint(first, trainer.step().rows)).toBe(expected);
});

test.each([
  ["tanh", "9ee3be7bbdb1"],
  ["relu", "330a24e9e6f7"],
])("seed 7 gives a %s network the same start as ever", (activation, expected) => {
  const { info } = engine.createProblem({ seed: 7, data: { kind: "xor" }, model: { kind: "network", activation } });
  expect(fingerprint(info.start)).toBe(expected);
});

test("the data, the start and the batches each have their own seed", () => {
  const parts = (seed, dataSeed, batchSeed) => {
    const problem = engine.createProblem({ seed, data: { kind: "xor", seed: dataSeed }, model: { kind: "network" } });
    const { rows } = problem.createTrainer({ batch: { size: 9, seed: batchSeed } }).step();
    return [problem.column(0), problem.info.start, rows].map((list) => fingerprint(list));
  };
  const changed = (...seeds) => parts(...seeds).map((part, i) => part !== parts(1)[i]);
  expect(changed(2)).toEqual([true, true, true]);
  expect(changed(1, 2)).toEqual([true, false, false]);
  expect(changed(2, 1, 1)).toEqual([false, true, false]);
  expect(changed(1, 1, 2)).toEqual([false, false, true]);
});
