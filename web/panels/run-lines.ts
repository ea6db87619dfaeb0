import { bisectLeft } from "d3-array";
import type { ShownRun } from "../experiment/picture.ts";

/** Later runs are drawn thinner, so that runs which coincide all stay visible. */
export function lineWidth(place: number, runCount: number): number {
  return runCount === 1 ? 2.6 : 1.4 + 2.4 * (1 - place / (runCount - 1)) ** 2;
}

/** How many points of a run's kept path come before the cursor. */
export function pointsBefore({ history, step }: ShownRun): number {
  return bisectLeft(history.pathStep, step.step);
}

export function pathPoint({ history, progress }: ShownRun, point: number): Float64Array {
  const { length } = progress.weights;
  return history.path.subarray(point * length, (point + 1) * length);
}
