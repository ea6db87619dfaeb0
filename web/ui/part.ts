import { LitElement, type nothing, type PropertyValues, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";
import type { Lab } from "../experiment/lab.ts";

export type Content = TemplateResult | typeof nothing;

/** A piece of the interface that redraws when its lab changes. Parts share their `<descent-lab>`'s shadow root. */
export abstract class Part extends LitElement {
  @property({ attribute: false }) lab!: Lab;
  /**
   * A part that shows nothing of the cursor is spared the work of playback. One that shows only the runs' "moments"
   * there waits for the engine's answer.
   */
  protected readonly followsCursor: boolean | "moments" = true;
  private moments?: unknown;
  private unsubscribe?: () => void;

  override connectedCallback(): void {
    super.connectedCallback();
    this.unsubscribe = this.lab.subscribe((cursorOnly) => this.onChange(cursorOnly));
    this.moments = this.lab.picture?.moments;
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.unsubscribe?.();
    // A handle that has left the screen hears of no release.
    if (this.lab.handle?.isConnected === false) this.lab.release(this.lab.handle);
  }

  protected onChange(cursorOnly: boolean): void {
    if (!cursorOnly || this.behind) this.requestUpdate();
    this.moments = this.lab.picture?.moments;
  }

  /** Whether the cursor's latest move is news to it. */
  protected get behind(): boolean {
    return this.followsCursor === "moments" ? this.moments !== this.lab.picture?.moments : this.followsCursor;
  }

  /** A part that has just been taken off the screen may not suit the new experiment. */
  protected override shouldUpdate(_changed: PropertyValues): boolean {
    return this.isConnected;
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

const legibleMs = 60;

/** A part that writes out the numbers at the cursor. Digits that changed with every frame could not be read. */
export abstract class NumbersPart extends Part {
  protected override readonly followsCursor = "moments";
  private pause?: Promise<void>;

  protected override onChange(cursorOnly: boolean): void {
    if (!cursorOnly || this.lab.filming) super.onChange(cursorOnly);
    else if (this.behind && this.pause) this.lab.pending.add(this.pause);
    else if (this.behind) this.follow();
  }

  private follow(): void {
    super.onChange(true);
    const pause = new Promise<void>((resolve) => setTimeout(resolve, legibleMs)).then(() => {
      this.pause = undefined;
      this.onChange(true);
      this.lab.pending.delete(pause);
    });
    this.pause = pause;
  }
}

/** Registers an element, unless an earlier copy of the script already has. */
export function define(tag: string): (element: CustomElementConstructor) => void {
  return (element) => {
    if (!customElements.get(tag)) customElements.define(tag, element);
  };
}
