import type { ReadOptions } from "./types.ts";

const SLICE_MS = 8;
const SLICE_ROWS = 16_384;

/** Awaited between small pieces of work: reports progress, lets the page draw, and throws once cancelled. */
export type Pace = (share?: number) => Promise<void>;

export function createPace({ onProgress, signal }: ReadOptions = {}): Pace {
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

export async function eachRow(count: number, pace: Pace, visit: (row: number) => void): Promise<void> {
  for (let start = 0; start < count; start += SLICE_ROWS) {
    const end = Math.min(count, start + SLICE_ROWS);
    for (let row = start; row < end; row++) visit(row);
    await pace();
  }
}

export async function mapRows<Value>(count: number, pace: Pace, get: (row: number) => Value): Promise<Value[]> {
  const values = new Array<Value>(count);
  await eachRow(count, pace, (row) => {
    values[row] = get(row);
  });
  return values;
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
