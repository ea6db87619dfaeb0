import { type Point, type Surface, within } from "./surface.ts";

/** Each run style's marker, as an SVG path about 10 units wide around the origin. The page's icons use them too. */
export const markerPaths = [
  "M-4.2-4.2h8.4v8.4h-8.4z",
  "M0-5.6 5.6 4.2H-5.6z",
  "M-4.7 0a4.7 4.7 0 1 0 9.4 0a4.7 4.7 0 1 0-9.4 0z",
  "M0-5.8 5.8 0 0 5.8-5.8 0z",
  "M0 5.6 5.6-4.2H-5.6z",
  "M-1.9-5.3h3.8v3.4h3.4v3.8H1.9v3.4h-3.8V1.9h-3.4v-3.8h3.4z",
  "M0-5.3 5.2-1.5 3.2 4.7h-6.4l-2-6.2z",
  "M-5-5H5L1.5 0 5 5H-5l3.5-5z",
];

export const starPath = "M0-7 1.9-2.4 6.7-2.2 3 1l1.1 4.7L0 3.1l-4.1 2.6L-3 1l-3.7-3.2 4.8-.2z";

export interface Stroke {
  colour: string;
  width?: number;
  alpha?: number;
  dash?: number[];
}

export function applyStroke({ ctx }: Surface, { colour, width = 1, alpha = 1, dash = [] }: Stroke): void {
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.globalAlpha = alpha;
  ctx.setLineDash(dash);
}

const farAway = 1e6;

/** Brings a runaway point within what a canvas can draw, in the same direction. */
export function tame(point: Point): Point {
  const reach = Math.max(Math.abs(point[0]), Math.abs(point[1]));
  if (reach <= farAway) return point;
  const shrink = (value: number): number => (Number.isFinite(value) ? value / reach : Math.sign(value) || 0) * farAway;
  return [shrink(point[0]), shrink(point[1])];
}

/** How far a point may lie from a straight stretch and yet be left out. No screen can show so little. */
const unseen = 0.04;

/** Without the points on the way along a straight stretch, as a canvas is slow over each. */
export function corners(points: readonly Point[]): Point[] {
  const kept = points.slice(0, 1);
  for (let from = 0, to = 1; to < points.length; from = to++) {
    const start = points[from];
    const dx = points[to][0] - start[0];
    const dy = points[to][1] - start[1];
    const slack = unseen * Math.sqrt(dx * dx + dy * dy);
    for (let reached = dx * dx + dy * dy; to + 1 < points.length; to++) {
      const u = points[to + 1][0] - start[0];
      const v = points[to + 1][1] - start[1];
      if (!(Math.abs(u * dy - v * dx) < slack && u * dx + v * dy > reached)) break;
      reached = u * dx + v * dy;
    }
    kept.push(points[to]);
  }
  return kept;
}

/** It breaks at a point with no finite place, as where a formula has no value. */
export function line(surface: Surface, all: readonly Point[], stroke: Stroke): void {
  const { ctx } = surface;
  const points = corners(all);
  ctx.save();
  applyStroke(surface, stroke);
  // Round joins cost much, and cannot be seen between many short segments.
  if (all.length > 100) ctx.lineJoin = "bevel";
  // A canvas strokes many short paths far faster than one long one that crosses itself.
  const piece = stroke.dash?.length ? points.length : 64;
  for (let from = 0; from < points.length - 1; from += piece) {
    ctx.beginPath();
    let joined = true;
    for (let i = from; i <= from + piece && i < points.length; i++) {
      const placed = Number.isFinite(points[i][0] + points[i][1]);
      const at = tame(points[i]);
      if (placed && joined) ctx.lineTo(at[0], at[1]);
      else if (placed) ctx.moveTo(at[0], at[1]);
      joined = placed;
    }
    ctx.stroke();
  }
  ctx.restore();
}

export function segment(surface: Surface, from: Point, to: Point, stroke: Stroke): void {
  line(surface, [from, to], stroke);
}

export interface Strand extends Stroke {
  points: readonly Point[];
}

const braidLength = 13;

/** Lines that each look solid alone, and take turns where they coincide, so that none hides another. */
export function braid(surface: Surface, strands: Strand[]): void {
  for (const { points, ...stroke } of strands) line(surface, points, stroke);
  within(surface, null, () => {
    surface.ctx.lineCap = "butt";
    for (let place = strands.length - 2; place >= 0; place--) {
      const { points, ...stroke } = strands[place];
      const dash = [place + 1, strands.length - place - 1].map((turns) => turns * braidLength);
      // Dashes cost by the length, and a line that shoots far off the plot has no companion there.
      const far = points.findIndex(([x, y]) => !(Math.abs(x) + Math.abs(y) < 8000));
      line(surface, far < 0 ? points : points.slice(0, far), { ...stroke, dash });
    }
  });
}

const outlines = new Map<string, Path2D>();

/** A shape with a rim in the paper's colour, so that it stands out from whatever it covers. */
export function shape({ ctx, theme }: Surface, path: string, at: Point, colour: string, size = 1): void {
  const outline = outlines.get(path) ?? new Path2D(path);
  outlines.set(path, outline);
  ctx.save();
  ctx.translate(...tame(at));
  ctx.scale(size, size);
  ctx.strokeStyle = theme.paper;
  ctx.lineWidth = 2.6 / size;
  ctx.stroke(outline);
  ctx.fillStyle = colour;
  ctx.fill(outline);
  ctx.restore();
}

export function marker(surface: Surface, style: number, at: Point, size = 1): void {
  shape(surface, markerPaths[style], at, surface.theme.runs[style], size);
}

export function dot({ ctx }: Surface, [x, y]: Point, radius: number, colour: string): void {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fill();
}

/** Many faint specks, which read as a haze. */
export function speckle({ ctx }: Surface, points: readonly Point[], colour: string): void {
  ctx.save();
  ctx.fillStyle = colour;
  ctx.globalAlpha = 0.36;
  for (const point of points) ctx.fillRect(point[0] - 0.75, point[1] - 0.75, 1.5, 1.5);
  ctx.restore();
}

/** Visits each pixel column of a curve, with the places of its first, least, greatest and last point. */
function forEachColumn(
  points: readonly Point[],
  ratio: number,
  visit: (first: number, low: number, high: number, last: number) => void,
): void {
  for (let first = 0, last = 0; first < points.length; first = ++last) {
    const column = Math.floor(points[first][0] * ratio);
    let low = first;
    let high = first;
    while (last + 1 < points.length && Math.floor(points[last + 1][0] * ratio) === column) {
      last++;
      if (points[last][1] < points[low][1]) low = last;
      if (points[last][1] > points[high][1]) high = last;
    }
    visit(first, low, high, last);
  }
}

/** A jagged line as one bar for each pixel column. It looks the same, and is many times quicker to draw. */
export function spikes({ ctx, ratio }: Surface, points: readonly Point[], { colour, alpha = 1 }: Stroke): void {
  // Whole pixels, or the bars would show seams.
  const perUnit = ratio / Math.max(1, Math.round(ratio));
  ctx.save();
  ctx.fillStyle = colour;
  ctx.globalAlpha = alpha;
  forEachColumn(points, perUnit, (first, low, high) => {
    const left = Math.floor(points[first][0] * perUnit) / perUnit;
    ctx.fillRect(left, points[low][1] - 0.5, 1 / perUnit, points[high][1] - points[low][1] + 1);
  });
  ctx.restore();
}

export function rings(surface: Surface, centres: readonly Point[], radius: number, stroke: Stroke): void {
  const { ctx } = surface;
  ctx.save();
  applyStroke(surface, stroke);
  for (const [x, y] of centres) {
    ctx.beginPath();
    ctx.arc(x, y, radius, 0, 2 * Math.PI);
    ctx.stroke();
  }
  ctx.restore();
}

export function ring(surface: Surface, centre: Point, radius: number, stroke: Stroke): void {
  rings(surface, [centre], radius, stroke);
}

export function arrow(surface: Surface, from: Point, to: Point, stroke: Stroke): void {
  const [x, y] = tame(to);
  const angle = Math.atan2(y - from[1], x - from[0]);
  const head = Math.min(8, Math.hypot(x - from[0], y - from[1]) / 2);
  const barb = (side: number): Point => [x - head * Math.cos(angle + side), y - head * Math.sin(angle + side)];
  line(surface, [from, [x, y]], stroke);
  line(surface, [barb(0.45), [x, y], barb(-0.45)], { ...stroke, dash: [] });
}

/** Keeps each pixel column's first, lowest, highest and last point, so that a thinned curve keeps its spikes. */
export function thin(points: readonly Point[], ratio: number): Point[] {
  const kept: Point[] = [];
  forEachColumn(points, ratio, (first, low, high, last) => {
    if (last === first) kept.push(points[first]);
    else for (const i of new Set([first, Math.min(low, high), Math.max(low, high), last])) kept.push(points[i]);
  });
  return kept;
}
