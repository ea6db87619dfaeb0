/** Drawing the runs on the loss chart. */

import type { Axis } from "../../engine/jobs/moment.ts";
import { epochsAt, usesBatches } from "../../experiment/batches.ts";
import type { OverlayName } from "../../experiment/experiment.ts";
import { along, type ShownRun } from "../../experiment/picture.ts";
import type { Chart } from "../../plots/chart.ts";
import { Labels } from "../../plots/labels.ts";
import { braid, line, marker, segment, speckle, spikes, thin } from "../../plots/marks.ts";
import { inside, type Point, type Surface, within } from "../../plots/surface.ts";
import { runLettering } from "../../plots/text.ts";
import { markerSize, strandOf } from "../run-lines.ts";
import { runLabel, type Scene } from "../scene.ts";
import { drawEndLabels } from "../time-chart.ts";
import * as series from "./series.ts";

export interface LossScene extends Scene {
  axis: Axis;
  overlays: OverlayName[];
}

export const heldOutDash = [5, 4];

/** Joined up, the batch losses of a long run would be a wall of spikes over the other runs. */
export function speckles({ progress }: ShownRun): boolean {
  return progress.step > 300;
}

/** Whether every pixel column has a batch loss. */
function isDense({ history }: ShownRun, { x, box }: Chart): boolean {
  return x.range[0] === 0 && history.batchLossMin.length > 1.5 * (box.right - box.left);
}

/** A log axis has no place for step 0, and a huge loss must not bend its line sideways. */
function placed(chart: Chart, points: Point[]): Point[] {
  return points
    .filter((point) => point[0] >= chart.x.range[0])
    .map((point): Point => [chart.x(point[0]), Math.max(-3000, Math.min(3000, chart.y(point[1])))]);
}

export function drawCurves(layer: Surface, scene: LossScene, chart: Chart): void {
  const { axis, overlays, runs } = scene;
  const { theme } = layer;
  const trace = (run: ShownRun, points: Point[], width?: number) =>
    strandOf(layer, run, thin(placed(chart, points), 1), width);
  const stroke = ({ points, ...style }: ReturnType<typeof trace>): void => line(layer, points, style);
  const batchShare = (run: ShownRun): number => epochsAt(run, scene.info.trainingRows) / run.progress.step;
  const noisiestFirst = runs.filter((run) => usesBatches(run, scene)).sort((a, b) => batchShare(a) - batchShare(b));
  const curves = runs.map((run) => trace(run, series.fullLosses(run, axis)));
  within(layer, chart.box, () => {
    for (const run of overlays.includes("batch") ? noisiestFirst : []) {
      const losses = series.batchLosses(run, axis);
      if (speckles(run) && runs.length > 1) speckle(layer, placed(chart, losses), theme.runs[run.run.style]);
      else if (isDense(run, chart))
        spikes(layer, placed(chart, losses), { colour: theme.runs[run.run.style], alpha: 0.36 });
      else stroke({ ...trace(run, losses, 1), alpha: 0.42 });
    }
    for (const run of overlays.includes("average") ? noisiestFirst : [])
      stroke(trace(run, series.windowAverages(run, axis), 1.3));
    // A rim lifts the full losses off the batches' noise.
    if (overlays.includes("batch"))
      for (const curve of curves) stroke({ ...curve, colour: theme.paper, width: 5.5, alpha: 0.85 });
    for (const run of overlays.includes("heldOut") ? runs : []) {
      const { heldOutLoss } = run.curve;
      if (heldOutLoss) stroke({ ...trace(run, series.fullLosses(run, axis, heldOutLoss), 1.6), dash: heldOutDash });
    }
    // Noisy curves go under smooth ones.
    const calm = runs.filter((run) => !noisiestFirst.includes(run));
    braid(
      layer,
      [...noisiestFirst, ...calm].map((run) => curves[runs.indexOf(run)]),
    );
  });
  if (runs.length > 1) drawWaymarks(layer, scene, chart);
}

export function drawRates(layer: Surface, { runs, axis }: LossScene, chart: Chart): void {
  within(layer, chart.box, () =>
    braid(
      layer,
      runs.map((run) => strandOf(layer, run, thin(placed(chart, series.rates(run, axis)), 1), 2.2)),
    ),
  );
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
      if (inside(chart.box, at)) marker(layer, run.run.style, at, 0.85);
    }
  });
}

export function drawEpochs(surface: Surface, chart: Chart, { selected, info, axis }: LossScene): void {
  const stroke = { colour: surface.theme.runs[selected.run.style], dash: [1, 3], alpha: 0.8 };
  for (const end of series.epochEnds(selected, axis, info.trainingRows).marks) {
    segment(surface, [chart.x(end), chart.box.top], [chart.x(end), chart.box.bottom], stroke);
  }
}

function levelOf({ y, box }: Chart, loss: number): number {
  return Math.max(box.top, Math.min(box.bottom, y(loss)));
}

/** Each run's marker at the cursor. */
export function drawHeads(surface: Surface, { runs, axis }: LossScene, chart: Chart): void {
  runs.forEach((run, place) => {
    // A run that left its formula's domain has no loss there, so it is marked where its curve ends.
    const left = run.progress.divergence === "domain" && !Number.isFinite(run.evaluation.loss);
    const last = run.curve.loss.length - 1;
    const [step, examples, loss] = left
      ? [run.curve.step[last], run.curve.examples[last], run.curve.loss[last]]
      : [run.step.step, run.step.examples, run.evaluation.loss];
    const x = Math.max(chart.box.left, chart.x(along(run, axis, step, examples)));
    marker(surface, run.run.style, [x, levelOf(chart, loss)], markerSize(place, runs.length) - 0.15);
  });
}

export function drawNames(surface: Surface, { runs, axis }: LossScene, chart: Chart, gutter: number): void {
  const lines = runs.map((run) => ({
    name: runLabel(run),
    path: series.fullLosses(run, axis).map(([x, y]) => chart.at(x, y)),
    lettering: runLettering(surface, run.run.style),
    inPlot: runLabel(run) !== run.run.name,
  }));
  drawEndLabels(surface, chart.box, gutter, lines, new Labels(surface, chart.box));
}
