import { describe, expect, test, vi } from "vitest";
import { ExperimentDocument } from "../../web/experiment/document.ts";
import { parseExperiment } from "../../web/experiment/experiment.ts";
import { problemExperiment } from "../../web/experiment/problems.ts";
import { duplicateRun, removeRun, renameRun } from "../../web/experiment/runs.ts";
import { withScope } from "../../web/experiment/settings.ts";
import { newLab, tableExperiment } from "./browser.ts";

vi.mock("../../web/engine/client.ts", () => import("./client.ts"));

const halving = {
  version: 1,
  model: { kind: "parabola" },
  optimizer: { rate: 0.25 },
  start: [3],
  length: { updates: 3 },
};
const weights = ({ picture }) => picture.runs[0].step.weights;
const names = ({ experiment }) => experiment.runs.map(({ name }) => name);

async function trained(input) {
  const lab = newLab(input);
  await lab.settled();
  return lab;
}

describe("training", () => {
  test("settles on the last of many edits, and follows the cursor without training again", async () => {
    const lab = await trained(halving);
    for (const rate of [0.1, 0.2, 0.3, 0.5]) lab.set("optimizer.rate", rate);
    expect(lab.current).toBe(false);
    await lab.settled();
    expect([lab.current, weights(lab)]).toEqual([true, [1]]);
    lab.client.asked = [];
    lab.look({ cursor: 0 });
    await lab.settled();
    expect([lab.client.asked, weights(lab)]).toEqual([["moment"], [3]]);
  });

  test("settles only once the parts have done their work", async () => {
    const lab = await trained(halving);
    const order = [];
    lab.pending.add(order, "detail");
    const settled = lab.settled().then(() => order.push("settled"));
    await new Promise(setImmediate);
    order.push("done");
    lab.pending.delete(order);
    await settled;
    expect(order).toEqual(["done", "settled"]);
  });

  test("asks nothing of the engine while it rests, and catches up on waking", async () => {
    const lab = await trained(halving);
    lab.rest();
    lab.client.asked = [];
    lab.set("length", { updates: 1 });
    expect([lab.client.asked, lab.trained]).toEqual([[], false]);
    lab.wake();
    await lab.settled();
    expect(weights(lab)).toEqual([2]);
  });

  test("keeps the last picture when an edit is refused", async () => {
    const lab = await trained(halving);
    lab.set("optimizer.rate", -1);
    await lab.settled();
    expect([lab.refused, weights(lab), lab.own.accepted.optimizer]).toEqual([true, [1.25], { rate: 0.25 }]);
  });

  test.each([
    [0, 3],
    [1, 2],
  ])("hides an outcome after %i updates and leaves the settings true", async (stopAfter, weight) => {
    const lab = await trained(halving);
    lab.show(new ExperimentDocument(parseExperiment(halving), { stopAfter }));
    await lab.settled();
    const [{ progress, step }] = lab.picture.runs;
    expect([progress.step, step.weights, lab.experiment.length]).toEqual([stopAfter, [weight], { updates: 3 }]);
    expect(lab.picture.runs[0].order.setup).toMatchObject({ optimizer: { rate: 0.25 }, schedule: {} });
  });

  test("trains nothing on a blank sheet", async () => {
    const lab = await trained(tableExperiment("Blank", 0));
    expect(lab.picture.runs[0].progress.step).toBe(0);
  });
});

describe("undo", () => {
  test("takes a drag back as one edit, and does not count a change of view", async () => {
    const lab = await trained(halving);
    lab.drag({ isConnected: true });
    for (const rate of [0.1, 0.2, 0.3]) lab.set("optimizer.rate", rate);
    lab.release(lab.handle);
    lab.look({ logLoss: true });
    lab.undo();
    expect([lab.experiment.optimizer.rate, lab.canUndo]).toEqual([0.25, false]);
    lab.redo();
    expect(lab.experiment.optimizer.rate).toBe(0.3);
  });

  test("is offered when a problem replaces work, even its own edited runs, and not otherwise", async () => {
    const lab = await trained(problemExperiment("parabola"));
    await lab.open(problemExperiment("cubic"));
    expect(lab.notice).toBeUndefined();
    lab.set("length", { updates: 7 });
    await lab.open(problemExperiment("cubic"));
    expect(lab.notice.message).toMatch(/^Opened Cubic.* in place of your runs\.$/);
    lab.notice.undo();
    expect([lab.experiment.length, lab.notice]).toEqual([{ updates: 7 }, undefined]);
  });

  test.each([
    ["Removed SGD.", (lab) => lab.edit((now) => removeRun(now, now.runs[1]))],
    ["the same for every run", (lab) => lab.edit((now) => withScope(now, now.runs[0], "batch.size", false))],
    ["the start was reset", (lab) => lab.set("data.squares", true)],
  ])("is offered by an edit that clears work: %s", (words, edit) => {
    const lab = newLab(problemExperiment("crickets"));
    lab.set("batch.size", 3);
    expect(lab.notice).toBeUndefined();
    const before = lab.experiment;
    edit(lab);
    expect(lab.notice.message).toContain(words);
    lab.notice.undo();
    expect(lab.experiment).toBe(before);
  });

  test("still reaches a replaced table after hundreds of small edits", async () => {
    const lab = await trained(tableExperiment("Mine", 5));
    await lab.open(halving);
    for (let i = 1; i < 500; i++) lab.set("optimizer.rate", i / 1e4);
    while (lab.canUndo) lab.undo();
    expect(lab.experiment.table.name).toBe("Mine");
  });

  test("has nothing to do after an experiment that was refused or overtaken", async () => {
    const lab = await trained(halving);
    await expect(lab.open({ ...halving, optimizer: { rate: -1 } })).rejects.toThrow(/rate/i);
    expect(lab.canUndo).toBe(false);
    await Promise.all(["cubic", "saddle"].map((name) => lab.open(problemExperiment(name))));
    expect([lab.experiment.model.kind, lab.own.past.length]).toEqual(["saddle", 1]);
  });
});

describe("runs", () => {
  test("have different ids, whatever a document states", () => {
    const ids = (stated) =>
      parseExperiment({ ...halving, runs: stated.map((id) => ({ id, name: "Same" })) }).runs.map(({ id }) => id);
    expect(ids([undefined, undefined, undefined])).toEqual([0, 1, 2]);
    expect(ids([undefined, 0, 7, 7, 3])).toEqual([1, 0, 7, 4, 3]);
  });

  test("keep their ids through removal and renaming", () => {
    const lab = newLab(problemExperiment("ravine"));
    lab.edit((now) => removeRun(now, now.runs[0]));
    lab.edit((now) => renameRun(now, now.runs[0], "Mine"));
    lab.edit((now) => duplicateRun(now, now.runs[0]));
    expect(lab.experiment.runs.map(({ id }) => id)).toEqual([1, 2, 3]);
  });

  test("are renamed by any edit that makes their names untrue", () => {
    const race = newLab(problemExperiment("crickets"));
    race.edit((now) => withScope(now, now.runs[2], "batch.size", false));
    expect(names(race)).toEqual(["Mini-batch 2", "Mini-batch 3", "Mini-batch"]);

    const rules = newLab(problemExperiment("ravine"));
    rules.edit((now) => duplicateRun(now, now.runs[2]));
    rules.set("optimizer.kind", "rmsprop");
    expect(names(rules).slice(2)).toEqual(["Adam", "RMSProp copy"]);
    rules.edit((now) => renameRun(now, now.runs[3], "Adamant"));
    rules.set("optimizer.kind", "adam");
    rules.set("optimizer.kind", "sgd");
    expect(names(rules)[3]).toBe("Adamant");
  });

  test("go back to the default length when it is emptied", () => {
    const lab = newLab(halving);
    lab.set("length", undefined);
    expect(lab.experiment.length).toEqual({ updates: 1000 });
  });
});
