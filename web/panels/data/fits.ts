/** Drawing what the models make of the data. */
import type { Fit } from "../../engine/jobs/data.ts";
import { gridValue } from "../../engine/plane.ts";
import type { InputGrid, ProblemInfo } from "../../engine/types.ts";
import type { Chart } from "../../plots/chart.ts";
import { Labels } from "../../plots/labels.ts";
import { braid, line, marker } from "../../plots/marks.ts";
import { inside, type Point, type Surface } from "../../plots/surface.ts";
import { runLettering } from "../../plots/text.ts";
import { strandOf } from "../run-lines.ts";
import { runLabel } from "../scene.ts";
import type { DataFigure } from "./figure.ts";
import { nameRegions } from "./regions.ts";

export const trueStroke = { width: 1.3, dash: [5, 4] };

/** Past this many classes, several runs' boundaries are a tangle, so only the selected run's are drawn. */
const mostComparedClasses = 6;

/** A model's boundaries, or its curve over one input. */
function fitLines(chart: Chart, grid: InputGrid, { curve = new Float64Array(), regions }: Fit): Point[][] {
  if (!regions) return [[...curve].map((output, i) => chart.at(gridValue(grid.x, i), output))];
  return regions.boundaries.map((flat) =>
    Array.from({ length: flat.length / 2 }, (_, i) => chart.at(flat[2 * i], flat[2 * i + 1])),
  );
}

/** The line that made the data, where the plot's inputs are all there are. */
function trueLine(chart: Chart, { truth, task }: ProblemInfo, inputs: number[]): Point[] | undefined {
  if (truth?.length !== inputs.length + 1 || (task === "classes") !== (inputs.length === 2)) return undefined;
  const [bias, across, up = -1] = [truth[0], ...inputs.map((input) => truth[input + 1])];
  const axis = { range: chart.x.range, count: 100 };
  return Array.from({ length: axis.count }, (_, i) => gridValue(axis, i)).map((x) =>
    chart.at(x, -(bias + across * x) / up),
  );
}

/** The point a share of the way across the part of some lines that is well inside the chart. */
function anchorOn({ box }: Chart, lines: Point[][], share: number): Point | undefined {
  const inner = { left: box.left + 8, right: box.right - 8, top: box.top + 8, bottom: box.bottom - 8 };
  // An upright boundary over one input has no points but its ends.
  const middles = lines.flatMap(([a, b, more]): Point[] => (b && !more ? [[a[0], a[1] + share * (b[1] - a[1])]] : []));
  const seen = [...lines.flat(), ...middles].filter((point) => inside(inner, point));
  return seen.sort((a, b) => a[0] - b[0])[Math.floor(share * seen.length)];
}

/** Each run's boundary or curve, with its name. */
export function drawFits(surface: Surface, chart: Chart, figure: DataFigure): void {
  const { info, runs, selected, inputs, fit, plain } = figure;
  const { theme } = surface;
  const truth = plain ? undefined : trueLine(chart, info, inputs);
  const grid = fit?.request.grid;
  const crowded = info.outputs > mostComparedClasses;
  const drawn = (place: number): boolean => !crowded || runs[place] === selected;
  const lines = (fit?.value ?? []).map((value, place) => (grid && drawn(place) ? fitLines(chart, grid, value) : []));
  // Many classes have many boundaries, which must leave the rows in sight.
  const width = crowded ? 1.5 : info.outputs > 2 ? 2.3 : 3.2;
  chart.clip(() => {
    for (const piece of lines.flat()) line(surface, piece, { colour: theme.paper, width: 2 * width, alpha: 0.85 });
    if (truth) line(surface, truth, { colour: theme.ink, ...trueStroke });
    for (let turn = 0; lines.some(({ length }) => turn < length); turn++) {
      braid(
        surface,
        lines.map((own, place) => strandOf(surface, runs[place], own[turn] ?? [], width)),
      );
    }
  });
  const labels = new Labels(surface, chart.box);
  const regions = fit?.value[runs.indexOf(selected)].regions;
  if (regions?.centres.length) nameRegions(surface, chart, labels, regions, figure);
  const anchors = lines.map((own, place) => anchorOn(chart, own, (place + 0.7) / (runs.length + 0.4)));
  for (const piece of lines.flat()) labels.avoid(piece);
  for (const at of anchors) if (at) labels.reserve(at);
  anchors.forEach((at, place) => {
    if (!drawn(place)) return;
    const { style } = runs[place].run;
    const [name, lettering] = [runLabel(runs[place]), runLettering(surface, style)];
    const { left, right, top, bottom } = chart.box;
    const along = left + ((right - left) * (place + 0.5)) / runs.length;
    if (at) {
      marker(surface, style, at, 1.1);
      labels.place(name, at, lettering);
    } else if (!regions) {
      // A fit over one input that is out of sight is pointed to from the edge.
      const [curve] = lines[place];
      const above = curve[curve.length >> 1][1] < top + 8;
      labels.place(`${above ? "↑" : "↓"} ${name}`, [along, above ? top : bottom], lettering);
    } else if (runs[place].step.step > 0) labels.place(`${name}: no boundary in view`, [along, top], lettering);
  });
}
