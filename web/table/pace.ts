import type { ReadOptions } from "./types.ts";

const SLICE_MS = 8;

/** Awaited between small pieces of work: reports progress, lets the page draw, and throws once cancelled. */
export type Pace = (share?: number) => Promise<void>;

export function createPace({ onProgress, signal }: ReadOptions): Pace {
  let deadline = performance.now() + SLICE_MS;
  let furthest = 0;
  return async (share = 0) => {
    if (performance.now() > deadline) {
      furthest = Math.max(furthest, share);
      onProgress?.(furthest);
      await nextTask();
      deadline = performance.now() + SLICE_MS;
    }
    signal?.throwIfAborted();
  };
}

/** A message, because timers wait 4 ms when nested and a whole second in a hidden tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
