import { greatest, least } from "d3-array";
import type { Landscape, OptimumFacts } from "../../engine/jobs/landscape.ts";
import { project } from "../../engine/plane.ts";
import type { Interval } from "../../engine/types.ts";
import { ranAway } from "../../experiment/picture.ts";
import { Chart } from "../../plots/chart.ts";
import { Labels } from "../../plots/labels.ts";
import { ring } from "../../plots/marks.ts";
import { Memo } from "../../plots/memo.ts";
import { type Box, inside, type Layer, type Point, type Surface, within } from "../../plots/surface.ts";
import { drawLogPath } from "../log-marks.ts";
import type { Scene } from "../scene.ts";
import { drawContours, labelContours } from "./contour-map.ts";
import { clipped, worthDrawing } from "./geometry.ts";
import { drawInquiry } from "./inquiry-marks.ts";
import { arrowKeyEntries, drawArrows, drawHeads, drawPaths, drawStar, type Track } from "./paths.ts";
import { Relief } from "./relief.ts";
import type { Section } from "./section.ts";
import type { PathTable } from "./words.ts";

export interface LandscapeFigure extends Scene {
  section?: Section;
  /** The ranges to show. */
  window: readonly Interval[];
  losses?: { landscape: Landscape; window: readonly Interval[] };
  optimum?: OptimumFacts;
  caption: string;
  /** Whether the selected run's last update is drawn as arrows. */
  arrows: boolean;
  turn: number;
  table?: PathTable;
}

type Drawable = LandscapeFigure & { section: Section };

/** Where points of the plane go on the surface. Equal signatures put them in the same places. */
interface Projection {
  place(a: number, b: number): Point | undefined;
  window: readonly Interval[];
  signature: string;
}

interface Corner {
  left: boolean;
  bottom: boolean;
}

/** In order of preference. */
const corners: Corner[] = [false, true].flatMap((left) => [false, true].map((bottom) => ({ left, bottom })));

/** The room that the zoom buttons take in a corner, at their size for a finger. */
function zoomBox(box: Box, corner = corners[0]): Box {
  const [left, top] = [corner.left ? box.left : box.right - 110, corner.bottom ? box.bottom - 40 : box.top];
  return { left, right: left + 110, top, bottom: top + 40 };
}

/** The corner where the buttons hide the least. One landmark counts for more than any stretch of a path. */
function emptiestCorner(box: Box, paths: Track["path"][], landmarks: (Point | undefined)[]): Corner {
  const hides = (corner: Corner): number => {
    const { left, right, top, bottom } = zoomBox(box, corner);
    const near = { left: left - 10, right: right + 10, top: top - 10, bottom: bottom + 10 };
    const hidden = (point?: Point): boolean => point !== undefined && inside(near, point);
    return 10 * landmarks.filter(hidden).length + paths.filter((path) => path.some(hidden)).length;
  };
  return least(corners, hides) ?? corners[0];
}

export function mapChart(surface: Surface, area: Box, { section, window, info, arrows, selected }: Drawable): Chart {
  return new Chart(surface, {
    area,
    x: { range: window[0], label: section.axes[0] },
    y: { range: window[1], label: section.axes[1] },
    equal: info.task === "function" || (info.weightCount === 2 && info.scaling !== null),
    key: arrows ? arrowKeyEntries(surface, selected) : [],
  });
}

/** Draws a landscape, keeping what does not move with the cursor as images. */
export class Painter {
  private readonly terrain: Layer;
  private readonly levels: Layer;
  private readonly wholePaths: Layer;
  private readonly placed = new Memo<Omit<Track, "run" | "head">[]>();
  /** Where the contours' labels and the paths leave room for names. */
  private room?: Labels;
  private reliefRoom?: Labels;
  /** Where the map's zoom buttons go. They stay put while they are in use, and while the axes hold. */
  corner = corners[0];

  constructor(createLayer: () => Layer) {
    this.terrain = createLayer();
    this.levels = createLayer();
    this.wholePaths = createLayer();
  }

  map(surface: Surface, area: Box, figure: Drawable): Chart {
    const { losses, section, arrows, selected } = figure;
    const chart = mapChart(surface, area, figure);
    const { signature } = chart;
    const projection: Projection = {
      place: (a, b) => chart.at(a, b),
      window: [chart.x.range, chart.y.range],
      signature,
    };
    const placed = this.placePaths(figure, projection, false);
    const { plane } = section;
    const at = (weights: readonly number[]): Point => chart.at(...project(plane, weights));
    this.levels.paint(surface, [losses?.landscape, placed], (layer) => {
      const paths = placed.map(({ path }) => path);
      const ends = paths.flatMap((path) => [path[0], path.at(-1)]).filter((end) => end !== undefined);
      const minima = (figure.optimum?.minima ?? []).map(({ weights }) => at(weights));
      if (!figure.view.window && !figure.hold) this.corner = emptiestCorner(chart.box, paths, [...ends, ...minima]);
      this.terrain.paint(layer, [losses?.landscape, signature], (ground) => {
        if (losses) drawContours(ground, chart, losses.landscape, losses.window);
      });
      this.room = new Labels(layer, chart.box);
      this.room.forbid(zoomBox(chart.box, this.corner));
      for (const path of paths) this.room.avoid(path);
      if (losses) labelContours(layer, chart, losses.landscape, this.room, ends);
    });
    const labels = this.room?.fork(surface) ?? new Labels(surface, chart.box);
    let nameInquiry: (() => void) | undefined;
    this.drawRuns(surface, figure, projection, placed, labels, () => {
      nameInquiry = drawInquiry(surface, chart, { plane, at }, selected, labels);
      if (arrows) drawArrows(surface, chart, plane, selected, labels);
    });
    nameInquiry?.();
    chart.drawAxes();
    return chart;
  }

  relief(surface: Surface, area: Box, figure: Drawable): void {
    const { losses, section, turn, view } = figure;
    if (!losses) return;
    const { landscape, window } = losses;
    const relief = new Relief(landscape, window, area, { turn, tilt: view.tilt });
    const signature = JSON.stringify([area, turn, view.tilt, window, landscape.size, landscape.lowest]);
    const projection = { place: relief.place, window, signature };
    const placed = this.placePaths(figure, projection, true);
    this.terrain.paint(surface, [landscape, signature], (layer) => {
      this.reliefRoom = new Labels(layer, area);
      this.reliefRoom.forbid(zoomBox(area));
      relief.draw(layer, section.axes, this.reliefRoom);
    });
    const labels = this.reliefRoom?.fork(surface) ?? new Labels(surface, area);
    for (const { path } of placed) labels.avoid(path);
    this.drawRuns(surface, figure, projection, placed, labels);
  }

  private placePaths({ section, runs }: Drawable, { place, window, signature }: Projection, clip: boolean) {
    return this.placed.get([section, signature, runs.map(({ run }) => run.style).join()], () =>
      runs.map((run) => {
        const { steps, points } = section.trails.get(run.run.style) ?? { steps: new Float64Array(), points: [] };
        // Only a run that has fled is named where it left.
        const seen = clip || ranAway(run) ? clipped(points, window) : [];
        const exit = seen.findLast((point) => point !== undefined);
        return {
          steps,
          path: (clip ? seen : worthDrawing(run, points, window)).map((point) => point && place(...point)),
          exit: exit && place(...exit),
        };
      }),
    );
  }

  private drawRuns(
    surface: Surface,
    figure: Drawable,
    { place }: Projection,
    placed: Omit<Track, "run" | "head">[],
    labels: Labels,
    beforeNames?: () => void,
  ): void {
    const { section, runs, selected, optimum, info } = figure;
    const { ink } = surface.theme;
    const box = labels.bounds;
    const at = (weights: readonly number[]): Point | undefined => place(...project(section.plane, weights));
    const tracks = runs.map((run, i) => ({ ...placed[i], run, head: at(run.step.weights) }));
    const ended = runs.every(({ step, progress }) => step.step === progress.step);
    within(surface, box, () => {
      surface.ctx.globalAlpha = ended ? 1 : 0.22;
      this.wholePaths.paint(surface, [placed], (layer) => drawPaths(layer, tracks, "whole"));
      surface.ctx.globalAlpha = 1;
      if (!ended) drawPaths(surface, tracks, "past");
    });
    const nameLog = drawLogPath(surface, figure, at, labels);
    const inSight = (point?: Point): point is Point => point !== undefined && inside(box, point);
    const minima = (optimum?.minima ?? []).map(({ weights }) => at(weights)).filter(inSight);
    const start = at(selected.start);
    for (const point of minima) {
      drawStar(surface, point);
      labels.reserve(point, 9);
    }
    if (inSight(start)) {
      ring(surface, start, 4, { colour: ink, width: 1.6 });
      labels.reserve(start, 11);
      // The start's handle is drawn over the plot, so it would hide a label.
      labels.forbid({ left: start[0] - 7, right: start[0] + 7, top: start[1] - 7, bottom: start[1] + 7 });
    }
    beforeNames?.();
    drawHeads(surface, box, tracks, labels);
    nameLog();
    if (inSight(start)) labels.place("start", start, { colour: ink, size: 11 });
    // One star is named, the one farthest from the crowd of runs.
    const crowd = tracks[0].head ?? [0, 0];
    const named = greatest(minima, ([x, y]) => Math.hypot(x - crowd[0], y - crowd[1]));
    // A long leader would be lost along the paths that lead there.
    const words = info.weightCount > 2 ? "minimum, projected" : "minimum";
    if (named) labels.place(words, named, { colour: ink, size: 11 }, 40);
  }
}
