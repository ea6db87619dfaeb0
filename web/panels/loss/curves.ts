/** Drawing the runs on the loss chart. */
import type { Axis } from "../../engine/jobs/moment.ts";
import type { OverlayName } from "../../experiment/experiment.ts";
import { along, type ShownRun } from "../../experiment/picture.ts";
import type { Chart } from "../../plots/chart.ts";
import { line, marker, type Stroke, thin } from "../../plots/marks.ts";
import { inside, type Point, type Surface, within } from "../../plots/surface.ts";
import { fitted, Labels, runLettering, text } from "../../plots/text.ts";
import type { Scene } from "../plot-panel.ts";
import { lineWidth } from "../run-lines.ts";
import * as series from "./series.ts";

export interface LossScene extends Scene {
  axis: Axis;
  overlays: OverlayName[];
}

export const heldOutDash = [5, 4];

export function drawCurves(layer: Surface, scene: LossScene, chart: Chart, rateChart?: Chart): void {
  const { axis, overlays } = scene;
  const trace = (on: Chart, { run }: ShownRun, points: Point[], stroke: Partial<Stroke>): void => {
    // A log axis has no place for step 0, and a huge loss must not bend its line sideways.
    const placed = points
      .filter(([x]) => x >= on.x.range[0])
      .map(([x, y]): Point => [on.x(x), Math.max(-1e4, Math.min(1e4, on.y(y)))]);
    within(layer, on.box, () => line(layer, thin(placed, 1), { colour: layer.theme.runs[run.style], ...stroke }));
  };
  const sampled = scene.runs
    .filter(({ progress }) => progress.examples < progress.step * scene.info.trainingRows)
    .sort((a, b) => a.progress.examples / a.progress.step - b.progress.examples / b.progress.step);
  sampled.forEach((run, place) => {
    const alpha = run.progress.step < 200 ? 0.45 : place === 0 ? 0.12 : 0.25;
    if (overlays.includes("batch")) trace(chart, run, series.batchLosses(run, axis), { alpha });
    if (overlays.includes("average")) trace(chart, run, series.windowAverages(run, axis), { width: 1.3 });
  });
  if (sampled.length > 0 && overlays.includes("batch")) {
    // A rim lifts the full losses off the batches' noise.
    for (const run of scene.runs)
      trace(chart, run, series.fullLosses(run, axis), { width: 6, colour: layer.theme.paper, alpha: 0.75 });
  }
  scene.runs.forEach((run, place) => {
    const { heldOutLoss } = run.curve;
    const width = lineWidth(place, scene.runs.length);
    trace(chart, run, series.fullLosses(run, axis), { width });
    if (heldOutLoss && overlays.includes("heldOut")) {
      trace(chart, run, series.fullLosses(run, axis, heldOutLoss), { width: 1.8, dash: heldOutDash });
    }
    if (rateChart) trace(rateChart, run, series.rates(run, axis), { width: 0.8 * width });
  });
  if (scene.runs.length > 1) drawWaymarks(layer, scene, chart);
}

/** Each run's marker at intervals along its curve, so that curves which coincide can be told apart. */
function drawWaymarks(layer: Surface, { runs, axis }: LossScene, chart: Chart): void {
  const { left, right } = chart.box;
  const interval = Math.max(200, 34 * runs.length);
  runs.forEach((run, place) => {
    const points = series.fullLosses(run, axis).map(([x, y]) => chart.at(x, y));
    for (let x = left + (interval * (place + 0.6)) / runs.length; x < right - 30; x += interval) {
      const next = points.findIndex((point) => point[0] >= x);
      if (next < 1 || points[next - 1][0] < left) continue;
      const [[fromX, fromY], [toX, toY]] = [points[next - 1], points[next]];
      const at: Point = [x, fromY + ((toY - fromY) * (x - fromX)) / (toX - fromX)];
      if (inside(chart.box, at)) marker(layer, run.run.style, at, 0.7);
    }
  });
}

export function drawEpochs(surface: Surface, chart: Chart, { selected, info, axis }: LossScene): void {
  const stroke = { colour: surface.theme.runs[selected.run.style], dash: [1, 3], alpha: 0.8 };
  for (const end of series.epochEnds(selected, axis, info.trainingRows).marks) {
    line(
      surface,
      [chart.box.top, chart.box.bottom].map((y) => [chart.x(end), y]),
      stroke,
    );
  }
}

/** Each run's marker at the cursor, and its name beside where its curve ends. */
export function drawHeads(surface: Surface, { runs, axis }: LossScene, chart: Chart, gutter: number): void {
  const { left, right, top, bottom } = chart.box;
  const level = (loss: number): number => Math.max(top, Math.min(bottom, chart.y(loss)));
  runs.forEach((run, place) => {
    const x = Math.max(left, chart.x(along(run, axis, run.step.step, run.step.examples)));
    marker(surface, run.run.style, [x, level(run.evaluation.loss)], 0.42 * lineWidth(place, runs.length) ** 0.6 + 0.2);
  });
  const all = runs.map((run) => ({
    run: run.run,
    x: Math.max(left, chart.x(along(run, axis, run.progress.step, run.progress.examples))),
    y: level(run.curve.loss[run.curve.loss.length - 1]),
  }));
  const labels = new Labels(surface, chart.box);
  const early = all.filter(({ x }) => x < right - 24);
  if (early.length > 0)
    for (const run of runs) labels.avoid(series.fullLosses(run, axis).map(([x, y]) => chart.at(x, y)));
  for (const { run, x, y } of early) labels.place(run.name, [x, y], runLettering(surface, run.style));
  const ends = all.filter((end) => !early.includes(end)).sort((a, b) => a.y - b.y);
  const spacing = Math.min(15, (bottom - top + 14) / ends.length);
  const middle = ends.map(({ y }) => y);
  for (let i = 1; i < ends.length; i++) ends[i].y = Math.max(ends[i].y, ends[i - 1].y + spacing);
  const drift = ends.reduce((sum, { y }, i) => sum + y - middle[i], 0) / ends.length;
  ends.forEach(({ run, y }, i) => {
    const at = Math.max(top + 5 + i * spacing, Math.min(bottom - 4 - (ends.length - 1 - i) * spacing, y - drift));
    const lettering = runLettering(surface, run.style);
    text(surface, fitted(surface, run.name, gutter - 14, lettering), [right + 12, at], lettering);
  });
}
