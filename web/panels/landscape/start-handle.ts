import { html, type TemplateResult } from "lit";
import { project } from "../../engine/plane.ts";
import type { Plane } from "../../engine/types.ts";
import type { View } from "../../experiment/experiment.ts";
import { vector } from "../../experiment/format.ts";
import type { Lab } from "../../experiment/lab.ts";
import { selectedRun, valueAt } from "../../experiment/settings.ts";
import type { Chart } from "../../plots/chart.ts";
import { arrowKey, follow } from "../../plots/pointer.ts";
import { nearestIn, type Point } from "../../plots/surface.ts";
import { moveOver, snap } from "./geometry.ts";

const mostListedWeights = 30_000;

/** Whether a point of a plane is short enough to write into the experiment, and so into its link and its Undo. */
export const isListable = ({ u }: Plane): boolean => u.length <= mostListedWeights;

/** Moves the selected run's start over a chart of a plane, by drag, click or arrow keys. */
export class StartHandle {
  shown?: { chart: Chart; plane: Plane };

  constructor(
    private readonly lab: () => Lab,
    private readonly pointOf: (event: MouseEvent) => Point,
    /** The view that keeps the chart where it is. */
    private readonly pin: () => Partial<View> = () => ({}),
  ) {}

  /** The experiment's start, which is ahead of the picture's during a drag. */
  get start(): number[] {
    const { experiment, selected } = this.lab();
    const trained = selected?.start ?? [];
    const stated = valueAt(experiment, selectedRun(experiment), "start") as number[] | undefined;
    return stated?.length === trained.length ? stated : trained;
  }

  moveTo(point: Point): void {
    if (!this.shown || !isListable(this.shown.plane)) return;
    const { chart, plane } = this.shown;
    const [a, b] = chart.valueAt(nearestIn(chart.box, point));
    const start = moveOver(plane, this.start, [snap(a, chart.x.range), snap(b, chart.y.range)]);
    this.lab().setAll([["start", start]], this.pin());
  }

  render(): TemplateResult {
    const lab = this.lab();
    const press = (event: PointerEvent): void => {
      const handle = event.currentTarget as Element;
      follow(event, {
        move: (moved) => {
          lab.drag(handle);
          this.moveTo(this.pointOf(moved));
        },
        end: () => lab.release(handle),
      });
    };
    const nudge = (event: KeyboardEvent): void => {
      const direction = arrowKey(event);
      if (!direction || !this.shown) return;
      event.preventDefault();
      const [x, y] = this.shown.chart.at(...project(this.shown.plane, this.start));
      const reach = event.shiftKey ? 32 : 8;
      lab.drag(event.currentTarget as Element);
      this.moveTo([x + reach * direction[0], y - reach * direction[1]]);
    };
    return html`<button
      class="start-handle"
      hidden
      aria-label="Start${this.start.length <= 4 ? `, at ${vector(this.start)}` : ""}. Arrow keys move it."
      data-help="The start. Drag it, click elsewhere on the plot, or move it with the arrow keys."
      @pointerdown=${press}
      @keydown=${nudge}
      @blur=${(event: Event) => lab.release(event.currentTarget)}
    ></button>`;
  }
}
