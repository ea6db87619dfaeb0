import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Lab } from "../experiment/lab.ts";

export interface Slider {
  label: string;
  /** The thumb's place, a whole number from 0 to `last`. */
  position: number;
  last: number;
  /** The value there, for screen readers. */
  text: string;
  move(position: number): void;
  /** Hears when a drag begins and ends. */
  lab?: Pick<Lab, "drag" | "release">;
  onKey?(event: KeyboardEvent): void;
  /** Elements along the track, each placed by its `--at`, from 0 to 1. */
  marks?: unknown;
}

const slack = 6;

/**
 * The finger on a slider. Browsers move the thumb as soon as one lands, even if it only means to scroll the page, so
 * their moves are undone, and the slider waits for a tap or a sideways drag.
 */
let finger: { x: number; y: number; sliding: boolean } | undefined;

export function slider({ label, position, last, text, move, lab, onKey, marks }: Slider): TemplateResult {
  const inputOf = (event: Event): HTMLInputElement => event.currentTarget as HTMLInputElement;
  const release = (event: Event): void => lab?.release(event.currentTarget);
  const follow = (event: Event): void => {
    if (finger) inputOf(event).valueAsNumber = position;
    else move(inputOf(event).valueAsNumber);
  };
  const down = (event: PointerEvent): void => {
    finger = event.pointerType === "touch" ? { x: event.clientX, y: event.clientY, sliding: false } : undefined;
    // Otherwise a tap would come again as a click of the mouse.
    if (finger) event.preventDefault();
    else lab?.drag(inputOf(event));
  };
  const moveTo = (event: PointerEvent): void => {
    const { left, width, height } = inputOf(event).getBoundingClientRect();
    const thumb = (2 / 3) * height;
    move(Math.round(last * Math.max(0, Math.min(1, (event.clientX - left - thumb / 2) / (width - thumb)))));
  };
  const slide = (event: PointerEvent): void => {
    if (!finger) return;
    finger.sliding ||= Math.abs(event.clientX - finger.x) > Math.max(slack, Math.abs(event.clientY - finger.y));
    if (!finger.sliding) return;
    lab?.drag(inputOf(event));
    moveTo(event);
  };
  const up = (event: PointerEvent): void => {
    if (finger && !finger.sliding && Math.abs(event.clientY - finger.y) <= slack) moveTo(event);
    release(event);
  };
  const lift = (): void => {
    finger = undefined;
  };
  return html`<div class="slider" style="--at: ${position / Math.max(1, last)}">
    ${marks ?? nothing}
    <input
      type="range"
      min="0"
      max=${last}
      aria-label=${label}
      aria-valuetext=${text}
      .value=${live(String(position))}
      @pointerdown=${down}
      @pointermove=${slide}
      @pointerup=${up}
      @pointercancel=${release}
      @touchend=${lift}
      @touchcancel=${lift}
      @change=${release}
      @keydown=${onKey}
      @input=${follow}
    />
  </div>`;
}
