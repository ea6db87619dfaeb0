/** What the charts against time share. */

import { compact, count, duration } from "../experiment/format.ts";
import type { Timeline } from "../experiment/timeline.ts";
import type { Labels } from "../plots/labels.ts";
import { segment } from "../plots/marks.ts";
import type { AxisSpec } from "../plots/scale.ts";
import { type Box, type Point, type Surface, within } from "../plots/surface.ts";
import { type Lettering, runLettering, text, textWidth } from "../plots/text.ts";

export function timeAxis({ axis, start, end, log, label }: Timeline): AxisSpec {
  const format = axis === "time" ? (value: number): string => duration(value, 3) : end > 2e4 ? compact : count;
  return { range: [start, end], log, label, whole: axis !== "time", format };
}

/** Paints within `area` as far as the cursor, which is at `x` in `box`. Before the end, the rest follows faintly. */
export function paintToCursor(
  surface: Surface,
  { area, box, x, ended, faint }: { area: Box; box: Box; x: number; ended: boolean; faint: number },
  paint: () => void,
): void {
  within(surface, { ...area, right: x + 1 }, paint);
  if (ended) return;
  within(surface, { ...area, left: x + 1 }, () => {
    surface.ctx.globalAlpha = faint;
    paint();
  });
  segment(surface, [x, box.top], [x, box.bottom], { colour: surface.theme.ink, alpha: 0.55 });
}

export interface NamedLine {
  name: string;
  path: readonly Point[];
  lettering: Lettering;
  /** Whether its name goes on the plot even if it reaches the right edge. */
  inPlot?: boolean;
}

/** Room at a chart's right for those of its lines' names that would not crowd the plot. */
export function gutterFor(surface: Surface, names: string[], width: number): number {
  const needs = names.map((name) => 22 + textWidth(surface, name, runLettering(surface, 0)));
  return Math.max(14, ...needs.filter((need) => need <= Math.min(0.3 * width, 150)));
}

/** Each line's name beside where it ends, or leaves through the top: in the gutter if it gets there and fits. */
export function drawEndLabels(surface: Surface, box: Box, gutter: number, lines: NamedLine[], labels: Labels): void {
  const { left, right, top, bottom } = box;
  const all = lines
    .filter(({ path }) => path.length > 0)
    .map((line) => {
      const { path } = line;
      const exit = path.findLastIndex(([, y]) => y >= top);
      const x = Math.max(left, path[Math.min(path.length - 1, exit + 1)][0]);
      return { ...line, x, y: Math.max(top, Math.min(bottom, path[path.length - 1][1])) };
    });
  const inPlot = all.filter(
    ({ x, name, lettering, inPlot }) => x < right - 24 || inPlot || textWidth(surface, name, lettering) > gutter - 14,
  );
  if (inPlot.length > 0) for (const { path } of all) labels.avoid(path);
  for (const { name, x, y, lettering } of inPlot) labels.place(name, [x, y], lettering);
  const ends = all.filter((end) => !inPlot.includes(end)).sort((a, b) => a.y - b.y);
  const spacing = Math.min(15, (bottom - top + 14) / ends.length);
  const middle = ends.map(({ y }) => y);
  for (let i = 1; i < ends.length; i++) ends[i].y = Math.max(ends[i].y, ends[i - 1].y + spacing);
  const drift = ends.reduce((sum, { y }, i) => sum + y - middle[i], 0) / ends.length;
  ends.forEach(({ name, y, lettering }, i) => {
    const at = Math.max(top + 5 + i * spacing, Math.min(bottom - 4 - (ends.length - 1 - i) * spacing, y - drift));
    text(surface, name, [right + 12, at], lettering);
  });
}
