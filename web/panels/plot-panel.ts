import { html, nothing, type PropertyValues } from "lit";
import { property, state } from "lit/decorators.js";
import { same } from "../engine/same.ts";
import type { PanelName } from "../experiment/experiment.ts";
import { pointIn } from "../plots/pointer.ts";
import { Layer, openSurface, type Point, release, type Surface } from "../plots/surface.ts";
import { readTheme } from "../plots/theme.ts";
import { type Content, Part } from "../ui/part.ts";
import { type Ask, Queries } from "../ui/query.ts";
import { onResize } from "../ui/resizes.ts";
import { iconButton, type Numbers, numbersTable } from "../ui/widgets.ts";
import { type Scene, sceneOf } from "./scene.ts";

function measure(canvas: HTMLCanvasElement): Omit<Surface, "ctx"> | undefined {
  const { clientWidth, clientHeight } = canvas;
  if (!clientWidth || !clientHeight) return undefined;
  const theme = readTheme(canvas);
  const magnified = canvas.getBoundingClientRect().width / clientWidth;
  // Slides scale their content by a transform; ignore the mere rounding of clientWidth.
  const ratio = devicePixelRatio * theme.zoom * (magnified > 1.02 ? magnified : 1);
  return { width: clientWidth / theme.zoom, height: clientHeight / theme.zoom, ratio, theme };
}

/**
 * A panel that is a canvas, with a summary and a table of its numbers for those who cannot see it. It asks the engine
 * in `gather` alone; every other method is handed the figure that came of that.
 */
export abstract class PlotPanel<Figure extends Scene = Scene> extends Part {
  /** The panels on screen with this one. */
  @property({ attribute: false, hasChanged: (now, before) => !same(now, before) })
  beside: readonly PanelName[] = [];
  /** Leaves out the tools, and the words that a newcomer can do without. */
  @property({ type: Boolean }) plain = false;
  @state() protected showNumbers = false;
  protected figure?: Figure;
  private readonly queries = new Queries(this);
  private readonly layers = new Set<Layer>();
  private surface?: Surface;
  private request?: number;
  /** Kept while only the cursor moves, since measuring makes the browser lay out the page. */
  private size?: Omit<Surface, "ctx">;
  /** Whether the canvas lags behind the figure. Much that happens in a lab changes no plot. */
  private stale = true;
  /** What the lab last said that a plot depends on. */
  private heard: unknown[] = [];

  constructor() {
    super();
    const repaint = (): void => {
      this.size = undefined;
      this.paint();
    };
    onResize(this, () => (this.canvas ? [this.canvas] : []), repaint);
  }

  /** The scene with the engine's answers so far. `surface` is for laying out, and is missing until the canvas is. */
  protected abstract gather(scene: Scene, ask: Ask, surface?: Surface): Figure;
  /** Also draws exports, so it takes its size and colours from the surface alone. */
  protected abstract draw(surface: Surface, figure: Figure): void;
  protected abstract summary(figure: Figure): string;
  protected abstract numbers(figure: Figure): Numbers;

  protected tools(_figure: Figure): Content {
    return nothing;
  }

  /** Elements that lie over the canvas. */
  protected overlay(_figure: Figure): Content {
    return nothing;
  }

  /** How the canvas answers to keys, if it does. */
  protected keyHelp(_figure: Figure): string | undefined {
    return undefined;
  }

  protected onKey(_event: KeyboardEvent, _figure: Figure): void {}
  protected onPress(_event: PointerEvent, _figure: Figure): void {}
  protected onWheel(_event: WheelEvent): void {}
  /** Where the mouse is. A finger counts as staying where it was lifted, until the next touch. */
  protected onHover(_at: Point | undefined): void {}

  /** Draws what is on screen on another surface, for an export. */
  drawOn(surface: Surface): void {
    if (this.figure) this.draw(surface, this.figure);
  }

  /** An image kept between frames, whose memory goes with the panel. */
  protected createLayer(): Layer {
    const layer = new Layer();
    this.layers.add(layer);
    return layer;
  }

  protected get canvas(): HTMLCanvasElement | null {
    return this.querySelector("canvas");
  }

  protected pointOf(event: MouseEvent): Point {
    return this.canvas && this.surface ? pointIn(this.canvas, this.surface.width, event) : [0, 0];
  }

  /** Whether a surface is the one on screen, whose layout pointers refer to. */
  protected onScreen(surface: Surface): boolean {
    return surface.ctx.canvas === this.canvas;
  }

  /** Moves an overlay element to a point of the plot, or hides it. */
  protected position(selector: string, surface: Surface, at: Point | undefined): void {
    const element = this.querySelector<HTMLElement>(selector);
    if (!element || !this.onScreen(surface)) return;
    element.hidden = !at;
    if (!at) return;
    element.style.left = `${(100 * at[0]) / surface.width}%`;
    element.style.top = `${(100 * at[1]) / surface.height}%`;
  }

  /** Puts the readout beside a point, on the side with more room, and never past the plot's edge. */
  protected positionReadout(surface: Surface, at: Point | undefined): void {
    this.position(".readout", surface, at);
    const readout = this.querySelector<HTMLElement>(".readout");
    if (!readout || !at || !this.canvas) return;
    const [room, width] = [this.canvas.clientWidth, readout.offsetWidth];
    const x = (at[0] * room) / surface.width;
    const left = x > room / 2 ? x - width - 10 : x + 10;
    readout.style.left = `${Math.max(0, Math.min(room - width, left))}px`;
  }

  /** The panel counts as pending from the moment that it has something new to draw. */
  override requestUpdate(...change: Parameters<Part["requestUpdate"]>): void {
    super.requestUpdate(...change);
    if (change.length === 0) this.stale = true;
    if (this.isUpdatePending && this.isConnected) this.lab?.pending.add(this);
  }

  protected override onChange(cursorOnly: boolean): void {
    const { stale, heard } = this;
    const { picture, view, awake, appearance, dragging, experiment } = this.lab;
    // What is being dragged is drawn ahead of the picture.
    this.heard = [picture, JSON.stringify(view), awake, appearance, dragging && experiment];
    const unchanged = this.heard.every((part, i) => part === heard[i]);
    if (!cursorOnly) this.size = undefined;
    else if (unchanged) return;
    super.onChange(cursorOnly);
    if (unchanged) this.stale = stale;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.lab.pending.delete(this);
    if (this.canvas) release(this.canvas);
    for (const layer of this.layers) layer.release();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.size > 0) this.stale = true;
    const scene = sceneOf(this.lab);
    this.figure = scene && this.queries.round(scene, (ask) => this.gather(scene, ask, this.surface));
  }

  private onLift(event: PointerEvent): void {
    if (event.pointerType === "mouse") return;
    this.onHover(this.pointOf(event));
    this.ownerDocument.addEventListener("pointerdown", () => this.onHover(undefined), { once: true, capture: true });
  }

  protected override render(): Content {
    const { figure } = this;
    if (!figure) return nothing;
    const keys = this.keyHelp(figure);
    const summary = this.summary(figure);
    const covered = this.showNumbers && !this.plain;
    const flip = (): void => {
      this.showNumbers = !this.showNumbers;
    };
    const tools = (): Content => html`<div class="tools">
      ${this.tools(figure)} ${iconButton("table", "Show the numbers", flip, { pressed: covered })}
    </div>`;
    const numbers = (): Content => html`<div class="numbers">
      <p>${summary}</p>
      ${numbersTable("The plot's numbers", this.numbers(figure))}
    </div>`;
    const hover = (event: PointerEvent, at?: Point): unknown => event.pointerType === "mouse" && this.onHover(at);
    return html`
      ${this.plain ? nothing : tools()}
      <div class="plot ${covered ? "covered" : ""}">
        <canvas
          role=${keys ? "application" : "img"}
          tabindex=${keys ? 0 : nothing}
          aria-label=${[summary, keys].filter(Boolean).join(" ")}
          @keydown=${(event: KeyboardEvent) => this.onKey(event, figure)}
          @pointerdown=${(event: PointerEvent) => this.onPress(event, figure)}
          @pointermove=${(event: PointerEvent) => hover(event, this.pointOf(event))}
          @pointerleave=${hover}
          @pointerup=${this.onLift}
          @wheel=${{ handleEvent: (event: WheelEvent) => this.onWheel(event), passive: false }}
        ></canvas>
        ${covered ? numbers() : this.overlay(figure)}
      </div>
    `;
  }

  protected override updated(): void {
    this.request ??= requestAnimationFrame(() => {
      this.request = undefined;
      this.paint();
      if (!this.isUpdatePending) this.lab.pending.delete(this);
    });
  }

  private paint(): void {
    const { canvas, figure, surface: last } = this;
    if (!canvas || !figure || !this.lab.awake || !this.isConnected) return;
    this.size ??= measure(canvas);
    const due = this.stale && !this.lab.filming;
    if (!this.size || (!due && same({ ...this.size, ctx: last?.ctx }, last))) return;
    this.stale = false;
    this.surface = openSurface(canvas, this.size);
    this.draw(this.surface, figure);
    // What is asked may depend on the layout.
    if (last?.width !== this.size.width || last.height !== this.size.height) this.requestUpdate();
  }
}
