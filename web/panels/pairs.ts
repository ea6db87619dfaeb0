/** Choosing two of several inputs or weights for a plot's axes. */
import type { Plane } from "../engine/types.ts";

/** The chosen pair if it is among `count`, else the first two, or the only one. */
export function pickPair([first, second]: readonly number[], count: number): number[] {
  return first < count && second < count && first !== second ? [first, second] : [0, 1].slice(0, count);
}

/** Puts `choice` on one axis; if the other axis had it, the two swap. */
export function swapInto(pair: readonly number[], axis: number, choice: number): [number, number] {
  const other = pair[1 - axis] === choice ? pair[axis] : pair[1 - axis];
  return axis === 0 ? [choice, other] : [other, choice];
}

/** The plane of two weights, with the others as in `through`. */
export function planeOfWeights([first, second]: readonly number[], through: readonly number[]): Plane {
  const unit = (axis: number): number[] => through.map((_, i) => Number(i === axis));
  return {
    origin: through.map((weight, i) => (i === first || i === second ? 0 : weight)),
    u: unit(first),
    v: unit(second),
  };
}
