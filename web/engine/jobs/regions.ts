/** Which class a model chooses at each point of a grid, and the lines along which its choice changes. */
import { gridValue } from "../plane.ts";
import type { GridAxis } from "../types.ts";

export interface Regions {
  x: GridAxis;
  y: GridAxis;
  /** The likeliest class at each point, x fastest. A tie goes to the first. */
  chosen: Uint8Array;
  /** Its probability less that of the runner-up. */
  lead: Float32Array;
  /** Lines of flat (x, y) pairs. Each stretch of a boundary is in one line only. */
  boundaries: Float64Array[];
  /** Among three or more classes: for each that is chosen anywhere, a point deep inside its region. */
  centres: { label: number; at: Place }[];
}

type Place = [x: number, y: number];
type Score = (point: number, label: number) => number;

/** Joins segments, given as each node's neighbours, into lines that run from one end or fork to the next. */
function chain(links: Map<number, number[]>): number[][] {
  const ends = new Set([...links.keys()].filter((node) => links.get(node)?.length !== 2));
  const lines: number[][] = [];
  // What is left after the lines with ends is loops.
  for (const start of [...ends, ...links.keys()]) {
    while (links.get(start)?.length) {
      const line = [start];
      for (let from = start; line.length === 1 || !ends.has(from); ) {
        const to = links.get(from)?.pop();
        if (to === undefined) break;
        const back = links.get(to) as number[];
        back.splice(back.indexOf(from), 1);
        line.push(to);
        from = to;
      }
      lines.push(line);
    }
  }
  return lines;
}

/** The squares whose corners are not all of one class, each by its first corner. */
function mixedSquares(chosen: Uint8Array, columns: number): number[] {
  const mixed: number[] = [];
  for (let point = 0, above = columns; above < chosen.length; point++, above++) {
    const own = chosen[point];
    if ((point + 1) % columns === 0) continue;
    if (chosen[point + 1] !== own || chosen[above] !== own || chosen[above + 1] !== own) mixed.push(point);
  }
  return mixed;
}

/** Marching squares for any number of classes. Where more than two boundaries enter a square, they meet within it. */
function traceBoundaries(chosen: Uint8Array, score: Score, x: GridAxis, y: GridAxis): Float64Array[] {
  const places = new Map<number, Place>();
  const links = new Map<number, number[]>();
  const link = (from: number, to: number): unknown => links.set(from, [...(links.get(from) ?? []), to]);
  /** A point has three nodes: on its edges to the right and upwards, and in the square between those. */
  const crossing = (from: number, up: number): number[] => {
    const to = from + (up ? x.count : 1);
    if (chosen[from] === chosen[to]) return [];
    // A linear model's log-odds are linear, so its boundaries stay straight on a coarse grid.
    const [here, there] = [from, to].map((point) => score(point, chosen[from]) - score(point, chosen[to]));
    const share = here / (here - there) || 0;
    const [i, j] = [from % x.count, Math.floor(from / x.count)];
    places.set(3 * from + up, [gridValue(x, i + share * (1 - up)), gridValue(y, j + share * up)]);
    return [3 * from + up];
  };
  for (const point of mixedSquares(chosen, x.count)) {
    const above = point + x.count;
    const nodes = [...crossing(point, 0), ...crossing(point, 1), ...crossing(above, 0), ...crossing(point + 1, 1)];
    const mean = (axis: number): number =>
      nodes.reduce((sum, node) => sum + (places.get(node) as Place)[axis], 0) / nodes.length;
    const hub = nodes.length > 2 ? 3 * point + 2 : nodes[0];
    if (nodes.length > 2) places.set(hub, [mean(0), mean(1)]);
    for (const node of nodes.filter((other) => other !== hub)) {
      link(hub, node);
      link(node, hub);
    }
  }
  return chain(links).map((line) => Float64Array.from(line.flatMap((node) => places.get(node) as Place)));
}

/** The point of each class that is the most steps from any other class, and from the grid's edge. */
function centresOf(chosen: Uint8Array, x: GridAxis, y: GridAxis): Regions["centres"] {
  const depth = new Float32Array(chosen.length).fill(Infinity);
  const deepest = new Map<number, number>();
  for (const way of [1, -1]) {
    for (let point = way > 0 ? 0 : chosen.length - 1; point >= 0 && point < chosen.length; point += way) {
      const beyond = (other: number): number => (chosen[other] === chosen[point] ? depth[other] : 0);
      const atSide = point % x.count === (way > 0 ? 0 : x.count - 1);
      // A grid of two rows stands for one input, where only the way across counts.
      const upright = y.count > 2 ? beyond(point - way * x.count) : Infinity;
      depth[point] = Math.min(depth[point], 1 + (atSide ? 0 : beyond(point - way)), 1 + upright);
      const best = deepest.get(chosen[point]) ?? point;
      if (way < 0) deepest.set(chosen[point], depth[point] > depth[best] ? point : best);
    }
  }
  return [...deepest].map(([label, point]) => ({
    label,
    at: [gridValue(x, point % x.count), gridValue(y, Math.floor(point / x.count))],
  }));
}

function chooseBetweenTwo(logOdds: Float64Array, chosen: Uint8Array, lead: Float32Array): void {
  for (let point = 0; point < chosen.length; point++) {
    chosen[point] = logOdds[point] > 0 ? 1 : 0;
    lead[point] = 2 / (1 + Math.exp(-Math.abs(logOdds[point]))) - 1 || 0;
  }
}

function chooseAmongMany(scores: Float64Array, classes: number, chosen: Uint8Array, lead: Float32Array): void {
  for (let point = 0; point < chosen.length; point++) {
    let [first, second, total] = [-Infinity, -Infinity, 0];
    for (let label = 0; label < classes; label++) {
      const value = scores[point * classes + label];
      if (value > first) chosen[point] = label;
      second = Math.max(second, Math.min(first, value));
      first = Math.max(first, value);
    }
    for (let label = 0; label < classes; label++) total += Math.exp(scores[point * classes + label] - first);
    lead[point] = (1 - Math.exp(second - first)) / total || 0;
  }
}

/**
 * `scores` has `outputs` numbers a point. A lone one is the log-odds of class 1 of two. Probabilities would not do, as
 * they round to 0 and 1 on both sides of a sharp boundary.
 */
export function regionsOf(scores: Float64Array, outputs: number, x: GridAxis, y: GridAxis): Regions {
  const score: Score = (point, label) => (outputs > 1 ? scores[point * outputs + label] : label && scores[point]);
  const chosen = new Uint8Array(x.count * y.count);
  const lead = new Float32Array(chosen.length);
  if (outputs > 1) chooseAmongMany(scores, outputs, chosen, lead);
  else chooseBetweenTwo(scores, chosen, lead);
  const centres = outputs > 2 && lead.some((value) => value > 0) ? centresOf(chosen, x, y) : [];
  return { x, y, chosen, lead, boundaries: traceBoundaries(chosen, score, x, y), centres };
}
