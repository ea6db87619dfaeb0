import { affordable, frameCost } from "../budget.ts";
import { project } from "../plane.ts";
import type { TrainingRun, Work } from "../training-run.ts";
import type { Plane, Weights } from "../types.ts";
import type { RunAt, Workspace } from "../workspace.ts";

export interface PathsRequest {
  runs: RunAt[];
  /** A plane, or the runs to fit one to. It then passes through `origin`, and through `end` if that is given. */
  plane: Plane | { origin: Weights; end?: Weights; nearest: RunAt[] };
}

export interface Path {
  steps: Float64Array;
  /** Flat (a, b) pairs, one for each step. */
  points: Float64Array;
}

/** Where a run's path has points, up to a step. */
function stepsOf({ history }: TrainingRun, last: number): Float64Array {
  return history.pathStep.filter((step) => step <= last);
}

/** Reads something that takes one call of each run. */
function* readEach<Value>(
  workspace: Workspace,
  runs: RunAt[],
  read: (run: TrainingRun, last: number) => Value,
): Work<Value[]> {
  const values: Value[] = [];
  for (const at of runs) {
    yield* workspace.read(at, function* (run) {
      values.push(read(run, at.step));
      yield;
    });
  }
  return values;
}

function* fitPlane(workspace: Workspace, request: PathsRequest["plane"]): Work<Plane> {
  if ("u" in request) return request;
  const { origin, end, nearest } = request;
  // A fit costs the weights times the square of the points.
  const intervals = affordable(Math.sqrt(frameCost / origin.length), nearest.length, 2, 32);
  const sampled = yield* readEach(workspace, nearest, (run, last) => {
    const { length } = stepsOf(run, last);
    const places = Array.from({ length: intervals + 1 }, (_, i) => Math.round((length - 1) * (i / intervals) ** 2));
    return [...new Set(places)].map((place) => run.trainer.pathPoint(place));
  });
  // A point far beyond the end outweighs all the others.
  const beyond = end ? [Float64Array.from(end, (weight, i) => origin[i] + 300 * (weight - origin[i]))] : [];
  const { u, v } = workspace.problem.fitPlane(origin, [...sampled.flat(), ...beyond]);
  // So that the paths read from left to right.
  const backwards = end && project({ origin, u, v }, end)[0] < 0;
  return { origin, u: backwards ? u.map((part) => -part) : u, v };
}

/** The runs' paths as seen in a plane. */
export function* paths(
  workspace: Workspace,
  request: PathsRequest,
): Generator<{ plane: Plane; paths: Path[] } | undefined> {
  const plane = yield* fitPlane(workspace, request.plane);
  const paths = yield* readEach(workspace, request.runs, (run, last) => ({
    steps: stepsOf(run, last),
    points: run.trainer.projectPath(plane),
  }));
  yield { plane, paths };
}

/** The first few weights of each run, at its first updates and then at a few more spread over the rest. */
export function* pathTable(
  workspace: Workspace,
  { runs, weights }: { runs: RunAt[]; weights: number },
): Generator<{ step: number; weights: number[] }[][] | undefined> {
  yield yield* readEach(workspace, runs, (run, last) => {
    const steps = stepsOf(run, last);
    const stride = Math.ceil(steps.length / 20);
    const listed = [...steps.keys()].filter((i) => i <= 10 || i % stride === 0 || i === steps.length - 1);
    return listed.map((i) => ({ step: steps[i], weights: [...run.trainer.pathPoint(i).subarray(0, weights)] }));
  });
}
