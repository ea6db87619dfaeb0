/** Drawing what the models make of the data. */
import { rgb } from "d3-color";
import type { Fit } from "../../engine/jobs/data.ts";
import type { GridAxis, InputGrid, ProblemInfo } from "../../engine/types.ts";
import type { Chart } from "../../plots/chart.ts";
import { inside, type Point, paintGrid, type Surface, setPixel } from "../../plots/surface.ts";

export function gridValue({ range: [low, high], count }: GridAxis, i: number): number {
  return low + ((high - low) * i) / (count - 1);
}

/** Each class's colour, the deeper the surer the model is. */
export function drawField(surface: Surface, chart: Chart, { x, y }: Required<InputGrid>, { outputs }: Fit): void {
  const colours = surface.theme.classes.map((colour) => rgb(colour));
  const cells = (axis: GridAxis): [number, number] => [gridValue(axis, -0.5), gridValue(axis, axis.count - 0.5)];
  paintGrid(surface, chart.cover(cells(x), cells(y)), [x.count, y.count], (cell, pixels, at) =>
    setPixel(pixels, at, colours[outputs[cell] > 0.5 ? 1 : 0], 0.4 * Math.abs(outputs[cell] - 0.5)),
  );
}

/** A model's boundary over two inputs, or its curve over one. */
export function fitLines(chart: Chart, grid: InputGrid, { outputs, boundary }: Fit): Point[][] {
  if (!grid.y) return [[...outputs].map((output, i) => chart.at(gridValue(grid.x, i), output))];
  return boundary.map((ring) =>
    Array.from({ length: ring.length / 2 }, (_, i) => chart.at(ring[2 * i], ring[2 * i + 1])),
  );
}

/** The line that made the data, where the plot's inputs are all there are. */
export function trueLine(chart: Chart, { truth, task }: ProblemInfo, inputs: number[]): Point[] | undefined {
  if (truth?.length !== inputs.length + 1 || (task === "classes") !== (inputs.length === 2)) return undefined;
  const [bias, across, up = -1] = [truth[0], ...inputs.map((input) => truth[input + 1])];
  const axis = { range: chart.x.range, count: 100 };
  return Array.from({ length: axis.count }, (_, i) => gridValue(axis, i)).map((x) =>
    chart.at(x, -(bias + across * x) / up),
  );
}

/** The point a share of the way across the part of some lines that is well inside the chart. */
export function anchorOn({ box }: Chart, lines: Point[][], share: number): Point | undefined {
  const inner = { left: box.left + 8, right: box.right - 8, top: box.top + 8, bottom: box.bottom - 8 };
  const seen = lines.flat().filter((point) => inside(inner, point));
  return seen.sort((a, b) => a[0] - b[0])[Math.floor(share * seen.length)];
}
