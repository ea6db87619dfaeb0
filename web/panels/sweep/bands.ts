/** A sweep of seeds: bands of the loss over time, and each seed's end. */
import { quantile } from "d3-array";
import type { Interval } from "../../engine/types.ts";
import { compact, count } from "../../experiment/format.ts";
import { isFarAbove } from "../../experiment/picture.ts";
import { Chart } from "../../plots/chart.ts";
import { Labels } from "../../plots/labels.ts";
import { braid, dot, marker } from "../../plots/marks.ts";
import { type Box, inside, nearestIn, type Point, type Surface } from "../../plots/surface.ts";
import { runLettering } from "../../plots/text.ts";
import { strandOf } from "../run-lines.ts";
import { finished, lossAxis, settled, type Target, type Targets } from "./cells.ts";
import type { Sweep } from "./sweeper.ts";

/** A quantile over the seeds of the loss at each step that was read. */
function seedQuantile({ cells, request }: Sweep, share: number): number[] {
  const losses = (i: number): number[] => cells.flatMap((cell) => (cell ? [Math.min(cell.losses[i], 1e300)] : []));
  return cells.some(Boolean) ? (request.at ?? []).map((_, i) => quantile(losses(i), share) ?? 0) : [];
}

/** Each seed's last loss, on an axis of its own so that the dots lie apart. */
function drawEnds(surface: Surface, area: Box, sweeps: Sweep[], headroom: number): Targets {
  const chart = new Chart(surface, {
    area,
    headroom,
    x: { range: [0, sweeps.length], label: "each seed", format: null },
    y: lossAxis(
      sweeps.flatMap(settled).map(({ loss }) => loss),
      "final loss",
    ),
  });
  const { box } = chart;
  const targets = sweeps.flatMap((sweep, place) =>
    finished(sweep).map(({ cell, loss }): Target => {
      const across = place + 0.15 + 0.7 * ((0.5 + cell * 0.618) % 1);
      return { sweep, cell, at: nearestIn(box, chart.at(across, loss)) };
    }),
  );
  chart.drawGrid();
  for (const { sweep, at } of targets) dot(surface, at, 2, surface.theme.runs[sweep.run.run.style]);
  for (const [place, { run }] of sweeps.entries())
    marker(surface, run.run.style, [chart.x(place + 0.5), box.bottom + 11], 0.85);
  chart.drawAxes();
  return { box: { ...box, top: box.top - 6, bottom: box.bottom + 6 }, targets };
}

export function drawBands(surface: Surface, area: Box, sweeps: Sweep[]): Targets {
  const { theme, ctx } = surface;
  const bands = sweeps.map((sweep) => [0.05, 0.5, 0.95].map((share) => seedQuantile(sweep, share)));
  const first = Math.max(...sweeps.map(({ run }) => run.baseline.loss));
  const range: Interval = [0, Math.max(1, ...sweeps.map(({ run }) => run.planned.updates))];
  const split = area.right - Math.max(0.34 * (area.right - area.left), 150);
  const chart = new Chart(surface, {
    area: { ...area, right: split },
    x: { range, label: "updates", whole: true, format: range[1] > 2e4 ? compact : count },
    y: lossAxis(
      bands.flat(2).filter((loss) => !isFarAbove(loss, first)),
      "full loss",
    ),
    key: [
      { name: "median seed", sample: { colour: theme.muted, width: 2 } },
      { name: "middle 90%", sample: { colour: theme.muted, width: 8, alpha: 0.25 } },
    ],
  });
  const labels = new Labels(surface, chart.box);
  chart.drawGrid();
  const medians = sweeps.map(({ run: { run }, request }, place) => {
    const [low, median, high] = bands[place].map((losses) =>
      losses.map((loss, i): Point => [chart.x(request.at?.[i] ?? 0), Math.max(-3000, Math.min(3000, chart.y(loss)))]),
    );
    chart.clip(() => {
      ctx.globalAlpha = 0.22;
      ctx.fillStyle = theme.runs[run.style];
      ctx.beginPath();
      for (const point of [...low, ...high.reverse()]) ctx.lineTo(...point);
      ctx.fill();
    });
    labels.avoid(median);
    return median;
  });
  chart.clip(() =>
    braid(
      surface,
      sweeps.map(({ run }, place) => strandOf(surface, run, medians[place], 2.4)),
    ),
  );
  sweeps.forEach(({ run: { run } }, place) => {
    const anchor = medians[place][Math.floor(medians[place].length * (0.95 - (0.5 * place) / sweeps.length))];
    if (!anchor || !inside(chart.box, anchor)) return;
    marker(surface, run.style, anchor, 0.9);
    labels.place(run.name, anchor, runLettering(surface, run.style));
  });
  chart.drawAxes();
  return drawEnds(surface, { ...area, left: split + 8 }, sweeps, chart.box.top - area.top);
}
