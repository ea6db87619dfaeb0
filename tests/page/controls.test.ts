import { expect, test } from "vitest";
import { fitsOverview, observation, overviewExperiment } from "../../web/app/overview.ts";
import { differences, reachOf } from "../../web/controls/comparison.ts";
import { groupNames, hasControl, offeredOption, pathsOf, withLabels } from "../../web/controls/options.ts";
import { findSettings, idleSettings, pinned, tabsOf } from "../../web/controls/sections.ts";
import { catalog } from "../../web/engine/catalog.generated.ts";
import { changeSetting } from "../../web/experiment/edits.ts";
import { parseExperiment } from "../../web/experiment/experiment.ts";
import { problemExperiment, problemNames } from "../../web/experiment/problems.ts";
import { duplicateRun } from "../../web/experiment/runs.ts";
import { selectedRun } from "../../web/experiment/settings.ts";

const problem = (name) => parseExperiment(problemExperiment(name));
const pathsIn = ({ sections }) => sections.flatMap(({ paths }) => paths);
const placed = (experiment) => [...new Set([pinned, ...tabsOf(experiment).flatMap(pathsIn)])];
const withKinds = (group) =>
  catalog.groups[group].kinds.map(({ kind }) => changeSetting(problem("circle"), `${group}.kind`, kind));
const experiments = [...problemNames.map(problem), ...withKinds("optimizer"), ...withKinds("schedule")];

test("every option that applies has a control", () => {
  for (const experiment of experiments) {
    const wanted = groupNames
      .flatMap((group) => pathsOf(experiment, selectedRun(experiment), group))
      .filter((path) => path !== "model.kind" && offeredOption(experiment, undefined, path));
    const reachable = [...placed(experiment), ...idleSettings(experiment)];
    expect(reachable).toEqual(expect.arrayContaining([...wanted, "seed", "start", "length"]));
  }
});

test("a schedule's floor and overlap show once they would change something", () => {
  const decaying = changeSetting(overviewExperiment, "schedule.kind", "cosine");
  const shown = [overviewExperiment, decaying, changeSetting(decaying, "schedule.warmup", 5)].map((experiment) =>
    ["floor", "overlap"].filter((key) => placed(experiment).includes(`schedule.${key}`)),
  );
  expect(shown).toEqual([[], ["floor"], ["floor", "overlap"]]);
});

test("no two controls share a name", () => {
  const combined = withKinds("optimizer").flatMap((experiment) =>
    catalog.groups.schedule.kinds.map(({ kind }) => changeSetting(experiment, "schedule.kind", kind)),
  );
  for (const experiment of [...experiments, ...combined]) {
    const labels = placed(experiment).map((path) => offeredOption(experiment, undefined, path).label);
    expect(labels.filter((label, i) => labels.indexOf(label) !== i)).toEqual([]);
  }
});

test("every option is found by its label, whatever the problem", () => {
  for (const experiment of [problem("half-plane"), problem("ravine")])
    for (const group of groupNames) {
      const { options, kinds } = catalog.groups[group];
      for (const option of [...options, ...kinds.flatMap((kind) => kind.options)]) {
        if (!hasControl(`${group}.${option.key}`, option)) continue;
        const { paths, elsewhere } = findSettings(experiment, undefined, option.label);
        const here = paths.map((path) => offeredOption(experiment, undefined, path));
        expect([...here, ...elsewhere].map(({ label }) => label)).toContain(option.label);
      }
    }
});

test("a search forgives spelling, knows choices, and leads to the rule that has a setting", () => {
  const info = { task: "classes", weightCount: 3, trainingRows: 10_000, heldOutRows: 0, inputs: Array(2) };
  const find = (query) => findSettings(overviewExperiment, info, query);
  expect(find("standardize").paths).toEqual(["data.standardize"]);
  expect(find("WARM UP").paths).toEqual(["schedule.kind", "schedule.warmup", "schedule.overlap"]);
  expect(find("cosine").paths).toEqual(["schedule.kind"]);
  expect(find("weight decay").elsewhere).toEqual([
    { label: "Weight decay", kinds: expect.arrayContaining(["AdamW"]), chooser: "optimizer.kind" },
  ]);
  expect(find("rotation").elsewhere).toEqual([{ label: "Rotation", kinds: ["Ravine"] }]);
  expect(find("lr")).toEqual({ paths: ["optimizer.rate"], elsewhere: [] });
  expect(find("regularization").paths).toEqual(["model.l1", "model.l2"]);
  const usual = {
    epochs: "length",
    "step size": "optimizer.rate",
    normalize: "data.standardize",
    warmup: "schedule.warmup",
  };
  for (const [name, path] of Object.entries(usual)) expect(find(name).paths).toContain(path);
  expect(find("xyzzy")).toEqual({ paths: [], elsewhere: [] });
});

test("what matters to a problem comes first", () => {
  const first = (name) => pathsIn(tabsOf(problem(name))[0])[0];
  expect(["half-plane", "circle", "ravine"].map(first)).toEqual(["batch.size", "model.hidden", "model.condition"]);
});

test("the runs' table holds what differs, and only that", () => {
  const table = (experiment) => Object.fromEntries(differences(experiment).map(({ path, values }) => [path, values]));
  expect(table(overviewExperiment)).toEqual({ "batch.size": ["All rows", "1", "50"] });
  const copied = duplicateRun(overviewExperiment, overviewExperiment.runs[2]);
  expect(Object.keys(table(copied))).toEqual(["batch.size"]);
  const changed = changeSetting(copied, "schedule.kind", "cosine");
  expect(table(changed)["schedule.kind"]).toEqual(["Constant", "Constant", "Constant", "Cosine"]);
  expect(pathsIn(tabsOf(changed)[0])).toContain("schedule.kind");
});

test("a control names the very runs that it changes", () => {
  const copied = duplicateRun(overviewExperiment, overviewExperiment.runs[0]);
  for (const run of copied.runs.keys())
    for (const [path, value] of [
      ["optimizer.rate", 0.123],
      ["batch.size", 7],
      ["schedule.warmup", 5],
    ]) {
      const before = { ...copied, view: { ...copied.view, run } };
      const after = changeSetting(before, path, value);
      const values = differences(after).find((difference) => difference.path === path)?.values;
      const changed = before.runs.filter((_, i) => !values || values[i] === String(value));
      expect(reachOf(before, path)).toEqual(changed);
    }
});

test("a refusal calls an option by its label", () => {
  const said = (path) =>
    withLabels(overviewExperiment, { code: "type", path, values: { given: "x", wanted: "number" } });
  expect(said("optimizer.rate")).toMatch(/^“Learning rate” is /);
  expect(said("model.hidden[1]")).toMatch(/^Entry 2 of “Units in each layer” is /);
  expect(said("optimizer.speed")).toMatch(/^optimizer\.speed is /);
});

test("the overview takes only what it can show", () => {
  const fits = (path, value) => fitsOverview(changeSetting(overviewExperiment, path, value));
  expect([fits("optimizer.rate", 3), fits("batch.size", 8)]).toEqual([true, true]);
  expect([fits("seed", 2), fits("optimizer.kind", "adam"), fits("start", [1, 1, 1])]).toEqual([false, false, false]);
  const seen = (view) => fitsOverview({ ...overviewExperiment, view: { ...overviewExperiment.view, ...view } });
  expect([seen({ cursor: 5 }), seen({ tabs: ["loss"] })]).toEqual([true, true]);
  expect([seen({ tabs: ["sweep"] }), seen({ axis: "time" }), seen({ run: 0 })]).toEqual([false, false, false]);
  expect(problemNames.filter((name) => fitsOverview(problem(name)))).toEqual(["half-plane"]);
});

test.each([
  [
    [0.1, 0.102, 0.1005],
    50,
    "B reads 0.01% as many examples as A and ends with 2% more loss;\nC reads 0.5% as many, with about the same loss.",
  ],
  [[0.1, 0.35, 0.08], 10_000, "ends with 3.5 times the loss;\nC reads as many, with 20% less loss."],
  [[0.1, 0.1, 0.1], 20_000, "C reads 2 times as many,"],
  [[0.1, 0.9, 0.1], 50, "B ends with a higher loss than it started with"],
  [[0.1, 0.1, Number.POSITIVE_INFINITY], 50, "C ends with a higher loss than it started with"],
  [[0.69, 0.7, 0.68], 50, "no run lowers its loss by even 5%"],
])("the overview's sentence for losses %j and batches of %i", (losses, size, words) => {
  const runs = [10_000, 1, size].map((examples, i) => ({
    name: "ABC"[i],
    firstLoss: 0.7,
    lastLoss: losses[i],
    examples,
  }));
  expect(observation(runs).join("")).toContain(words);
});

test("Standardise is not offered for more pixels than the engine will standardise", () => {
  const experiment = parseExperiment(problemExperiment("mnist"));
  const info = (trainingRows) => ({ trainingRows, heldOutRows: 0, inputs: Array(784), image: [28, 28] });
  expect(offeredOption(experiment, info(60_000), "data.standardize")).toBeUndefined();
  expect(offeredOption(experiment, info(6000), "data.standardize")).toBeDefined();
});
