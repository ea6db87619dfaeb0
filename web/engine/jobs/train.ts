import { sum } from "d3-array";
import { NeedsOwnThread, sharedBytes, sharedUpdateCost } from "../budget.ts";
import { type RunOrder, type RunResult, TrainingRun, type Work } from "../training-run.ts";
import type { ProblemInfo } from "../types.ts";
import type { Workspace } from "../workspace.ts";
import { type Cursor, type RunMoment, readMoments } from "./moment.ts";

export interface Frame {
  info: ProblemInfo;
  /** How many rows a landscape is measured on. */
  landscapeRows: number;
  runs: RunResult[];
  moments: RunMoment[];
  /** Every run has ended. Later frames only add detail. */
  complete: boolean;
  /** Not complete, but too young to tell that it will take long, so plots should keep their axes for now. */
  early: boolean;
}

const firstFrameMs = 4;
/** Runs that cost no more are over so soon that a half-trained picture between whole ones would only flicker. */
const briefCost = 2e8;
const frameGapMs = 120;
/** Training goes on for this many times as long as the last frame took. */
const framePause = 6;
const earlyMs = 600;

export function* train(
  workspace: Workspace,
  request: { runs: RunOrder[]; cursor: Cursor; replacing?: boolean },
): Generator<Frame | undefined> {
  const bytes = workspace.admit(request.runs);
  const runs = workspace.arrange(request.runs);
  const costliest = Math.max(...runs.map(({ updateCost }) => updateCost));
  if (workspace.shared && (costliest > sharedUpdateCost || bytes > sharedBytes.runs)) throw new NeedsOwnThread();
  const begun = performance.now();
  function* frame(detail: "quick" | "fine"): Work<Frame> {
    const results = [];
    for (const run of runs) results.push(yield* run.result(detail));
    const complete = runs.every((run) => run.finished);
    const moments = yield* readMoments(runs, request.cursor);
    const early = !complete && performance.now() < begun + earlyMs;
    const landscapeRows = workspace.forLandscapes.info.measuredRows;
    return { info: workspace.problem.info, landscapeRows, runs: results, moments, complete, early };
  }

  const brief = request.replacing && sum(runs, (run) => run.remainingCost) <= briefCost;
  // Where even one update keeps the page waiting, the start is shown first.
  const slow = costliest > sharedUpdateCost || runs.some(({ costly }) => costly);
  let due = begun + (slow ? 0 : brief ? frameGapMs : firstFrameMs);
  let pause = frameGapMs;
  for (let active = runs.filter((run) => !run.finished); active.length > 0; ) {
    const now = performance.now();
    // Drawing a frame so near the end would only hold up the last one.
    const done = Math.min(...active.map((run) => run.share));
    const nearlyDone = now - begun > frameGapMs / 2 && (now - begun) * (1 - done) < done * pause;
    if (now >= due && !nearlyDone) {
      const partial = yield* frame("quick");
      pause = Math.max(frameGapMs, framePause * (performance.now() - now));
      due = performance.now() + pause;
      yield partial;
    }
    for (const run of active) {
      run.advance();
      while (run.finished && !run.timed && request.cursor.axis === "time") run.repeat();
      yield;
    }
    active = active.filter((run) => !run.finished);
  }
  const first = yield* frame("quick");
  yield first;

  for (const run of runs) {
    yield* run.result("fine");
    while (!run.timed) {
      run.repeat();
      yield;
    }
  }
  const last = yield* frame("fine");
  if (last.runs.some((result, i) => result !== first.runs[i])) yield last;
}

/** Throws what training would throw, without training. */
export function* check(workspace: Workspace, request: { runs: RunOrder[] }): Generator<ProblemInfo> {
  const { problem } = workspace;
  workspace.admit(request.runs);
  for (const order of request.runs) new TrainingRun(problem, order).dispose();
  yield problem.info;
}
