import { min } from "d3-array";
import { affordable, refuseCostly, sliceCost } from "./budget.ts";
import type { Clock } from "./clock.ts";
import type { RunSetup } from "./setup.generated.ts";
import { Stopwatch, shortestReadingMs } from "./stopwatch.ts";
import type {
  Evaluation,
  History,
  Length,
  LossCurve,
  Problem,
  Progress,
  StabilityLimit,
  Step,
  Trainer,
} from "./types.ts";

/** Work that pauses now and then to let other jobs through, and ends with a value. */
export type Work<Value> = Generator<undefined, Value>;

export interface RunOrder {
  setup: RunSetup;
  length: Length;
}

export interface RunResult {
  progress: Progress;
  planned: { updates: number; examples: number };
  /** The path stays in the worker, as it grows with the weights. */
  history: Omit<History, "path" | "pathStep">;
  start: number[];
  /** The point that the run's progress is judged from: its start, or its last branching point if that was higher. */
  baseline: { step: number; loss: number };
  curve: LossCurve;
  clock: Clock;
  /** False while the clock is only a first reading, too short to trust. */
  timed: boolean;
  stability: StabilityLimit | null;
}

const timingRounds = 3;
/** A run this long is timed well enough by its one reading, and would be slow to repeat. */
const longRunMs = 40;
/** What a run's loss curve may cost: the first that is shown, and the finished one. */
const curveCosts = { quick: 3e6, fine: 3e8 };
/** Past this cost of a pass, a quick curve has only the points that frames have measured anyway. */
const costlyPass = 1e7;

/** A trainer on its way to a planned length, a chunk at a time, with the time spent training and nothing else. */
export class TrainingRun {
  /** What the run descends: the problem under the run's own penalty. */
  readonly problem: Problem;
  readonly trainer: Trainer;
  readonly updateCost: number;
  progress: Progress;
  private readonly planned: RunResult["planned"];
  private readonly stability: StabilityLimit | null;
  /** Where each phase ends. A branched run has several, whose updates may differ in cost. */
  private readonly ends: number[];
  private readonly watches: Stopwatch[];
  /** Each phase's milliseconds, in each round of repeating a short run. */
  private readonly rounds: number[][] = [];
  private readonly start: number[];
  /** Where passes are costly: the steps at which the run has stood when it was looked at. */
  private readonly glimpses: { step: number; examples: number; evaluation: Evaluation }[] = [];
  private branching?: RunResult["baseline"];
  private recorded?: Omit<History, "path">;
  private summary?: RunResult & { points: number };
  /** The jobs that read the run, and its workspace. */
  private users = 1;
  private replaying = false;

  constructor(
    problem: Problem,
    readonly order: RunOrder,
  ) {
    this.trainer = problem.createTrainer(order.setup);
    try {
      this.updateCost = this.trainer.updateCost();
      refuseCostly(this.updateCost, problem.info);
      const updates = this.trainer.updatesIn(order.length);
      this.planned = { updates, examples: this.trainer.examplesAt(updates) };
      this.ends = [...(order.setup.earlier ?? []).map(({ until }) => until).filter((end) => end < updates), updates];
    } catch (error) {
      this.trainer.dispose();
      throw error;
    }
    this.problem = problem.withPenalty(order.setup.penalty);
    // Every call hands back all the weights, so a large model is trained in longer chunks.
    const chunkMs = problem.info.weightCount > 10_000 ? 16 : undefined;
    this.watches = this.ends.map(() => new Stopwatch(chunkMs));
    this.progress = this.trainer.run(0);
    this.start = this.progress.weights;
    this.stability = this.trainer.stabilityLimit();
  }

  get finished(): boolean {
    return this.progress.status !== "running" || this.progress.step >= this.planned.updates;
  }

  /** How much of its planned length it has run, from 0 to 1. */
  get share(): number {
    return this.progress.step / this.planned.updates;
  }

  get remainingCost(): number {
    return this.finished ? 0 : (this.planned.updates - this.progress.step) * this.updateCost;
  }

  get timed(): boolean {
    return this.rounds.length >= timingRounds || this.watches.some((watch) => watch.trusted || watch.ms > longRunMs);
  }

  get costly(): boolean {
    return this.problem.info.passCost > costlyPass;
  }

  get history(): Omit<History, "path"> {
    this.recorded ??= this.trainer.history({ path: false });
    return this.recorded;
  }

  get clock(): Clock {
    let seconds = 0;
    const reached = this.ends.map((end) => Math.min(end, this.progress.step));
    const elapsed = this.watches.map((watch, phase) => {
      seconds += (min(this.rounds, (round) => round[phase] || undefined) ?? watch.ms) / 1000;
      return seconds;
    });
    return { steps: [0, ...reached], seconds: [0, ...elapsed] };
  }

  advance(): void {
    const { step } = this.progress;
    const phase = this.ends.findIndex((end) => end > step);
    const watch = this.watches[phase];
    const start = performance.now();
    const updates = Math.min(watch.chunk, this.ends[phase] - step);
    // The last update is sure to be shown, and one that is made alone needs no replay.
    const apart = this.costly && step + updates === this.planned.updates;
    if (apart && this.trainer.run(updates - 1).status === "running") this.trainer.step();
    this.progress = this.trainer.run(apart ? 0 : updates);
    watch.record(this.progress.step - step, performance.now() - start);
    this.recorded = undefined;
    this.summary = undefined;
  }

  /** Trains at least as far as a step, unless the run ends sooner. */
  *reach(step: number): Work<void> {
    while (!this.finished && this.progress.step < step) {
      this.advance();
      yield;
    }
  }

  /** One round of timing a short run by repeating it, warm. */
  repeat(): void {
    const trainer = this.problem.createTrainer(this.order.setup);
    const totals = this.ends.map(() => 0);
    let repeats = 0;
    for (const begun = performance.now(); performance.now() - begun < 2 * shortestReadingMs; repeats++) {
      trainer.reset();
      this.ends.forEach((end, phase) => {
        const start = performance.now();
        trainer.run(end - (this.ends[phase - 1] ?? 0));
        totals[phase] += performance.now() - start;
      });
    }
    trainer.dispose();
    this.rounds.push(totals.map((ms) => ms / repeats));
    if (this.summary) this.summary = { ...this.summary, clock: this.clock, timed: this.timed };
  }

  /** The update that led to a step. Replays take turns, as they share the trainer. */
  *at(step: number): Work<Step> {
    while (this.replaying) yield;
    this.replaying = true;
    try {
      while (!this.trainer.seek(step, affordable(sliceCost, this.updateCost))) yield;
      // Seeking may just have made a costly update, and reading makes another.
      if (this.updateCost > sliceCost) yield;
      return this.trainer.at(step);
    } finally {
      this.replaying = false;
    }
  }

  evaluate({ step, weights }: Pick<Step, "step" | "weights">): Evaluation {
    return this.glimpses.find((glimpse) => glimpse.step === step)?.evaluation ?? this.problem.evaluate(weights);
  }

  /** The run so far. The same object comes back for as long as there is nothing to add to it. */
  *result(detail: keyof typeof curveCosts): Work<RunResult> {
    const { passCost } = this.problem.info;
    const points =
      2 ** Math.floor(Math.log2(affordable(curveCosts[detail], passCost, detail === "fine" ? 64 : 4, 1024)));
    if (this.summary && this.summary.points >= points) return this.summary;
    const curve = this.costly && detail === "quick" ? this.glimpse() : yield* this.curve(points);
    const branched = this.ends.at(-2);
    if (branched !== undefined && branched <= this.progress.step && !this.branching) {
      this.branching = { step: branched, loss: this.problem.evaluate((yield* this.at(branched)).weights).loss };
    }
    const [first] = curve.loss;
    const baseline = this.branching && this.branching.loss > first ? this.branching : { step: 0, loss: first };
    const { progress, planned, start, clock, timed, stability } = this;
    const { pathStep: _, ...history } = this.history;
    this.summary = { progress, planned, history, start, baseline, curve, clock, timed, stability, points };
    return this.summary;
  }

  /** Keeps the run alive until a matching `dispose`. */
  retain(): this {
    this.users++;
    return this;
  }

  dispose(): void {
    if (--this.users > 0) return;
    this.trainer.dispose();
    this.problem.dispose();
  }

  private glimpse(): LossCurve {
    const { glimpses } = this;
    for (const { step, examples, weights } of [{ step: 0, examples: 0, weights: this.start }, this.progress]) {
      if (step > (glimpses.at(-1)?.step ?? -1))
        glimpses.push({ step, examples, evaluation: this.problem.evaluate(weights) });
    }
    const column = (read: (glimpse: (typeof glimpses)[number]) => number) => Float64Array.from(glimpses, read);
    return {
      step: column(({ step }) => step),
      examples: column(({ examples }) => examples),
      loss: column(({ evaluation }) => evaluation.loss),
      heldOutLoss: glimpses[0].evaluation.heldOut && column(({ evaluation }) => Number(evaluation.heldOut?.loss)),
    };
  }

  private *curve(points: number): Work<LossCurve> {
    const most = affordable(sliceCost, this.problem.info.passCost);
    for (let known = 0; ; ) {
      const curve = this.trainer.lossCurve(points, most);
      if (curve.step.length === known) return curve;
      known = curve.step.length;
      yield;
    }
  }
}
