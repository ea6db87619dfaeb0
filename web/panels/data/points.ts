/** Drawing a dataset's rows: as marks while they can be told apart, and as density beyond that. */
import type { Chart } from "../../plots/chart.ts";
import { type Point, paintGrid, type Surface, setPixel } from "../../plots/surface.ts";
import { mix, ramp } from "../../plots/theme.ts";

export interface Scatter {
  x: Float64Array;
  y: Float64Array;
  /** Each row's class; null in regression. */
  labels: Float64Array | null;
  /** Rows from this one on are held out. */
  trainingRows: number;
}

export const mostMarks = 20_000;

export function markRadius(rows: number): number {
  return Math.max(1.1, Math.min(3.8, 11 / rows ** 0.25));
}

export function markColour({ theme }: Surface, label: number | undefined): string {
  return label === undefined ? mix(theme.muted, theme.paper, 0.1) : theme.classes[label];
}

/** Class 0 is a diamond and all else a disc, so that colour is not the only difference. Held-out rows are hollow. */
export function drawMark(
  surface: Surface,
  [x, y]: Point,
  radius: number,
  label: number | undefined,
  hollow: boolean,
): void {
  const { ctx } = surface;
  const reach = 1.25 * radius;
  ctx.beginPath();
  if (label === 0) {
    ctx.moveTo(x - reach, y);
    ctx.lineTo(x, y - reach);
    ctx.lineTo(x + reach, y);
    ctx.lineTo(x, y + reach);
    ctx.closePath();
  } else {
    ctx.arc(x, y, radius, 0, 2 * Math.PI);
  }
  if (hollow) ctx.stroke();
  else ctx.fill();
}

export function dress(surface: Surface, label: number | undefined): void {
  surface.ctx.fillStyle = markColour(surface, label);
  surface.ctx.strokeStyle = surface.ctx.fillStyle;
  surface.ctx.lineWidth = 1;
}

function drawMarks(surface: Surface, chart: Chart, { x, y, labels, trainingRows }: Scatter): void {
  const radius = markRadius(x.length);
  const turn = 256;
  surface.ctx.globalAlpha = x.length > 2000 ? 0.55 : 0.85;
  // The classes take turns, so that neither covers the other and the colour seldom changes.
  for (let first = 0; first < x.length; first += turn) {
    for (const label of labels ? [0, 1] : [undefined]) {
      dress(surface, label);
      for (let row = first; row < Math.min(first + turn, x.length); row++) {
        if (labels?.[row] === label) drawMark(surface, chart.at(x[row], y[row]), radius, label, row >= trainingRows);
      }
    }
  }
}

function drawDensity(surface: Surface, { box, ...scales }: Chart, { x, y, labels }: Scatter): void {
  const [columns, rows] = [box.right - box.left, box.bottom - box.top].map((side) => Math.ceil(side / 2));
  const [[left, right], [bottom, top]] = [scales.x.range, scales.y.range];
  const [across, up] = [columns / (right - left), rows / (top - bottom)];
  const counts = new Uint32Array(columns * rows);
  const ones = new Uint32Array(columns * rows);
  for (let row = 0; row < x.length; row++) {
    const cell = Math.floor((y[row] - bottom) * up) * columns + Math.floor((x[row] - left) * across);
    counts[cell]++;
    if (labels) ones[cell] += labels[row];
  }
  const most = Math.sqrt(counts.reduce((a, b) => Math.max(a, b)));
  const colour = ramp(markColour(surface, labels ? 0 : undefined), markColour(surface, labels ? 1 : undefined));
  paintGrid(surface, box, [columns, rows], (cell, pixels, at) => {
    const count = counts[cell];
    if (count > 0) setPixel(pixels, at, colour(ones[cell] / count), 0.1 + (0.6 * Math.sqrt(count)) / most);
  });
}

export function drawScatter(surface: Surface, chart: Chart, scatter: Scatter): void {
  (scatter.x.length > mostMarks ? drawDensity : drawMarks)(surface, chart, scatter);
}
