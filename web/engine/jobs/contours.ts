import { contours } from "d3-contour";
import type { GridAxis } from "../types.ts";

/** Closed rings of flat (x, y) pairs. They close well outside the grid, where a plot clips them. */
export type Rings = Float64Array[];

/** The outline of the region where a grid's values reach a level, in the grid's own coordinates. */
export function traceRings(values: ArrayLike<number>, x: GridAxis, y: GridAxis, level: number): Rings {
  const place = ({ range: [low, high], count }: GridAxis, cell: number): number => {
    const share = cell <= 0 ? -0.1 : cell >= count ? 1.1 : (cell - 0.5) / (count - 1);
    return low + share * (high - low);
  };
  return contours()
    .size([x.count, y.count])
    .contour(values as number[], level)
    .coordinates.flat()
    .map((ring) => Float64Array.from(ring.flatMap(([i, j]) => [place(x, i), place(y, j)])));
}
