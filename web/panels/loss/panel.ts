import { max } from "d3-array";
import { html, nothing } from "lit";
import { state } from "lit/decorators.js";
import type { OverlayName } from "../../experiment/experiment.ts";
import { count, counted, fixed, short } from "../../experiment/format.ts";
import { lossName } from "../../experiment/names.ts";
import { ranAway } from "../../experiment/picture.ts";
import { Timeline } from "../../experiment/timeline.ts";
import { Chart } from "../../plots/chart.ts";
import { segment } from "../../plots/marks.ts";
import { follow } from "../../plots/pointer.ts";
import type { AxisSpec } from "../../plots/scale.ts";
import { Steady } from "../../plots/steady.ts";
import { type Box, inside, type Point, type Surface, wholeOf } from "../../plots/surface.ts";
import { type Content, define } from "../../ui/part.ts";
import type { Answer, Ask } from "../../ui/query.ts";
import { type Numbers, toggle } from "../../ui/widgets.ts";
import { drawLogLosses, logKey } from "../log-marks.ts";
import { PlotPanel } from "../plot-panel.ts";
import { isSampled, runAt, runLabel, type Scene, sampleOf } from "../scene.ts";
import { gutterFor, paintToCursor, timeAxis } from "../time-chart.ts";
import { drawCurves, drawEpochs, drawHeads, drawNames, drawRates, type LossScene } from "./curves.ts";
import { drawLaneName, lanesOf } from "./lanes.ts";
import { availableOverlays, keyOf, overlays } from "./overlays.ts";
import { readout } from "./readout.ts";
import { lossAxis } from "./series.ts";

interface LossFigure extends LossScene {
  timeline: Timeline;
  x: AxisSpec;
  y: AxisSpec;
  readings?: Answer<"probe">;
}

/** A chart, and the runs on it. */
type Lane = [Chart, LossScene];

const canLog = ({ runs }: Scene): boolean => runs.every(({ curve }) => curve.loss.every((loss) => loss >= 0));

@define("dl-loss")
export class LossPanel extends PlotPanel<LossFigure> {
  @state() private hovered?: number | null;
  /** What the charts on screen cover. */
  private box?: Box;
  private readonly axis = new Steady<Omit<AxisSpec, "label">>();
  private readonly curves = this.createLayer();
  private readonly names = this.createLayer();

  protected gather(scene: Scene, ask: Ask): LossFigure {
    const { view, runs } = scene;
    const { axis } = view;
    const overlays = availableOverlays(scene).filter((name) => view.overlays.includes(name));
    const timeline = new Timeline(scene, view);
    const log = view.logLoss && canLog(scene);
    const heldOut = overlays.includes("heldOut");
    const unchanged = scene.frame === this.figure?.frame && scene.trace === this.figure.trace;
    const y = this.axis.get(`${scene.shape}${log}${heldOut}`, scene.hold || (unchanged && !this.figure?.hold), () =>
      lossAxis(runs, log, heldOut, scene.trace),
    );
    const x = timeAxis(timeline);
    const { hovered } = this;
    const readings =
      hovered === undefined
        ? undefined
        : ask("probe", { runs: runs.map((run) => runAt(run)), cursor: { axis, at: hovered } });
    return { ...scene, axis, overlays, timeline, x, y: { ...y, label: lossName(scene.experiment) }, readings };
  }

  protected override tools(figure: LossFigure): Content {
    const { overlays: shown, logLoss } = figure.view;
    const flip = (name: OverlayName) => (): void =>
      this.lab.look({ overlays: shown.includes(name) ? shown.filter((other) => other !== name) : [...shown, name] });
    const possible = canLog(figure);
    const help = possible
      ? "On a logarithmic scale, equal drops are equal ratios."
      : "This loss goes below zero, where it has no logarithm.";
    return html`
      ${availableOverlays(figure).map((name) =>
        toggle(overlays[name].label, flip(name), { ...overlays[name], pressed: shown.includes(name) }),
      )}
      ${toggle("Log y-axis", () => this.lab.look({ logLoss: !logLoss }), {
        pressed: logLoss && possible,
        disabled: !possible,
        help,
      })}
    `;
  }

  protected draw(surface: Surface, figure: LossFigure): void {
    const { theme } = surface;
    const { view, timeline, runs, x, y } = figure;
    const whole = wholeOf(surface);
    const key = [...keyOf(surface, figure, y.range[1], this.plain), ...logKey(surface, figure)];
    const laned = this.plain && figure.overlays.includes("batch") && runs.length > 1 && runs.length <= 4;
    // A run that flees is named where it leaves.
    const names = runs.filter((run) => !ranAway(run)).map(({ run }) => run.name);
    const gutter = gutterFor(surface, names, surface.width);
    const stacked = !laned && figure.overlays.includes("rate");
    const split = stacked ? Math.round(0.68 * (surface.height - 36)) : surface.height;
    const frame = { x, gutter, indent: stacked ? 66 : undefined };
    const lanes: Lane[] = laned
      ? lanesOf(surface, { x, y, key }, runs.length).map((chart, i) => [chart, { ...figure, runs: [runs[i]] }])
      : [[new Chart(surface, { ...frame, y, stacked, key, area: { ...whole, bottom: split } }), figure]];
    const topRate = (): number => 1.15 * (max(runs, ({ history }) => max(history.rate)) ?? 0) || 1;
    const rates = stacked
      ? new Chart(surface, { ...frame, y: { range: [0, topRate()], label: "rate" }, area: { ...whole, top: split } })
      : undefined;
    const charts = [...lanes.map(([chart]) => chart), ...(rates ? [rates] : [])];
    const box = { ...charts[0].box, bottom: charts[charts.length - 1].box.bottom };
    const across = (cursor: number | null): number => box.left + timeline.fraction(cursor) * (box.right - box.left);

    for (const [chart] of lanes) chart.drawGrid();
    if (figure.overlays.includes("epochs")) for (const [chart] of lanes) drawEpochs(surface, chart, figure);
    const paintCurves = (): void =>
      this.curves.paint(
        surface,
        [figure.frame, figure.trace, charts[0].signature, view.overlays, view.axis],
        (layer) => {
          for (const [chart, scene] of lanes) {
            drawCurves(layer, scene, chart);
            if (scene.runs.includes(figure.selected)) drawLogLosses(layer, chart, figure, view.axis);
          }
          if (rates) drawRates(layer, figure, rates);
        },
      );
    const ended = view.cursor === null;
    paintToCursor(surface, { area: whole, box, x: across(view.cursor), ended, faint: 0.22 }, paintCurves);
    for (const chart of charts) chart.drawAxes();
    for (const [chart, scene] of lanes) {
      drawHeads(surface, scene, chart);
      if (laned) drawLaneName(surface, chart, scene.runs[0]);
    }
    if (!laned) {
      const inputs = [figure.frame, charts[0].signature, view.axis, runs.map(runLabel).join()];
      this.names.paint(surface, inputs, (layer) => drawNames(layer, figure, charts[0], gutter));
    }
    if (!this.onScreen(surface)) return;
    this.box = box;
    const at = this.hovered === undefined ? undefined : across(this.hovered);
    if (at !== undefined) segment(surface, [at, box.top], [at, box.bottom], { colour: theme.muted, dash: [2, 3] });
    this.positionReadout(surface, at === undefined ? undefined : [at, box.top]);
  }

  private cursorAt([x]: Point): number | null | undefined {
    const { box } = this;
    return box && this.figure?.timeline.cursorAt((x - box.left) / (box.right - box.left));
  }

  protected override onHover(at: Point | undefined): void {
    const near = this.box && { ...this.box, left: this.box.left - 6, right: this.box.right + 8 };
    this.hovered = at && near && inside(near, at) ? this.cursorAt(at) : undefined;
  }

  protected override onPress(event: PointerEvent): void {
    const seek = (at: PointerEvent): void => this.lab.player.seek(this.cursorAt(this.pointOf(at)) ?? null);
    follow(event, { move: seek, click: seek });
  }

  protected override overlay(figure: LossFigure): Content {
    return figure.readings ? readout(figure, figure.readings, figure.timeline) : nothing;
  }

  protected summary({ runs, timeline }: LossFigure): string {
    const sentences = runs.map(
      ({ run, curve, evaluation: { loss }, step }) =>
        `${run.name} goes from ${short(curve.loss[0])} to ${short(loss)} in ${counted(step.step, "update")}.`,
    );
    return `Loss against ${timeline.label}. ${sentences.join(" ")}`;
  }

  protected numbers({ runs, info }: Scene): Numbers {
    const heldOut = info.heldOutRows > 0;
    return {
      columns: [
        "Run",
        "Update",
        "Examples",
        isSampled({ info }) ? `Loss on ${sampleOf(info.measuredRows)}` : "Full loss",
        ...(heldOut ? ["Held-out loss"] : []),
      ],
      rows: runs.flatMap(({ run, curve }) => {
        const stride = Math.ceil(curve.step.length / 25);
        return [...curve.step.keys()]
          .filter((i) => i % stride === 0 || i === curve.step.length - 1)
          .map((i) => [
            run.name,
            count(curve.step[i]),
            count(curve.examples[i]),
            fixed(curve.loss[i], 6),
            ...(heldOut ? [fixed(curve.heldOutLoss?.[i], 6)] : []),
          ]);
      }),
    };
  }
}
