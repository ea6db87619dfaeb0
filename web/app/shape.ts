import type { ReactiveController, ReactiveElement } from "lit";

/**
 * How a lab with a sidebar fits its room.
 * - wide: the sidebar stands beside the plots.
 * - stacked: it stands under them.
 * - tall: it scrolls under them, and they stay in view.
 * - short: it scrolls beside one plot, which has the screen's whole height.
 */
export type Shape = "wide" | "stacked" | "tall" | "short";

/** As in the style sheets. */
const [wideAbove, phoneWidth, lowHeight] = [860, 560, 480];
/** Up to this height, two rows of plots in presenter mode would be mere strips. */
const shallowHeight = 800;

/** Follows the size of a lab, and of the window. */
export class Room implements ReactiveController {
  private width = 0;
  private height = 0;
  /** Whether the lab is as high as its contents, so that the page around it does the scrolling. */
  unbounded = false;
  private readonly resizes = new ResizeObserver(() => requestAnimationFrame(this.measure));

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  get narrow(): boolean {
    return this.width <= phoneWidth;
  }

  get shallow(): boolean {
    return this.height <= shallowHeight;
  }

  private get low(): boolean {
    return this.height <= lowHeight;
  }

  /** Only the app has the window to itself. */
  shape(app: boolean): Shape {
    if (app && this.low && this.width > innerHeight) return "short";
    if (this.width > wideAbove) return "wide";
    return app || this.narrow || this.low ? "tall" : "stacked";
  }

  hostConnected(): void {
    this.width = this.host.offsetWidth || innerWidth;
    this.height = innerHeight;
    this.resizes.observe(this.host);
    addEventListener("resize", this.measure);
  }

  hostUpdated(): void {
    const body = this.host.querySelector(".body");
    if (body) this.resizes.observe(body);
  }

  hostDisconnected(): void {
    this.resizes.disconnect();
    removeEventListener("resize", this.measure);
  }

  private readonly measure = (): void => {
    const { offsetWidth, scrollHeight, clientHeight } = this.host;
    if (offsetWidth === 0) return;
    const state = (): string => [this.shape(true), this.shape(false), this.narrow, this.shallow, this.unbounded].join();
    const before = state();
    this.width = offsetWidth;
    this.height = innerHeight;
    this.unbounded = scrollHeight <= clientHeight + 1;
    if (state() !== before) this.host.requestUpdate();
  };
}
