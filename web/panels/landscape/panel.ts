import { html, nothing } from "lit";
import { project } from "../../engine/plane.ts";
import { same } from "../../engine/same.ts";
import type { Interval, Plane } from "../../engine/types.ts";
import type { View } from "../../experiment/experiment.ts";
import { ranAway } from "../../experiment/picture.ts";
import { arrowKey, follow } from "../../plots/pointer.ts";
import { Steady } from "../../plots/steady.ts";
import { inside, leastPlotHeight, nearestIn, type Point, type Surface } from "../../plots/surface.ts";
import { paragraph } from "../../plots/text.ts";
import { type Content, define } from "../../ui/part.ts";
import type { Ask } from "../../ui/query.ts";
import { iconButton, menu, type Numbers, segments } from "../../ui/widgets.ts";
import { pickPair, swapInto, weightChoices } from "../pairs.ts";
import { PlotPanel } from "../plot-panel.ts";
import { lossOf, type Scene } from "../scene.ts";
import { layOutCaption } from "./caption.ts";
import { zoomed } from "./geometry.ts";
import { findingsOf } from "./inquiry.ts";
import { type LandscapeFigure, mapChart, Painter } from "./painter.ts";
import { turnToFace } from "./relief.ts";
import { type Section, Sections } from "./section.ts";
import { isListable, StartHandle } from "./start-handle.ts";
import { aboutLoss, aboutPenalty, aboutSample, askPathTable, describeRuns, pathNumbers } from "./words.ts";

/** Names the runs whose last loss is far from that of the ground under their last point. */
function strays({ info, runs, selected }: Scene, ask: Ask, { plane }: Section): string {
  const behaved = runs.filter((run) => !ranAway(run));
  if (info.weightCount <= 2) return "";
  const heights = ask("heights", {
    plane,
    ends: behaved.map(({ progress }) => progress.weights),
    ...lossOf(selected),
  })?.value;
  if (heights?.length !== behaved.length) return "";
  const names = behaved
    .filter(
      ({ curve }, i) => Math.abs(heights[i].ground - heights[i].loss) > 0.25 * heights[i].loss + 0.02 * curve.loss[0],
    )
    .map(({ run }) => run.name);
  return names.length > 0 ? `${names.join(", ")} ${names.length > 1 ? "end" : "ends"} off it, at another height.` : "";
}

@define("dl-landscape")
export class LandscapePanel extends PlotPanel<LandscapeFigure> {
  protected override readonly followsCursor = "moments";
  private readonly sections = new Sections();
  /** The section that each plane's losses were asked for. */
  private readonly asked = new WeakMap<Plane, Section>();
  private readonly facing = new Steady<number>();
  private readonly painter = new Painter(() => this.createLayer());
  private readonly handle = new StartHandle(
    () => this.lab,
    (event) => this.pointOf(event),
    () => this.pinned(),
  );
  private shown?: { plane: Plane; window: readonly Interval[] };

  protected gather(scene: Scene, ask: Ask, surface?: Surface): LandscapeFigure {
    const { view, selected } = scene;
    const optimum = ask("optimum", lossOf(selected))?.value;
    const wanted = this.sections.gather(scene, ask, optimum?.minima.map(({ weights }) => weights) ?? []);
    const table = this.showNumbers ? askPathTable(scene, ask) : undefined;
    const arrows = this.beside.includes("step");
    const bare = { ...scene, optimum, table, arrows, window: [], caption: "", turn: view.turn ?? 35 };
    if (!wanted || !surface) return bare;
    const about = wanted.caption ? "" : aboutLoss(scene, optimum);
    const roomy = surface.height - paragraph(surface, about).height >= leastPlotHeight;
    const words = [
      aboutPenalty(scene),
      wanted.caption,
      strays(scene, ask, wanted) || (roomy ? about : ""),
      aboutSample(scene),
    ];
    const caption = this.plain ? "" : words.filter(Boolean).join(" ");
    const figure = { ...bare, caption, section: wanted, window: view.window ?? wanted.window };
    const chart = view.surface ? undefined : mapChart(surface, layOutCaption(surface, caption, selected).area, figure);
    this.asked.set(wanted.plane, wanted);
    const answer = ask("landscape", {
      ...lossOf(selected),
      plane: wanted.plane,
      window: chart ? [chart.x.range, chart.y.range] : figure.window,
    });
    // Until a new plane's losses come, the section that they are known for stands in.
    const section =
      answer && (same(answer.request.plane, wanted.plane) ? wanted : this.asked.get(answer.request.plane));
    if (!answer || !section) return figure;
    const losses = { landscape: answer.value, window: answer.request.window };
    const known = { ...figure, section, window: view.window ?? section.window, losses };
    return view.surface && view.turn === null ? { ...known, turn: this.face(known) } : known;
  }

  /** Settles once for a problem, so that the surface does not swing about with each edit. */
  private face(figure: LandscapeFigure & Required<Pick<LandscapeFigure, "section" | "losses">>): number {
    const { losses, section, view, shape, complete, optimum } = figure;
    const settled = complete && optimum !== undefined && same(losses.window, figure.window);
    const key = `${shape}${view.plane}`;
    const turn = this.facing.peek(key);
    if (turn !== undefined || !settled) return turn ?? figure.turn;
    return this.facing.get(key, true, () => {
      const points = [...section.trails.values()].flatMap(({ points }) =>
        Array.from({ length: 16 }, (_, i) => points[Math.round((points.length - 1) * (i / 15) ** 3)]),
      );
      return turnToFace(losses.landscape, losses.window, view.tilt, points);
    });
  }

  protected override tools({ info, view: { plane, surface } }: LandscapeFigure): Content {
    const pair = pickPair(plane ?? [0, 1], info.weightCount);
    const weights = weightChoices(info, pair);
    const choose = (axis: number) => (weight: number) =>
      this.lab.look({ plane: weight < 0 ? null : swapInto(pair, axis, weight), section: null, window: null });
    const fitted = {
      value: -1,
      label: "Best plane",
      help: "Shows the plane nearest to the paths, or any two weights.",
    };
    const views = [
      { value: false, label: "2D", help: "Contours, as on a map." },
      { value: true, label: "3D", help: "A surface. Drag it or use the arrow keys to turn it." },
    ];
    return html`
      ${info.weightCount > 2 ? menu("Weight across", [fitted, ...weights], plane ? pair[0] : -1, choose(0)) : nothing}
      ${info.weightCount > 2 && plane ? menu("Weight up", weights, pair[1], choose(1)) : nothing}
      ${segments("View", views, surface, (value) => this.lab.look({ surface: value }))}
    `;
  }

  protected override overlay({ view }: LandscapeFigure): Content {
    const help = "Zoom in on the selected run. Ctrl and the wheel zoom too.";
    const fit = (): void => this.lab.look({ section: null, window: null });
    const zoom = html`<div class="zoom" hidden>
      ${iconButton("plus", "Zoom in", () => this.zoom(0.6), { help })}
      ${iconButton("minus", "Zoom out", () => this.zoom(1 / 0.6))}
      ${iconButton("fit", "Fit the runs", fit, { disabled: !view.window })}
    </div>`;
    return html`${this.handle.render()}${this.plain ? nothing : zoom}`;
  }

  protected draw(surface: Surface, figure: LandscapeFigure): void {
    const { section, caption, view, losses } = figure;
    if (!section) return;
    const { area, draw } = layOutCaption(surface, caption, figure.selected);
    draw();
    const { plane } = section;
    const chart = view.surface ? undefined : this.painter.map(surface, area, { ...figure, section });
    if (!chart) this.painter.relief(surface, area, { ...figure, section });
    if (!this.onScreen(surface)) return;
    this.handle.shown = chart && { chart, plane };
    this.shown = { plane, window: chart ? [chart.x.range, chart.y.range] : (losses?.window ?? figure.window) };
    // A start that is off the map waits at its edge, so that it can be fetched back.
    const start = chart && isListable(plane) ? chart.at(...project(plane, this.handle.start)) : undefined;
    this.position(".start-handle", surface, chart && start && nearestIn(chart.box, start));
    const { left, bottom } = chart ? this.painter.corner : { left: false, bottom: false };
    const box = chart?.box ?? { ...area, right: area.right - 6 };
    this.position(".zoom", surface, [left ? box.left : box.right, bottom ? box.bottom : box.top]);
    this.querySelector(".zoom")?.classList.toggle("left", left);
    this.querySelector(".zoom")?.classList.toggle("bottom", bottom);
  }

  /** The view that keeps the map where it is, whatever the runs do next. */
  private pinned(): Partial<View> {
    if (!this.shown) return {};
    const { plane, window } = this.shown;
    const kept = plane.u.length > 2 && isListable(plane) && !this.lab.view.plane;
    return structuredClone({ window, section: kept ? plane : null }) as Partial<View>;
  }

  private zoom(factor: number, about?: Point): void {
    const { shown } = this.handle;
    const head = shown && this.lab.selected && project(shown.plane, this.lab.selected.step.weights);
    const centre = about ?? (head && inside(shown.chart.box, shown.chart.at(...head)) ? head : undefined);
    const window = this.shown && zoomed(this.shown.window, factor, centre);
    if (window) this.lab.look({ ...this.pinned(), window });
  }

  /** Moves the map by a distance on screen, or turns the surface. */
  private mover(): (by: Point) => void {
    const { tilt } = this.lab.view;
    const turn = (this.lab.view.turn ?? this.figure?.turn ?? 0) % 360;
    const chart = this.handle.shown?.chart;
    if (!chart) return ([x, y]) => this.lab.look({ turn: turn + x / 2, tilt: Math.max(0, Math.min(90, tilt + y / 2)) });
    const { left, right, top, bottom } = chart.box;
    return ([x, y]) =>
      this.lab.look({
        ...this.pinned(),
        window: [
          [chart.x.invert(left - x), chart.x.invert(right - x)],
          [chart.y.invert(bottom - y), chart.y.invert(top - y)],
        ],
      });
  }

  protected override onPress(event: PointerEvent): void {
    const [x, y] = this.pointOf(event);
    const move = this.mover();
    const box = this.handle.shown?.chart.box;
    follow(event, {
      move: (moved) => {
        const [toX, toY] = this.pointOf(moved);
        move([toX - x, toY - y]);
      },
      click: () => box && inside(box, [x, y]) && this.handle.moveTo([x, y]),
    });
  }

  protected override onWheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoom(
      Math.exp(Math.max(-40, Math.min(40, event.deltaY)) / 150),
      this.handle.shown?.chart.valueAt(this.pointOf(event)),
    );
  }

  protected override keyHelp(): string {
    return `Arrow keys ${this.lab.view.surface ? "turn the surface" : "move the map"}; plus and minus zoom.`;
  }

  protected override onKey(event: KeyboardEvent): void {
    const direction = arrowKey(event);
    const factor = { "+": 0.8, "=": 0.8, "-": 1.25 }[event.key];
    if (direction) this.mover()([-24 * direction[0], 24 * direction[1]]);
    else if (factor && !event.ctrlKey && !event.metaKey) this.zoom(factor);
    else return;
    event.preventDefault();
  }

  protected summary(figure: LandscapeFigure): string {
    return `The loss over the weights. ${describeRuns(figure, figure.optimum)} ${findingsOf(figure.selected).words}`;
  }

  protected numbers(figure: LandscapeFigure): Numbers {
    return pathNumbers(figure, figure.table);
  }
}
