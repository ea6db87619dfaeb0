import type { Bench } from "../session.ts";
import type { GradientNoise, Plane, Weights } from "../types.ts";

export interface Draw {
  size: number;
  replacement: boolean;
}

/** Batch gradients at one point, for each way of drawing a batch. */
export function* noise(
  { problem }: Bench,
  { weights, plane, draws }: { weights: Weights; plane: Plane; draws: Draw[] },
): Generator<GradientNoise[] | undefined> {
  const results: GradientNoise[] = [];
  for (const draw of draws) {
    const whole = !draw.replacement && draw.size === problem.info.trainingRows;
    const affordable = Math.round(3e6 / (draw.size * problem.info.weightCount));
    const count = whole ? 2 : Math.max(40, Math.min(500, affordable));
    const sampling = draw.replacement ? "replacement" : "reshuffle";
    results.push(problem.gradientNoise(weights, { size: draw.size, sampling, count, plane }));
    yield;
  }
  yield results;
}
