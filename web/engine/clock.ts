/** Measured seconds at some steps of a run; in between, updates are taken to cost the same. */
export interface Clock {
  steps: number[];
  seconds: number[];
}

function interpolate(from: readonly number[], to: readonly number[], value: number): number {
  const end = from.findIndex((known) => known >= value);
  if (end <= 0) return to.at(end) ?? 0;
  return to[end - 1] + ((to[end] - to[end - 1]) * (value - from[end - 1])) / (from[end] - from[end - 1]);
}

export function secondsAt(clock: Clock, step: number): number {
  return interpolate(clock.steps, clock.seconds, step);
}

export function stepAtSeconds(clock: Clock, seconds: number): number {
  // The margin keeps a step's own time from rounding down to the step before.
  return Math.floor(interpolate(clock.seconds, clock.steps, seconds) + 1e-6);
}
