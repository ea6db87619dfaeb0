import type { Lab } from "./lab.ts";

const longestPlaySeconds = 14;
const slowestUpdatesPerSecond = 3;

/** Moves a lab's cursor: Play, Step, Back and the ends. */
export class Player {
  speed = 1;
  private request?: number;
  /** Steps asked for while the engine was still answering the last one. */
  private queued = 0;

  constructor(private readonly lab: Lab) {}

  get playing(): boolean {
    return this.request !== undefined;
  }

  play(): void {
    if (this.playing) return;
    const from = this.lab.timeline?.fraction(this.lab.view.cursor) ?? 0;
    let fraction = from >= 1 ? 0 : from;
    let last: number | undefined;
    const tick = (now: number): void => {
      const { timeline, picture } = this.lab;
      this.request = requestAnimationFrame(tick);
      if (!timeline || !picture) return;
      const updates = Math.max(1, ...picture.runs.map(({ progress }) => progress.step));
      const seconds = Math.min(longestPlaySeconds, updates / slowestUpdatesPerSecond) / this.speed;
      // A tab in the background gets no frames; it resumes where it was.
      fraction += Math.min(0.1, (now - (last ?? now)) / 1000) / seconds;
      last = now;
      if (fraction >= 1) this.pause();
      this.lab.look({ cursor: timeline.cursorAt(fraction) });
    };
    this.request = requestAnimationFrame(tick);
    this.lab.notify();
  }

  pause(): void {
    if (this.request === undefined) return;
    cancelAnimationFrame(this.request);
    this.request = undefined;
    this.lab.notify();
  }

  toggle(): void {
    if (this.playing) this.pause();
    else this.play();
  }

  seek(cursor: number | null): void {
    this.pause();
    this.queued = 0;
    this.lab.look({ cursor });
  }

  step(direction: 1 | -1): void {
    this.pause();
    this.queued += direction;
    this.takeQueuedSteps();
  }

  /** Off the updates axis, the next step's place is known only once the engine has answered for this one. */
  takeQueuedSteps(): void {
    while (this.queued !== 0) {
      const { timeline, picture, selected, view } = this.lab;
      if (!timeline || !picture || !selected || (view.axis !== "updates" && !this.lab.atCursor)) return;
      const direction = this.queued > 0 ? 1 : -1;
      this.queued -= direction;
      this.lab.look({ cursor: timeline.stepped(view.cursor, picture.runs, selected, direction) });
    }
  }
}
