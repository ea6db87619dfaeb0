import type { Point } from "./surface.ts";

/** Where an event is in an element, in units of which it is `width` wide. Right under CSS transforms too. */
export function pointIn(element: Element, width: number, event: { clientX: number; clientY: number }): Point {
  const rect = element.getBoundingClientRect();
  const scale = width / rect.width;
  return [(event.clientX - rect.left) * scale, (event.clientY - rect.top) * scale];
}

export interface Gesture {
  move?(event: PointerEvent): void;
  /** The pointer was lifted without having moved. */
  click?(event: PointerEvent): void;
  end?(): void;
}

const clickSlack = 4;

/** Follows a pointer from its going down until it is lifted or the browser takes it for scrolling. */
export function follow(down: PointerEvent, gesture: Gesture): void {
  if (down.button !== 0) return;
  const target = down.currentTarget as HTMLElement;
  const listening = new AbortController();
  let moved = false;
  const on = (type: string, handle: (event: PointerEvent) => void): void =>
    target.addEventListener(
      type,
      (event) => (event as PointerEvent).pointerId === down.pointerId && handle(event as PointerEvent),
      { signal: listening.signal },
    );
  const end = (): void => {
    listening.abort();
    gesture.end?.();
  };
  target.setPointerCapture(down.pointerId);
  on("pointermove", (event) => {
    moved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > clickSlack;
    if (moved) gesture.move?.(event);
  });
  on("pointerup", (event) => {
    if (!moved) gesture.click?.(event);
    end();
  });
  on("pointercancel", end);
}

/** The direction of an arrow key, with up as +y. */
export function arrowKey({ key }: KeyboardEvent): Point | undefined {
  const keys: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
  return keys[key];
}
