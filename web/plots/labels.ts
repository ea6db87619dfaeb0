import { range } from "d3-array";
import { segment } from "./marks.ts";
import { type Box, inside, nearestIn, type Point, type Surface } from "./surface.ts";
import { fitted, type Lettering, text, textWidth } from "./text.ts";

const overlap = (a: Box, b: Box): number =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

function covered(box: Box, others: Box[]): number {
  let area = 0;
  // Of a path's many marks, most are told from the box by their height alone.
  for (const other of others) if (other.top < box.bottom && other.bottom > box.top) area += overlap(box, other);
  return area;
}

const directions: Point[] = [
  [1, -0.6],
  [-1, -0.6],
  [1, 0.6],
  [-1, 0.6],
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
];

const distances = [9, 22, 38, 56, 76, 98, 122];
/** A leader starts clear of the marker. */
const leaderGap = 7;

/** Puts labels beside what they name: inside a box, never on each other, and off the marks where there is room. */
export class Labels {
  constructor(
    private readonly surface: Surface,
    readonly bounds: Box,
    private readonly marks: Box[] = [],
    private readonly texts: (Box & { written?: boolean })[] = [],
  ) {}

  /** Labels that start from what is taken now. */
  fork(surface: Surface): Labels {
    return new Labels(surface, this.bounds, [...this.marks], [...this.texts]);
  }

  /** Keeps later labels off a marker. */
  reserve([x, y]: Point, radius = 6): void {
    this.marks.push({ left: x - radius, right: x + radius, top: y - radius, bottom: y + radius });
  }

  /** Keeps every later label out of a box. */
  forbid(box: Box): void {
    this.texts.push(box);
  }

  /** Keeps later labels off a line, as far as they can. */
  avoid(points: readonly (Point | undefined)[]): void {
    const cell = 7;
    const seen = new Set<number>();
    const stride = Math.ceil(points.length / 1500);
    for (let i = 0; i < points.length; i += stride) {
      const [from, to = from] = [points[i], points[i + stride]];
      if (!from || !to || !inside(this.bounds, from)) continue;
      const parts = Math.min(40, Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / cell) || 1);
      for (let part = 0; part < parts && seen.size < 500; part++) {
        const at: Point = [from[0] + ((to[0] - from[0]) * part) / parts, from[1] + ((to[1] - from[1]) * part) / parts];
        const key = Math.round(at[0] / cell) * 4096 + Math.round(at[1] / cell);
        if (!seen.has(key)) this.reserve(at, 2.5);
        seen.add(key);
      }
    }
  }

  /** Writes a label centred on a point, only if there is room. */
  placeOn(words: string, [x, y]: Point, lettering: Lettering): boolean {
    const half = textWidth(this.surface, words, lettering) / 2 + 3;
    const [cos, sin] = [Math.cos, Math.sin].map((ratio) => Math.abs(ratio(lettering.angle ?? 0)));
    const [across, up] = [half * cos + 7 * sin, half * sin + 7 * cos];
    const box = { left: x - across, right: x + across, top: y - up, bottom: y + up };
    if (this.collision(box) + covered(box, this.marks) > 0.01) return false;
    this.texts.push(box);
    text(this.surface, words, [x, y], { ...lettering, align: "center" });
    return true;
  }

  /** Writes a label near a point, with a leader if it stands off. With no way clear to `farthest`, it is left out. */
  place(name: string, [x, y]: Point, lettering: Lettering, farthest = Infinity): void {
    const words = fitted(this.surface, name, Math.min(220, this.bounds.right - this.bounds.left - 12), lettering);
    const width = textWidth(this.surface, words, lettering);
    const reach = { left: x - width - 124, right: x + width + 124, top: y - 140, bottom: y + 140 };
    const near = this.marks.filter((mark) => overlap(reach, mark) > 0);
    let best: { box: Box; end: Point; crosses: boolean; cost: number } | undefined;
    for (const distance of distances) {
      if (distance > farthest || (best && best.cost <= 1.5 * distance)) break;
      for (const [dx, dy] of directions) {
        const aim: Point = [x + dx * distance, y + dy * distance];
        const left = Math.max(
          this.bounds.left + 2,
          Math.min(this.bounds.right - width - 2, aim[0] + ((dx - 1) * width) / 2),
        );
        const middle = aim[1] + dy * 7;
        const box = { left: left - 2, right: left + width + 2, top: middle - 7, bottom: middle + 7 };
        if (this.collision(box) > 0.01) continue;
        const end = nearestIn(box, [x, y]);
        const crosses = this.crossesText([x, y], end);
        if (crosses && farthest < Infinity) continue;
        // A longer leader is worth it only if it clears a good deal.
        const cost = covered(box, near) + 1.5 * distance + (crosses || inside(box, [x, y]) ? 600 : 0);
        if (!best || cost < best.cost - 0.01) best = { box, end, crosses, cost };
      }
    }
    if (!best) return;
    const { box, end, crosses } = best;
    const length = Math.hypot(end[0] - x, end[1] - y);
    const gap = leaderGap / length;
    const stroke = { colour: lettering.colour ?? this.surface.theme.muted, alpha: 0.7 };
    if (length > 1.5 * distances[0] && !crosses) {
      segment(this.surface, [x + (end[0] - x) * gap, y + (end[1] - y) * gap], end, stroke);
      this.avoid([[x, y], end]);
    }
    this.texts.push({ ...box, written: true });
    text(this.surface, words, [box.left + 2, box.top + 7], { halo: true, ...lettering });
  }

  /** Whether a leader would strike through a label. It may start from under a handle. */
  private crossesText(from: Point, to: Point): boolean {
    const along = (share: number): Point => [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const others = this.texts.filter((text) => text.written || !inside(text, from));
    return range(leaderGap, length, 6).some((reach) => others.some((text) => inside(text, along(reach / length))));
  }

  private collision(box: Box): number {
    return overlap(box, box) - overlap(box, this.bounds) + covered(box, this.texts);
  }
}
