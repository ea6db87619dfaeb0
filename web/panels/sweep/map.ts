/** A sweep of two options: a map of one run's final loss. */
import { bisect } from "d3-array";
import { Chart } from "../../plots/chart.ts";
import { marker, segment, shape, starPath } from "../../plots/marks.ts";
import type { Box, Point, Surface } from "../../plots/surface.ts";
import { text, textWidth } from "../../plots/text.ts";
import { mix, ramp } from "../../plots/theme.ts";
import {
  anyBlewUp,
  bestCell,
  blewUp,
  edges,
  endingsOf,
  optionAxis,
  settled,
  type Target,
  type Targets,
} from "./cells.ts";
import { type Threshold, thresholdsOf } from "./shades.ts";
import type { Sweep } from "./sweeper.ts";

function drawColourBar(surface: Surface, box: Box, right: number, thresholds: Threshold[], shades: string[]): void {
  const { ctx, theme } = surface;
  const pitch = (box.bottom - box.top) / shades.length;
  shades.forEach((shade, i) => {
    ctx.fillStyle = shade;
    ctx.fillRect(box.right + 12, box.bottom - (i + 1) * pitch, 11, pitch + 0.5);
  });
  for (const [i, { words }] of thresholds.entries())
    text(surface, words, [box.right + 27, box.bottom - (i + 1) * pitch]);
  const title = { align: "center", angle: -Math.PI / 2, colour: theme.ink, size: 12 } as const;
  text(surface, "final loss", [right - 10, (box.top + box.bottom) / 2], title);
}

export function drawMap(surface: Surface, area: Box, [sweep]: Sweep[]): Targets {
  const { theme, ctx } = surface;
  const [across, up] = sweep.dimensions;
  const failed = mix(theme.paper, theme.danger, 0.14);
  const star = (at: Point): void => shape(surface, starPath, at, theme.ink, 0.95);
  const slash = ([x, y]: Point): void =>
    segment(surface, [x - 1.5, y + 1.5], [x + 1.5, y - 1.5], { colour: theme.danger, alpha: 0.7 });
  const swatch = ([x, y]: Point): void => {
    ctx.fillStyle = failed;
    ctx.fillRect(x - 5, y - 5, 10, 10);
    slash([x, y]);
  };
  const onMap = [across, up].every((dimension, axis) => {
    const [value, ends] = [sweep.current[axis] ?? Number.NaN, edges(dimension)];
    return value >= ends[0] && value <= ends[ends.length - 1];
  });
  const key = [
    { name: "lowest", sample: star },
    ...(anyBlewUp(sweep) ? [{ name: endingsOf([sweep]), sample: swatch }] : []),
    ...(onMap ? [{ name: sweep.run.run.name, sample: sweep.run.run.style }] : []),
  ];
  const room = Math.max(3, Math.min(11, Math.floor((area.bottom - area.top - 60) / 16) - 1));
  const thresholds = thresholdsOf(
    settled(sweep).map(({ loss }) => loss),
    room,
  );
  const levels = thresholds.map(({ loss }) => loss);
  const colour = ramp(theme.deep, theme.peak);
  const shades = [0, ...levels].map((_, i) => colour(i / Math.max(1, levels.length)));
  const gutter = 50 + Math.max(24, ...thresholds.map(({ words }) => textWidth(surface, words)));
  const chart = new Chart(surface, { area, key, gutter, x: optionAxis(across), y: optionAxis(up) });
  const pixel = (position: number): number => Math.round(position * surface.ratio) / surface.ratio;
  const [xs, ys] = [edges(across).map((edge) => pixel(chart.x(edge))), edges(up).map((edge) => pixel(chart.y(edge)))];
  const columns = across.values.length;
  const targets: Target[] = [];
  for (let j = 0; j < up.values.length; j++) {
    for (let i = 0; i < columns; i++) {
      const at: Point = [(xs[i] + xs[i + 1]) / 2, (ys[j] + ys[j + 1]) / 2];
      targets.push({ sweep, cell: j * columns + i, at });
      // A cell still to come borrows from the nearest coarser one.
      const cell = [1, 2, 4, 8]
        .map((block) => sweep.cells[(j - (j % block)) * columns + i - (i % block)])
        .find(Boolean);
      if (!cell) continue;
      ctx.fillStyle = blewUp(sweep, cell) ? failed : shades[bisect(levels, cell.loss)];
      ctx.fillRect(xs[i], ys[j + 1], xs[i + 1] - xs[i], ys[j] - ys[j + 1]);
      if (blewUp(sweep, cell) && (i + j) % 2 === 0) slash(at);
    }
  }
  const best = bestCell(sweep);
  if (best) star(targets[best.cell].at);
  const [x = 0, y = 0] = sweep.current;
  if (onMap) marker(surface, sweep.run.run.style, chart.at(x, y), 1.2);
  drawColourBar(surface, chart.box, area.right, thresholds, shades);
  chart.drawAxes();
  return { box: chart.box, targets };
}
