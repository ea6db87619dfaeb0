/**
 * The engine's public interface. Setup types are generated from the C++ option catalog; a key whose value is
 * `undefined` counts as absent. Bad arguments, and any use of a disposed object, throw an `Error`. No result is NaN.
 */
import type { Catalog } from "./catalog.ts";
import type { BatchSetup, ProblemSetup, RunSetup, Setup } from "./setup.generated.ts";

export interface Engine {
  readonly catalog: Catalog;
  /** Data and a model, to share between trainers and analyses. */
  createProblem(setup: ProblemSetup): Problem;
  createTrainer(setup: Setup): Trainer;
  /** Size of the WebAssembly heap in use. */
  bytesInUse(): number;
}

export type Weights = readonly number[];
export type Interval = readonly [low: number, high: number];

/** `count` evenly spaced values from `range[0]` to `range[1]`, both included; a count of 1 gives `range[0]`. */
export interface GridAxis {
  range: Interval;
  count: number;
}

/** The points `origin + a·u + b·v` of weight space; `u` and `v` are orthonormal (`v` is zero for one weight). */
export interface Plane {
  origin: Weights;
  u: Weights;
  v: Weights;
}

export interface Problem {
  readonly info: ProblemInfo;
  /** An input column in its own units: training rows first, in the order `Step.rows` counts them, then held-out rows. */
  column(input: number): Float64Array;
  targets(): Float64Array;
  createTrainer(run?: RunSetup): Trainer;
  evaluate(weights: Weights): Evaluation;
  /** Gradient of the full training loss. */
  gradient(weights: Weights): number[];
  /** Full training loss over a plane; `a` varies fastest. Overflow reads Infinity, never NaN. */
  lossGrid(plane: Plane, a: GridAxis, b: GridAxis): Float64Array;
  /** The plane through `origin` nearest to the paths (each a flat list of weight vectors); `explained` is the share of their spread in it. */
  fitPlane(origin: Weights, paths: readonly Float64Array[]): Plane & { explained: number };
  /** The model's output (a probability for classes) over one or two inputs in their own units, other inputs at their means. */
  predictGrid(weights: Weights, grid: InputGrid): Float64Array;
  /** As `predictGrid`, for every node of a network: `[layer][node]`, from the features to the output. */
  unitGrids(weights: Weights, grid: InputGrid): Float32Array[][];
  /** The model's output for the given rows. */
  predictRows(weights: Weights, rows: readonly number[]): Float64Array;
  /** Each given row's own part in an update, without penalties. */
  inspectRows(weights: Weights, rows: readonly number[]): RowDetail[];
  optimum(): Optimum;
  /** Extreme eigenvalues of the Hessian, or null where it is too costly to form. */
  curvature(weights: Weights): Curvature | null;
  gradientNoise(weights: Weights, request: NoiseRequest): GradientNoise;
  createSweep(run: RunSetup, request: SweepRequest): Sweep;
  /** Trainers and sweeps made from this problem stay usable. */
  dispose(): void;
}

export interface ProblemInfo {
  task: "function" | "regression" | "classes";
  weightCount: number;
  /** The default start: zero, a function's own, or a network's seeded draw. */
  start: number[];
  trainingRows: number;
  heldOutRows: number;
  inputs: { name: string; range: Interval }[];
  target: { name: string; range: Interval } | null;
  /** Names of class 0 and class 1. */
  classes: [string, string] | null;
  /** Names of what the model sees: the inputs, then any derived features. */
  features: string[];
  /** Each feature's mean and standard deviation over the training rows, when standardising. */
  scaling: { mean: number[]; deviation: number[] } | null;
  /** Nodes in each layer, from the features to the output; empty for models without features' weights. */
  layers: number[];
  /** Bias and input weights of the line that generated the data, in the inputs' units. */
  truth: number[] | null;
  /** A good range to plot for each weight, for functions and the wave fit. */
  view: Interval[] | null;
}

export interface InputGrid {
  x: GridAxis & { input: number };
  y?: GridAxis & { input: number };
}

export interface RowDetail {
  /** As the model sees them, after any standardising. */
  features: number[];
  target: number;
  prediction: number;
  loss: number;
  gradient: number[];
}

export interface Score {
  loss: number;
  accuracy: number | null;
  r2: number | null;
}

/** The training loss includes penalties; the held-out loss does not. */
export interface Evaluation extends Score {
  heldOut: Score | null;
  /** The same model for unstandardised features; null when nothing is standardised. */
  originalWeights: number[] | null;
}

export interface Optimum {
  /** Known minima, lowest first; empty when there is none or none is known. */
  minima: { weights: number[]; loss: number }[];
  /** A sentence to show with them, such as why no optimum exists. */
  note: string | null;
}

export interface Curvature {
  largest: number;
  smallest: number;
  /** Null unless the Hessian is positive definite. */
  condition: number | null;
  /** 2 / largest; null unless that is positive. */
  stableRate: number | null;
}

/** `size`, `sampling` and `seed` are as in a run's `batch`; the seed is the problem's unless given. */
export interface NoiseRequest extends BatchSetup {
  /**
   * How many batches to draw. "in-order" and "shuffle-once" give those of one epoch, evenly thinned if there are more.
   * A reshuffled batch is the first of a shuffle of its own.
   */
  count: number;
  /** Gradients are reported along `u` and `v`; variances sum over all weights. */
  plane: Plane;
}

export interface GradientNoise {
  /** The batch gradients as flat (u, v) pairs. */
  cloud: Float64Array;
  full: [number, number];
  mean: [number, number];
  /** Measured covariance in the plane: uu, uv, vv. */
  covariance: [number, number, number];
  /** Mean squared distance of a batch gradient from the full one. */
  measuredVariance: number;
  /** For random batches: σ²/s, times (m−s)/(m−1) without replacement. */
  predictedVariance: number;
}

export type Length = { updates: number } | { epochs: number };

export interface SweepRequest {
  /** One or two options by path, such as "optimizer.rate" or "seed" (the data stays fixed). The first varies fastest. */
  vary: { option: string; values: readonly number[] }[];
  length: Length;
  /** Cells to run, in this order; all by default. */
  cells?: readonly number[];
  /** Updates at which to read the loss as well. */
  at?: readonly number[];
}

export interface SweepCell {
  cell: number;
  status: Status;
  step: number;
  weights: number[];
  /** Infinity when the run diverged. */
  loss: number;
  heldOutLoss: number | null;
  losses: number[];
}

export interface Sweep {
  /** Works through about `examples` rows' worth of updates and returns the cells finished meanwhile. */
  advance(examples: number): { cells: SweepCell[]; done: boolean };
  dispose(): void;
}

export type Status = "running" | "converged" | "diverged";

export interface Progress {
  status: Status;
  /** Updates taken. A diverged run stays at its last finite weights. */
  step: number;
  examples: number;
  weights: number[];
  /** What overflowed or ran away, as a sentence; null unless diverged. */
  cause: string | null;
}

/** One update. At step 0, or once the run has ended, there is none to report: `rows` is empty and `update` zero. */
export interface Step extends Progress {
  /** The batch's training rows. */
  rows: number[] | "all";
  /** The batch's loss before the update. */
  loss: number;
  gradient: number[];
  /** The learning rate after the schedule. */
  rate: number;
  /** `weights − before`, as the rule computed it. */
  update: number[];
  before: number[];
  /** The rule's intermediate quantities by name, one value a weight. */
  quantities: Record<string, number[]>;
  /** The quantities the rule carries between updates, as they were before this one. */
  previous: Record<string, number[]>;
  /** The `t` of the rule's equations: updates this rule has made, this one included. */
  t: number;
}

/** A bounded summary of a run. Bucket i holds the updates that start from steps `step[i]` up to `step[i + 1] − 1`. */
export interface History {
  /** One more entry than there are buckets; the last is the current step. */
  step: Float64Array;
  examples: Float64Array;
  batchLossMin: Float64Array;
  batchLossMax: Float64Array;
  batchLossMean: Float64Array;
  /** The rate of each bucket's first update. */
  rate: Float64Array;
  /** Steps whose weights are kept: all of them while they fit, then pairs of neighbours so that a zigzag survives. */
  pathStep: Float64Array;
  /** `weightCount` values for each of `pathStep`. */
  path: Float64Array;
}

export interface LossCurve {
  step: Float64Array;
  examples: Float64Array;
  loss: Float64Array;
  heldOutLoss: Float64Array | null;
}

export interface StabilityLimit {
  rate: number;
  /** "exact": full-batch descent diverges above it. "safe": it cannot below it. "local": the minimum repels above it. */
  kind: "exact" | "safe" | "local";
}

export interface Trainer {
  step(): Step;
  /** Up to `updates` more updates; `run(0)` only reports. */
  run(updates: number): Progress;
  /** Loss over all training rows at the current weights. */
  loss(): number;
  /** What `step()` reported, or would have, on reaching an earlier step. Exact, by replay. */
  at(step: number): Step;
  history(): History;
  /** Full loss at about `points` kept steps, dense at the start, with the first and the last. Costs a pass over the rows a point. */
  lossCurve(points: number): LossCurve;
  /** Root-mean-square gap between a batch's loss and the full loss, over the batches this run can draw at that step's weights. */
  lossNoise(step: number): number;
  /** The updates that make up a length. */
  updatesIn(length: Length): number;
  /** Rows used by then, also for a step not yet reached. One evaluation of a function counts as one example. */
  examplesAt(step: number): number;
  /** The last step by which at most this many examples were seen. */
  stepAt(examples: number): number;
  /** For this run's rule and convention; null where theory gives none. */
  stabilityLimit(): StabilityLimit | null;
  /** Back to step 0. */
  reset(): void;
  dispose(): void;
}
