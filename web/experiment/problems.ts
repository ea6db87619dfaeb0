/** The problems on offer, each with settings that work. They are named by their data's kind, or else their model's. */
import { type Experiment, type ExperimentInput, parseExperiment, type Settings } from "./experiment.ts";
import { digitsSettings, mnistSettings } from "./image-problems.ts";
import { imagesOf, tableOf } from "./orders.ts";
import { ruleName } from "./run-names.ts";
import { kindOf } from "./settings.ts";

/** `family` is its heading in the gallery, where its task does not give one. */
type Preset = Omit<ExperimentInput, "version"> & { family?: string };
type Runs = NonNullable<Preset["runs"]>;

const bySize = (size: number): Runs => [
  { name: "Batch", batch: { size: "all" } },
  { name: "SGD", batch: { size: 1 } },
  { name: "Mini-batch", batch: { size } },
];

/** Momentum is given as [rate, β]. */
type Rates = Record<string, number | [number, number]>;

const byRule = (rates: Rates): Runs =>
  Object.entries(rates).map(([kind, given]) => ({
    name: ruleName(kind),
    optimizer:
      typeof given === "number" ? { kind, rate: given } : ({ kind, rate: given[0], beta: given[1] } as Settings),
  }));

const surface = (kind: string, updates: number, rates: Rates, extra: Partial<Preset> = {}): Preset => ({
  model: { kind },
  length: { updates },
  runs: byRule(rates),
  ...extra,
});

const network = (kind: string, hidden: number[], updates: number, rates: Rates): Preset => ({
  family: "Neural networks",
  data: { kind, holdOut: 0.25 },
  model: { kind: "network", hidden },
  batch: { size: 10, sampling: "reshuffle" },
  length: { updates },
  runs: byRule(rates),
  view: { tabs: ["network"], overlays: ["heldOut"] },
});

const presets: Record<string, Preset> = {
  "half-plane": {
    data: { kind: "half-plane", rows: 10_000 },
    model: { kind: "logistic" },
    batch: { sampling: "replacement" },
    optimizer: { rate: 0.05 },
    length: { updates: 10_000 },
    runs: bySize(50),
    view: { run: 2, ranges: { "optimizer.rate": [0.001, 10] } },
  },
  crickets: {
    data: { kind: "crickets", standardize: true },
    model: { kind: "linear" },
    optimizer: { rate: 0.1 },
    start: [70, -5],
    length: { updates: 80 },
    runs: bySize(4),
    view: { logLoss: true },
  },
  ravine: surface(
    "ravine",
    60,
    { sgd: 1.8, momentum: [4, 0.65], adam: 0.3 },
    { view: { logLoss: true, ranges: { "optimizer.rate": [0.05, 100] } } },
  ),
  circle: network("circle", [4, 3], 2000, { sgd: 0.1, adam: 0.01 }),
  wave: {
    seed: 6,
    data: { kind: "wave" },
    model: { kind: "wave" },
    optimizer: { rate: 0.2 },
    schedule: { kind: "cosine", steps: 2000 },
    start: [4],
    length: { updates: 2000 },
    runs: bySize(16),
  },
  line: {
    data: { kind: "line", rows: 1000, standardize: true },
    model: { kind: "linear" },
    optimizer: { rate: 0.05 },
    length: { updates: 200 },
    runs: bySize(16),
    view: { logLoss: true },
  },
  "rare-feature": {
    data: { kind: "rare-feature" },
    model: { kind: "logistic" },
    batch: { size: 20 },
    length: { updates: 2000 },
    runs: byRule({ sgd: 0.1, adagrad: 0.5, adam: 0.02 }),
    view: { plane: [2, 1], overlays: [] },
  },
  house: {
    data: { kind: "house", standardize: true },
    model: { kind: "logistic" },
    optimizer: { rate: 0.1 },
    length: { updates: 2000 },
    runs: bySize(20),
  },
  blobs: {
    data: { kind: "blobs" },
    model: { kind: "logistic" },
    optimizer: { rate: 0.05 },
    length: { updates: 500 },
    runs: bySize(10),
  },
  xor: network("xor", [6, 4], 3000, { sgd: 0.1, adam: 0.01 }),
  spiral: network("spiral", [12, 12, 8], 12_000, { adam: 0.005, sgd: 0.03 }),
  moons: network("moons", [5, 2], 3000, { sgd: 0.1, adam: 0.01 }),
  "spiral-arms": {
    family: "Many classes",
    seed: 4,
    data: { kind: "spiral-arms" },
    model: { kind: "network", hidden: [100], activation: "relu", l2: 0.001 },
    optimizer: { rate: 1 },
    length: { updates: 10_000 },
    runs: [{ name: "Batch", batch: { size: "all" } }],
    view: { tabs: ["network"], logAxis: true },
  },
  clusters: {
    family: "Many classes",
    data: { kind: "clusters", holdOut: 0.25 },
    model: { kind: "softmax" },
    batch: { sampling: "reshuffle" },
    optimizer: { rate: 0.1 },
    length: { updates: 500 },
    runs: bySize(16),
    view: { tabs: ["confusion", "data"] },
  },
  digits: { family: "Images", ...digitsSettings },
  mnist: { family: "Images", ...mnistSettings },
  function: surface("function", 60, { sgd: 0.4, momentum: [0.8, 0.7], adam: 0.2 }),
  curve: {
    data: { kind: "formula" },
    model: { kind: "curve" },
    optimizer: { rate: 0.3 },
    length: { updates: 500 },
    runs: bySize(10),
    view: { logLoss: true },
  },
  parabola: surface("parabola", 20, { sgd: 0.1 }),
  cubic: surface("cubic", 100, { sgd: 0.1 }, { start: [2], stop: { stepNorm: 1e-4 } }),
  saddle: surface("saddle", 200, { sgd: 0.05, momentum: [0.25, 0.8], adam: 0.05 }),
  plateau: surface("plateau", 300, { sgd: 0.3, momentum: [1.5, 0.8], adam: 0.05 }),
  rosenbrock: surface("rosenbrock", 3000, { sgd: 0.001, momentum: 0.005, adam: 0.05 }, { view: { logLoss: true } }),
  beale: surface("beale", 1000, { sgd: 0.005, momentum: 0.02, adam: 0.05 }, { view: { logLoss: true } }),
  himmelblau: surface(
    "himmelblau",
    100,
    { sgd: 0.003, momentum: [0.01, 0.7], adam: 0.15 },
    { view: { logLoss: true } },
  ),
};

export const problemNames = Object.keys(presets);

export function problemExperiment(name: string): ExperimentInput {
  if (!Object.hasOwn(presets, name))
    throw new Error(`There is no problem "${name}". The problems are ${problemNames.join(", ")}.`);
  const { family: _, ...settings } = presets[name];
  return { version: 2, seed: 1, ...settings };
}

export const statedFamily = (name: string): string | undefined => presets[name].family;

export function problemName(problem: Parameters<typeof imagesOf>[0] & { model: { kind?: unknown } }): string {
  const { data, model } = problem;
  if (imagesOf(problem)?.id === "mnist") return "mnist";
  return String(data?.kind === "formula" && model.kind === "curve" ? model.kind : (data?.kind ?? model.kind));
}

/** What the problem is called on screen. */
export function problemTitle(experiment: Experiment): string {
  const kind = kindOf(
    experiment,
    experiment.runs[0],
    problemName(experiment) === experiment.data?.kind ? "data" : "model",
  );
  return (tableOf(experiment) ?? imagesOf(experiment))?.name ?? kind?.label ?? problemName(experiment);
}

/** Whether it is a built-in problem just as it opens, however it is looked at, and so holds none of the user's work. */
export function isPreset(experiment: Experiment): boolean {
  const name = problemName(experiment);
  const text = ({ view: _, ...settings }: Experiment): string => JSON.stringify(settings);
  return Object.hasOwn(presets, name) && text(experiment) === text(parseExperiment(problemExperiment(name)));
}
