import { html, nothing } from "lit";
import { withClassCount } from "../../experiment/edits.ts";
import type { Table } from "../../experiment/experiment.ts";
import { count } from "../../experiment/format.ts";
import { isBlank, tableOf } from "../../experiment/orders.ts";
import type { Point, Surface } from "../../plots/surface.ts";
import type { Content } from "../../ui/part.ts";
import { define } from "../../ui/part.ts";
import { type Ask, Query } from "../../ui/query.ts";
import { iconButton } from "../../ui/widgets.ts";
import type { Scene } from "../scene.ts";
import { type DataFigure, shownInputs } from "./figure.ts";
import { DataPanel } from "./panel.ts";
import { Pen, penKeys } from "./pen.ts";
import { penTools } from "./pen-tools.ts";
import { mostDrawnRows, Sheet, tableFrom, withNewClass, withoutClass, withTable } from "./sheet.ts";

const fits = ({ info }: Scene): boolean => info.trainingRows + info.heldOutRows <= mostDrawnRows;

/** The data panel, with a pen. */
@define("dl-data")
export class DrawingPanel extends DataPanel {
  private readonly everyInput = new Query(this, "points");
  private generated?: { problem: string; table: Table };
  private tableName?: string;
  private readonly pen = new Pen({
    lab: () => this.lab,
    chart: () => this.chart,
    sheet: () => this.sheet(),
    handle: this,
    pointOf: (event) => this.pointOf(event),
    redraw: () => this.requestUpdate(),
  });

  constructor() {
    super();
    this.addEventListener("focusout", () => this.pen.leave());
  }

  protected override inputs(scene: Scene): number[] {
    return this.pen.tool === undefined ? super.inputs(scene) : shownInputs(scene.info, scene.view.inputs);
  }

  protected override gather(scene: Scene, ask: Ask, surface?: Surface): DataFigure {
    this.preparePen(scene);
    return super.gather(scene, ask, surface);
  }

  private preparePen(scene: Scene): void {
    const { pen } = this;
    // A stray click must not add a row to a file that has just been opened.
    const name = tableOf(scene.experiment)?.name;
    if (name && name !== this.tableName && name !== this.generated?.table.name) pen.tool = undefined;
    this.tableName = name;
    if (!fits(scene)) pen.tool = undefined;
    else if (isBlank(scene.experiment)) pen.tool = typeof pen.tool === "number" ? pen.tool : 0;
    if (pen.label >= (this.classesOf(scene)?.length ?? 1)) pen.label = 0;
    if (typeof pen.tool === "number") pen.tool = pen.label;
    if (pen.tool === undefined || tableOf(scene.experiment) || this.generated?.problem === scene.problem.key) return;
    const answer = this.everyInput.get(scene, { inputs: [...scene.info.inputs.keys()], most: mostDrawnRows });
    if (answer?.problem === scene.problem.key) {
      this.generated = { problem: answer.problem, table: tableFrom(scene, answer.value) };
    }
  }

  private sheet(): Sheet | undefined {
    const scene = this.figure;
    if (!scene || !this.chart) return undefined;
    const generated = this.generated?.problem === scene.problem.key ? this.generated.table : undefined;
    const table = tableOf(this.lab.experiment) ?? generated;
    const drawable = table?.features.length === scene.info.inputs.length && table.target.values.length <= mostDrawnRows;
    return drawable ? new Sheet(table, scene.inputs, [this.chart.x.range, this.chart.y.range]) : undefined;
  }

  protected override tools(scene: DataFigure): Content {
    const { pen } = this;
    const drawing = pen.tool !== undefined;
    const help = fits(scene)
      ? "Add, move and erase points."
      : `Drawing needs ${count(mostDrawnRows)} rows or fewer. Lower the rows, or start a blank sheet under Your data.`;
    const state = { pressed: drawing, disabled: !fits(scene), help };
    return html`
      ${drawing ? penTools(pen, this.classesOf(scene), (removed) => this.changeClasses(removed)) : super.tools(scene)}
      ${iconButton("pencil", "Draw points", () => pen.take(drawing ? undefined : 0), state)}
    `;
  }

  /** As of the newest edit. */
  private classesOf({ info }: Scene): readonly string[] | undefined {
    return (tableOf(this.lab.experiment)?.target ?? info).classes ?? undefined;
  }

  /** Adds a class and takes up its pen, or removes the one given. */
  private changeClasses(removed?: number): void {
    const before = this.sheet()?.table;
    if (!before) return;
    const table = removed === undefined ? withNewClass(before) : withoutClass(before, removed);
    const classes = table.target.classes?.length ?? 0;
    const notice = removed === undefined ? undefined : `Removed ${before.target.classes?.[removed]} and its points.`;
    this.lab.edit((experiment) => withClassCount(withTable(experiment, table), classes), notice);
    this.pen.take(Math.min(removed ?? classes, classes - 1));
  }

  protected override overlay({ experiment }: Scene): Content {
    if (this.pen.tool === undefined) return nothing;
    const invitation = html`<p class="blank">Click or drag here to add points. The fit follows.</p>`;
    return html`${isBlank(experiment) ? invitation : nothing}
      <p class="visually-hidden" role="status">${this.pen.news}</p>`;
  }

  protected override draw(surface: Surface, scene: DataFigure): void {
    super.draw(surface, scene);
    if (this.chart && this.onScreen(surface)) this.pen.draw(surface, this.chart);
  }

  protected override keyHelp(): string | undefined {
    return this.pen.tool === undefined ? undefined : penKeys;
  }

  protected override onKey(event: KeyboardEvent): void {
    this.pen.key(event);
  }

  protected override onPress(event: PointerEvent): void {
    this.pen.press(event);
  }

  protected override onHover(at: Point | undefined): void {
    this.pen.hover(at);
  }
}
