/** The landscape as a surface in three dimensions. */
import { minIndex, quantile } from "d3-array";
import type { Landscape } from "../../engine/jobs/landscape.ts";
import type { Interval } from "../../engine/types.ts";
import { ticksOf } from "../../plots/chart.ts";
import { short } from "../../plots/format.ts";
import { line } from "../../plots/marks.ts";
import type { Box, Point, Surface } from "../../plots/surface.ts";
import { text } from "../../plots/text.ts";
import { mix } from "../../plots/theme.ts";

const mostCells = 40;
const rise = 0.5;

export class Relief {
  /** Steep walls would flatten the valley, so such a landscape's heights are logarithmic. */
  readonly log: boolean;
  private readonly top: number;
  private readonly softness: number;
  private readonly turn: number;
  private readonly tilt: number;
  private readonly size: Point;
  private readonly centre: Point;

  constructor(
    private readonly landscape: Landscape,
    private readonly window: readonly Interval[],
    box: Box,
    degrees: { turn: number; tilt: number },
  ) {
    const excess = landscape.losses.filter(Number.isFinite).map((loss) => loss - landscape.lowest);
    const [low = 0, middle = 0, top = 0] = [0.03, 0.5, 1].map((share) => quantile(excess, share));
    this.top = top || 1;
    this.softness = low || 1;
    this.log = middle < 0.1 * top;
    this.turn = (degrees.turn * Math.PI) / 180;
    this.tilt = (degrees.tilt * Math.PI) / 180;
    const up = (box.bottom - box.top - 34) / (Math.SQRT2 * Math.sin(this.tilt) + rise * Math.cos(this.tilt));
    this.size = [Math.min((box.right - box.left - 90) / Math.SQRT2, 2 * up), up];
    this.centre = [(box.left + box.right) / 2, (box.top + box.bottom - 18 + up * rise * Math.cos(this.tilt)) / 2];
  }

  /** The point of the surface above a point of the plane, if that is in the window. */
  place = (a: number, b: number): Point | undefined => {
    const [x, y] = [a, b].map(
      (value, axis) => (value - this.window[axis][0]) / (this.window[axis][1] - this.window[axis][0]),
    );
    return x >= 0 && x <= 1 && y >= 0 && y <= 1 ? this.view(x, y, this.heightAt(x, y)) : undefined;
  };

  draw(surface: Surface, names: string[]): void {
    const { ctx, theme } = surface;
    const cells = Math.min(mostCells, this.landscape.size - 1);
    const corners: Point[] = [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ];
    this.drawFrame(surface, corners, names);
    const order = Array.from({ length: cells * cells }, (_, i): Point => [i % cells, Math.floor(i / cells)]);
    order.sort((p, q) => this.depth(q[0], q[1]) - this.depth(p[0], p[1]));
    ctx.lineWidth = 0.6;
    for (const [i, j] of order) {
      const quad = corners.map(([di, dj]) => [(i + di) / cells, (j + dj) / cells] as const);
      const heights = quad.map(([x, y]) => this.heightAt(x, y));
      const shade = Math.tanh((cells * (heights[2] - heights[0])) / 3);
      const ground = mix(theme.valley, theme.peak, Math.sqrt((heights[0] + heights[2]) / 2));
      ctx.fillStyle = mix(ground, theme.ink, 0.06 + 0.06 * shade);
      ctx.strokeStyle = mix(ctx.fillStyle, theme.ink, 0.14);
      ctx.beginPath();
      for (const [corner, [x, y]] of quad.entries()) ctx.lineTo(...this.view(x, y, heights[corner]));
      ctx.closePath();
      ctx.fill();
      ctx.stroke();
    }
  }

  private drawFrame(surface: Surface, corners: Point[], names: string[]): void {
    const stroke = { colour: surface.theme.line };
    const title = { colour: surface.theme.ink, align: "center", size: 12 } as const;
    line(
      surface,
      [...corners, corners[0]].map(([x, y]) => this.view(x, y, 0)),
      stroke,
    );
    this.window.forEach((range, axis) => {
      const at = (along: number, out: number): Point => {
        const nearSide = this.depth(axis, 1 - axis) < 0 ? 1 + out : -out;
        return axis === 0 ? this.view(along, nearSide, 0) : this.view(nearSide, along, 0);
      };
      for (const { value, words } of ticksOf({ range, label: "" }, 3)) {
        text(surface, words, at((value - range[0]) / (range[1] - range[0]), 0.08), { align: "center", size: 10.5 });
      }
      const [[x, y], [fromX, fromY], [toX, toY]] = [at(0.5, 0.1), at(0, 0), at(1, 0)];
      const angle = Math.atan((toY - fromY) / (toX - fromX || 1e-9));
      const out = Math.abs(angle) > 0.8 ? Math.sign((this.centre[0] - x) * angle) * 26 : 15;
      text(surface, names[axis], [x - out * Math.sin(angle), y + out * Math.cos(angle)], { ...title, angle });
    });
    if (Math.cos(this.tilt) < 0.3) return;
    const [x, y] = corners[minIndex(corners, (corner) => this.view(...corner, 0)[0])];
    const [foot, head] = [this.view(x, y, 0), this.view(x, y, 1)];
    line(surface, [foot, head], stroke);
    text(
      surface,
      short(Math.abs(this.landscape.lowest) < 1e-4 * this.top ? 0 : this.landscape.lowest, 3),
      [foot[0] - 5, foot[1] - 6],
      { align: "right", size: 10.5 },
    );
    text(surface, short(this.landscape.lowest + this.top, 3), [head[0] - 5, head[1]], { align: "right", size: 10.5 });
    text(surface, this.log ? "loss, log scale" : "loss", [head[0], Math.max(8, head[1] - 13)], title);
  }

  private heightAt(x: number, y: number): number {
    const { size, losses, lowest } = this.landscape;
    const [i, j] = [x, y].map((share) => Math.min(size - 2, Math.floor(share * (size - 1))));
    const [p, q] = [x * (size - 1) - i, y * (size - 1) - j];
    const at = (di: number, dj: number): number => Math.min(this.top, losses[(j + dj) * size + i + di] - lowest);
    const excess = (1 - q) * ((1 - p) * at(0, 0) + p * at(1, 0)) + q * ((1 - p) * at(0, 1) + p * at(1, 1));
    return this.log ? Math.log1p(excess / this.softness) / Math.log1p(this.top / this.softness) : excess / this.top;
  }

  private depth(x: number, y: number): number {
    return x * Math.sin(this.turn) + y * Math.cos(this.turn);
  }

  private view(x: number, y: number, height: number): Point {
    const across = (x - 0.5) * Math.cos(this.turn) - (y - 0.5) * Math.sin(this.turn);
    const up = this.depth(x - 0.5, y - 0.5) * Math.sin(this.tilt) + height * rise * Math.cos(this.tilt);
    return [this.centre[0] + this.size[0] * across, this.centre[1] - this.size[1] * up];
  }
}
