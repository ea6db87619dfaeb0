/** Drawing a dataset's rows: as marks while they can be told apart, and as density beyond that. */

import { rollup } from "d3-array";
import { rgb } from "d3-color";
import type { Points } from "../../engine/jobs/data.ts";
import type { ProblemInfo } from "../../engine/types.ts";
import { usesBatches } from "../../experiment/batches.ts";
import type { ShownRun } from "../../experiment/picture.ts";
import type { Chart } from "../../plots/chart.ts";
import { classColour, traceClassMark } from "../../plots/classes.ts";
import { ring, rings } from "../../plots/marks.ts";
import { type Point, paintGrid, type Surface, setPixel } from "../../plots/surface.ts";
import type { KeyEntry } from "../../plots/text.ts";
import { classColours, mix } from "../../plots/theme.ts";
import { type Scene, sampleOf } from "../scene.ts";

export interface Scatter {
  x: Float64Array;
  y: Float64Array;
  /** Each row's class; null in regression. */
  labels: Float64Array | null;
  /** Rows from this one on are held out. */
  trainingRows: number;
}

const mostMarks = 20_000;
const rowsATurn = 256;

export function scatterOf({ classes }: ProblemInfo, { columns, targets, trainingRows }: Points): Scatter {
  return { x: columns[0], y: columns[1] ?? targets, labels: classes ? targets : null, trainingRows };
}

function markRadius(rows: number): number {
  return Math.max(1.1, Math.min(3.8, 11 / rows ** 0.25));
}

export function markColour({ theme }: Surface, label: number | undefined): string {
  return label === undefined ? mix(theme.muted, theme.paper, 0.1) : classColour(theme, label);
}

/** A class has a shape, so that colour is not the only difference. Other rows are discs. Held-out rows are hollow. */
function drawMark(surface: Surface, at: Point, radius: number, label: number | undefined, hollow: boolean): void {
  const { ctx } = surface;
  traceClassMark(surface, label ?? 1, at, radius);
  if (hollow) ctx.stroke();
  else ctx.fill();
}

function dress(surface: Surface, label: number | undefined): void {
  surface.ctx.fillStyle = markColour(surface, label);
  surface.ctx.strokeStyle = surface.ctx.fillStyle;
  surface.ctx.lineWidth = 1;
}

function drawMarks(surface: Surface, chart: Chart, { x, y, labels, trainingRows }: Scatter): void {
  const { ctx } = surface;
  const radius = markRadius(x.length);
  const [across, down] = [x.map(chart.x), y.map(chart.y)];
  // A speck's shape cannot be seen, and a square is by far the quickest.
  const specks = radius < 1.3 ? trainingRows : 0;
  const side = 1.7 * radius;
  function drawTurn(first: number, end: number, label: number | undefined): void {
    for (let row = first; row < end; row++) {
      if (labels && labels[row] !== label) continue;
      if (row < specks) ctx.fillRect(across[row] - side / 2, down[row] - side / 2, side, side);
      else drawMark(surface, [across[row], down[row]], radius, label, row >= trainingRows);
    }
  }
  ctx.globalAlpha = x.length > 2000 ? 0.55 : 0.85;
  // The classes take turns, so that none covers the others and the colour seldom changes.
  for (let first = 0; first < x.length; first += rowsATurn) {
    const end = Math.min(first + rowsATurn, x.length);
    for (const label of labels ? new Set(labels.subarray(first, end)) : [undefined]) {
      dress(surface, label);
      drawTurn(first, end, label);
    }
  }
}

function drawDensity(surface: Surface, { box, ...scales }: Chart, { x, y, labels }: Scatter): void {
  const [columns, rows] = [box.right - box.left, box.bottom - box.top].map((side) => Math.ceil(side / 2));
  const [[left, right], [bottom, top]] = [scales.x.range, scales.y.range];
  const [across, up] = [columns / (right - left), rows / (top - bottom)];
  const counts = new Uint32Array(columns * rows);
  const colours = (labels ? surface.theme.classes : [markColour(surface, undefined)]).map((colour) => rgb(colour));
  // A cell takes the mean of its rows' colours.
  const [r, g, b] = [0, 1, 2].map(() => new Float32Array(columns * rows));
  for (let row = 0; row < x.length; row++) {
    const cell = Math.floor((y[row] - bottom) * up) * columns + Math.floor((x[row] - left) * across);
    const colour = colours[(labels?.[row] ?? 0) % classColours];
    counts[cell]++;
    r[cell] += colour.r;
    g[cell] += colour.g;
    b[cell] += colour.b;
  }
  const most = Math.sqrt(counts.reduce((largest, count) => Math.max(largest, count)));
  paintGrid(surface, box, [columns, rows], (cell, pixels, at) => {
    const count = counts[cell];
    const colour = { r: r[cell] / count, g: g[cell] / count, b: b[cell] / count };
    if (count > 0) setPixel(pixels, at, colour, 0.1 + (0.6 * Math.sqrt(count)) / most);
  });
}

/** A class of a few rows among many would be lost in their density. */
function drawRareClasses(surface: Surface, chart: Chart, { x, y, labels }: Scatter): void {
  if (!labels) return;
  const sizes = rollup(labels, ({ length }) => length, Number);
  for (const [label, rows] of sizes) {
    if (rows > mostMarks / 10 / sizes.size) continue;
    dress(surface, label);
    for (let row = labels.indexOf(label); row >= 0; row = labels.indexOf(label, row + 1)) {
      drawMark(surface, chart.at(x[row], y[row]), markRadius(10 * rows), label, false);
    }
  }
}

export function drawScatter(surface: Surface, chart: Chart, scatter: Scatter): void {
  if (scatter.x.length <= mostMarks) drawMarks(surface, chart, scatter);
  else {
    drawDensity(surface, chart, scatter);
    drawRareClasses(surface, chart, scatter);
  }
}

/** Rings the rows of a run's batch, among so many marks. */
export function drawBatch(surface: Surface, chart: Chart, { run }: ShownRun, { x, y }: Scatter, marks: number): void {
  const few = x.length <= 4;
  const radius = markRadius(marks) + (few ? 4.5 : x.length > 200 ? 1 : 2.2);
  const stroke = { colour: surface.theme.runs[run.style], width: few ? 2.2 : 1.3 };
  const centres = Array.from(x, (across, row) => chart.at(across, y[row]));
  rings(surface, centres, radius, stroke);
}

/** The key to the marks, when `shown` of the rows are drawn. */
export function marksKey(surface: Surface, scene: Scene, shown: number): KeyEntry[] {
  const { info, runs } = scene;
  const mark = (name: string, label?: number, hollow = false): KeyEntry => ({
    name,
    sample: (at) => {
      dress(surface, label);
      drawMark(surface, at, 3.4, label, hollow);
    },
  });
  const rows = info.trainingRows + info.heldOutRows;
  const classes = info.classes ?? [];
  const dense = Math.min(rows, shown) > mostMarks;
  const batched = runs.findLast((run) => usesBatches(run, scene));
  const entries: (KeyEntry | false)[] = [
    // More would crowd out the plot, which names them where they lie.
    ...(classes.length <= classColours ? classes : []).map((name, label) => mark(name, label)),
    shown < rows ? mark(sampleOf(shown)) : dense && !info.classes && mark("density of rows"),
    info.heldOutRows > 0 && !dense && mark("held out", undefined, true),
    batched !== undefined && {
      name: "in the batch",
      sample: (at) => {
        dress(surface, undefined);
        drawMark(surface, at, 2.2, undefined, false);
        ring(surface, at, 5.2, { colour: surface.theme.runs[batched.run.style], width: 1.5 });
      },
    },
  ];
  return entries.filter((entry) => entry !== false);
}
