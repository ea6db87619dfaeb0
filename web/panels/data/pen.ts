import { minIndex } from "d3-array";
import type { Table } from "../../experiment/experiment.ts";
import { counted, short } from "../../experiment/format.ts";
import type { Lab } from "../../experiment/lab.ts";
import type { Chart } from "../../plots/chart.ts";
import { line, ring } from "../../plots/marks.ts";
import { arrowKey, follow } from "../../plots/pointer.ts";
import { inside, type Point, type Surface } from "../../plots/surface.ts";
import { snap } from "../landscape/geometry.ts";
import { mostDrawnRows, type Sheet, withTable } from "./sheet.ts";

/** A number adds points, of that class if there are classes. */
export type Tool = number | "move" | "erase";

export interface Desk {
  lab(): Lab;
  chart(): Chart | undefined;
  /** As of the newest edit, which is ahead of the picture during a drag. */
  sheet(): Sheet | undefined;
  /** What a stroke is a drag of. */
  handle: Element;
  pointOf(event: MouseEvent): Point;
  redraw(): void;
}

export const penKeys =
  "Arrow keys move the crosshair, and with Shift further. N jumps to the next point. " +
  "Enter uses the tool there, and Delete erases.";

const reach = 14;
const strokeGap = 16;

const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
const spoken = ([x, y]: Point): string => `${short(x)}, ${short(y)}`;

/** Adds, moves and erases points, by drag, by click or by keyboard. */
export class Pen {
  /** Undefined while the pen is put away. */
  tool?: Tool;
  /** The class last drawn with, which Move and Erase leave as it is. */
  label = 0;
  /** What just happened, for screen readers. */
  news = "";
  /** The row that was picked up, and the table it is a row of. */
  private held?: { row: number; table: Table };
  private crosshair?: Point;
  private hovered?: Point;
  private visited = -1;

  constructor(private readonly desk: Desk) {}

  take(tool?: Tool): void {
    this.tool = tool;
    if (typeof tool === "number") this.label = tool;
    this.held = undefined;
    this.desk.redraw();
  }

  hover(at?: Point): void {
    this.hovered = at;
    if (typeof this.tool === "string") this.desk.redraw();
  }

  press(down: PointerEvent): void {
    const { lab, chart, pointOf } = this.desk;
    const box = chart()?.box;
    let last = pointOf(down);
    if (this.tool === undefined || !box || !inside(box, last)) return;
    this.crosshair = undefined;
    let begun = false;
    const move = (event: PointerEvent): void => {
      const at = pointOf(event);
      if (!begun) {
        lab().drag(this.desk.handle);
        this.held = undefined;
        this.use(last);
        begun = true;
      }
      if (this.tool === "move") this.carry(at);
      else if (inside(box, at) && (this.tool === "erase" || distance(at, last) >= strokeGap)) {
        this.use(at);
        last = at;
      }
    };
    const end = (): void => {
      if (begun) this.putDown();
    };
    follow(down, { move, click: () => this.use(last), end });
  }

  key(event: KeyboardEvent): void {
    const { lab, chart, sheet, redraw } = this.desk;
    const [shown, points] = [chart(), sheet()?.points];
    if (this.tool === undefined || !shown || !points || event.ctrlKey || event.metaKey || event.altKey) return;
    const { left, right, top, bottom } = shown.box;
    const [x, y] = this.crosshair ?? [(left + right) / 2, (top + bottom) / 2];
    const direction = arrowKey(event);
    const stride = event.shiftKey ? 32 : 8;
    this.crosshair = [x, y];
    if (direction) {
      this.crosshair = [
        Math.max(left, Math.min(right, x + stride * direction[0])),
        Math.max(top, Math.min(bottom, y - stride * direction[1])),
      ];
      this.news = spoken(this.valueAt(shown, this.crosshair));
      if (this.heldRow !== undefined) lab().drag(this.desk.handle);
      this.carry(this.crosshair);
    } else if (event.key.toLowerCase() === "n" && points.length > 0 && this.heldRow === undefined) {
      this.visited = (this.visited + points.length + (event.shiftKey ? -1 : 1)) % points.length;
      this.crosshair = shown.at(...points[this.visited]);
      this.news = `Point ${this.visited + 1} of ${points.length}, at ${spoken(points[this.visited])}.`;
    } else if (event.key === "Enter" || event.key === " ") {
      if (this.heldRow === undefined) this.use([x, y]);
      else this.putDown();
    } else if (event.key === "Delete" || event.key === "Backspace") this.use([x, y], "erase");
    else return;
    event.preventDefault();
    redraw();
  }

  /** Ends whatever the keyboard was doing. */
  leave(): void {
    this.crosshair = undefined;
    if (this.held) this.putDown();
    this.desk.redraw();
  }

  draw(surface: Surface, chart: Chart): void {
    if (this.tool === undefined) return;
    const stroke = { colour: surface.theme.ink, width: 1.5 };
    const at = this.crosshair ?? this.hovered;
    const row = this.heldRow ?? (at && typeof this.tool === "string" ? this.nearest(at) : undefined);
    const point = row === undefined ? undefined : this.desk.sheet()?.points[row];
    if (point) ring(surface, chart.at(...point), 9, { ...stroke, dash: this.heldRow === undefined ? [2, 3] : [] });
    if (!this.crosshair) return;
    const [x, y] = this.crosshair;
    line(
      surface,
      [-12, 12].map((by) => [x + by, y]),
      stroke,
    );
    line(
      surface,
      [-12, 12].map((by) => [x, y + by]),
      stroke,
    );
  }

  /** Undo can take the table away from under a held point. */
  private get heldRow(): number | undefined {
    return this.held?.table === this.desk.sheet()?.table ? this.held?.row : undefined;
  }

  /** What a click does. With Move, one click picks a point up and the next puts it down. */
  private use(at: Point, tool = this.tool): void {
    const [chart, sheet] = [this.desk.chart(), this.desk.sheet()];
    if (!chart || !sheet) return;
    const { points, table } = sheet;
    const row = this.nearest(at);
    if (typeof tool === "number" && points.length >= mostDrawnRows) {
      this.desk.lab().report(`A drawing holds ${counted(mostDrawnRows, "point")} at most.`);
    } else if (typeof tool === "number") {
      const point = this.valueAt(chart, at);
      this.commit(sheet.add(point, tool));
      this.news = `Added ${spoken(point)}: ${counted(points.length + 1, "point")}.`;
    } else if (tool === "move" && this.heldRow !== undefined) {
      this.carry(at);
      this.putDown();
    } else if (row === undefined) this.news = "There is no point here.";
    else if (tool === "move") {
      this.held = { row, table };
      this.news = `Holding ${spoken(points[row])}.`;
    } else {
      this.commit(sheet.erase(row));
      this.news = `Erased ${spoken(points[row])}: ${counted(points.length - 1, "point")}.`;
    }
    this.desk.redraw();
  }

  private carry([x, y]: Point): void {
    const [chart, sheet, row] = [this.desk.chart(), this.desk.sheet(), this.heldRow];
    if (!chart || !sheet || row === undefined) return;
    // A point may go a little past the axes, which then grow to hold it.
    const { left, right, top, bottom } = chart.box;
    const near = (value: number, low: number, high: number): number => Math.max(low - 40, Math.min(high + 40, value));
    const table = sheet.move(row, this.valueAt(chart, [near(x, left, right), near(y, top, bottom)]));
    this.held = { row, table };
    this.commit(table);
  }

  private putDown(): void {
    if (this.held) this.news = "Put down.";
    this.held = undefined;
    this.desk.lab().release(this.desk.handle);
  }

  private nearest(at: Point): number | undefined {
    const chart = this.desk.chart();
    const gaps = (chart && this.desk.sheet()?.points.map((point) => distance(chart.at(...point), at))) ?? [];
    const row = minIndex(gaps);
    return gaps[row] <= reach ? row : undefined;
  }

  private valueAt(chart: Chart, at: Point): Point {
    const [x, y] = chart.valueAt(at);
    return [snap(x, chart.x.range), snap(y, chart.y.range)];
  }

  private commit(table: Table): void {
    this.desk.lab().edit((experiment) => withTable(experiment, table));
  }
}
