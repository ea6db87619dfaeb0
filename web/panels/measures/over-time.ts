/** Drawing a measure against time: a line for each run, or for each layer of one. */

import { max } from "d3-array";
import type { Curves, Sample } from "../../engine/jobs/readings.ts";
import { same } from "../../engine/same.ts";
import type { Measure } from "../../engine/types.ts";
import { short } from "../../experiment/format.ts";
import { along } from "../../experiment/picture.ts";
import type { Timeline } from "../../experiment/timeline.ts";
import { Chart } from "../../plots/chart.ts";
import { Labels } from "../../plots/labels.ts";
import { braid, dot, line, marker, type Strand, type Stroke } from "../../plots/marks.ts";
import type { AxisSpec } from "../../plots/scale.ts";
import { type Box, type Layer, nearestIn, type Point, type Surface } from "../../plots/surface.ts";
import { type KeyEntry, type Lettering, runLettering } from "../../plots/text.ts";
import { mix } from "../../plots/theme.ts";
import { heldOutDash } from "../loss/curves.ts";
import { markerSize } from "../run-lines.ts";
import { runLabel, type Scene } from "../scene.ts";
import { drawEndLabels, gutterFor, paintToCursor, timeAxis } from "../time-chart.ts";
import { levelOf, type Trace, valuesOf } from "./traces.ts";

export interface MeasureScene extends Scene {
  measure: Measure;
  timeline: Timeline;
  curves?: Curves;
  traces: Trace[];
  /** Each run at the cursor. */
  now: Sample[];
  byLayer: boolean;
  y: AxisSpec;
}

export const guideDash = [7, 4];

/** Layers go from pale at the inputs to deep at the output. */
function colourOf({ theme }: Surface, { run, layer }: Trace, layers: number): string {
  const own = theme.runs[run.run.style];
  const depth = layer === null || layers < 2 ? 0 : (2 * (layer - 1)) / (layers - 1) - 1;
  return mix(own, depth < 0 ? theme.paper : theme.ink, Math.abs(depth) * (depth < 0 ? 0.5 : 0.65));
}

function placed(chart: Chart, { points }: Trace): Point[] {
  return points
    .filter(([x]) => x >= chart.x.range[0])
    .map(([x, y]): Point => [chart.x(x), Math.max(-3000, Math.min(3000, chart.y(y)))]);
}

interface Guide {
  trace: Trace;
  words: string;
  lettering: Lettering;
  stroke: Stroke;
  /** Whether all of it is above the chart. */
  above: boolean;
}

/** A level that all runs share comes once, in ink. */
function guidesOf(surface: Surface, { traces, y }: MeasureScene): Guide[] {
  const guides = traces.filter(({ guide }) => guide);
  const key = (guide: Trace): unknown => [guide.label, levelOf(guide) ?? guide.points];
  const distinct = guides.filter((guide, i) => guides.findIndex((other) => same(key(other), key(guide))) === i);
  return distinct.map((trace) => {
    const level = levelOf(trace);
    const shared = guides.filter((other) => same(key(other), key(trace))).length > 1 || distinct.length === 1;
    const lettering = { ...runLettering(surface, trace.run.run.style), bold: false };
    if (shared) lettering.colour = surface.theme.ink;
    const value = level === undefined || Number(trace.label) === level ? "" : ` = ${short(level, 4)}`;
    const stroke = { colour: lettering.colour ?? "", width: 1.3, dash: guideDash };
    const above = valuesOf(trace).every((each) => each > y.range[1]);
    return { trace, words: trace.label + value, lettering, stroke, above };
  });
}

/** Returns what names them, which should come last. */
function drawGuides(surface: Surface, chart: Chart, guides: Guide[], labels: Labels): () => void {
  const { left, right, top } = chart.box;
  const names = guides.map(({ trace, words, lettering, stroke }, i) => {
    const level = levelOf(trace);
    const path = level === undefined ? placed(chart, trace) : [left, right].map((x): Point => [x, chart.y(level)]);
    chart.clip(() => line(surface, path, stroke));
    labels.avoid(path);
    const seen = path.filter(([, y]) => y >= top);
    const x = left + (right - left) * (0.55 + 0.3 * ((0.618 * i) % 1));
    const at: Point = level === undefined && seen.length > 0 ? seen[seen.length >> 1] : [x, seen[0]?.[1] ?? top];
    return () => labels.place(words, at, lettering);
  });
  return () => {
    for (const name of names) name();
  };
}

/** The lines are kept in `image` while only the cursor moves. */
export function drawOverTime(surface: Surface, area: Box, scene: MeasureScene, image: Layer): Chart {
  const { theme } = surface;
  const { timeline, view, byLayer, selected, runs, now } = scene;
  const lines = scene.traces.filter(({ guide }) => !guide);
  const layers = max(lines, ({ layer }) => layer ?? 0) ?? 0;
  const named = byLayer ? lines : lines.filter(({ place }) => place === 0);
  const nameOf = (trace: Trace): string => (byLayer ? trace.label : runLabel(trace.run));
  const strandOf = (chart: Chart, trace: Trace): Strand => ({
    points: placed(chart, trace),
    colour: colourOf(surface, trace, layers),
    ...(named.includes(trace) ? { width: byLayer ? 1.9 : 2.2 } : { width: 1.6, dash: heldOutDash }),
  });
  const second = lines.find((trace) => !named.includes(trace));
  const key: KeyEntry[] = byLayer
    ? [{ name: `${selected.run.name}, over time`, sample: selected.run.style }]
    : (second ? [named[0], second] : []).map((trace) => ({
        name: trace.label,
        sample: { colour: theme.muted, width: 2, dash: trace === second ? heldOutDash : [] },
      }));
  const guides = guidesOf(surface, scene);
  for (const { words, stroke, above } of guides) if (above) key.push({ name: `${words}, far above`, sample: stroke });
  const gutter = gutterFor(surface, named.map(nameOf), area.right - area.left);
  const chart = new Chart(surface, { area, key, gutter, x: timeAxis(timeline), y: scene.y });
  const { box } = chart;
  const cursor = box.left + timeline.fraction(view.cursor) * (box.right - box.left);
  const strands = lines.map((trace) => strandOf(chart, trace));
  const paint = (): void =>
    image.paint(
      surface,
      [scene.curves, scene.frame, chart.signature, view.axis, byLayer && selected.index],
      (layer) => {
        for (const { points, ...stroke } of strands.filter(({ dash }) => dash)) line(layer, points, stroke);
        braid(
          layer,
          strands.filter(({ dash }) => !dash),
        );
      },
    );

  chart.drawGrid();
  paintToCursor(surface, { area: box, box, x: cursor, ended: view.cursor === null, faint: 0.35 }, paint);
  const labels = new Labels(surface, box);
  const nameGuides = drawGuides(
    surface,
    chart,
    guides.filter(({ above }) => !above),
    labels,
  );
  for (const { points } of strands) labels.avoid(points);
  chart.drawAxes();
  named.forEach((trace, place) => {
    const sample = now[runs.indexOf(trace.run)];
    const reading = sample?.readings.find(({ label }) => label === trace.label);
    if (!reading || Number.isNaN(reading.value)) return;
    const at = nearestIn(box, chart.at(along(trace.run, view.axis, sample.step, sample.examples), reading.value));
    if (byLayer) dot(surface, at, 3.2, colourOf(surface, trace, layers));
    else marker(surface, trace.run.run.style, at, markerSize(place, named.length) - 0.15);
  });
  const ends = named.map((trace) => ({
    name: nameOf(trace),
    path: strands[lines.indexOf(trace)].points,
    lettering: {
      ...runLettering(surface, trace.run.run.style),
      ...(byLayer && { colour: mix(colourOf(surface, trace, layers), theme.ink, 0.35), size: 11 }),
    },
  }));
  drawEndLabels(surface, box, gutter, ends, labels);
  nameGuides();
  return chart;
}
