import { Channel, patienceMs } from "../engine/channel.ts";
import { Client } from "../engine/client.ts";
import type { Cursor, MomentRequest } from "../engine/jobs/moment.ts";
import { changeSetting } from "./edits.ts";
import { type Experiment, parseExperiment, type View } from "./experiment.ts";
import { orderOf, problemOf, visibleRuns } from "./orders.ts";
import { composePicture, type Picture, type ShownRun, withMoments } from "./picture.ts";
import { Player } from "./player.ts";
import { followNames } from "./run-names.ts";
import type { Setting } from "./settings.ts";
import { Timeline } from "./timeline.ts";
import { UndoStack } from "./undo.ts";

const sameCursor = (a: Cursor | undefined, b: Cursor): boolean => a?.at === b.at && a.axis === b.axis;

/** The state of one lab. Edits go to the engine, results come back as a picture, and listeners hear of both. */
export class Lab {
  readonly client: Client = new Client((cause) => {
    if (this.picture) this.report(`The engine stopped (${cause}) and was started again. Your experiment is intact.`);
  });
  readonly player = new Player(this);
  readonly history = new UndoStack<Experiment>();
  /** Parts that are waiting for the engine or have yet to draw. */
  readonly pending = new Set<object>();
  picture?: Picture;
  /** Why the experiment could not be trained, or something could not be opened. */
  error?: string;
  /** Whether the error is that the engine refused the experiment, so that the picture is of an earlier one. */
  refused = false;
  /** Changes with the theme and the size of the type, for drawings that are otherwise kept. */
  appearance = "";
  /** The real experiment, while a lesson shows a stand-in that keeps its outcome back. */
  withheld?: Experiment;
  /** True while a lesson refers to the runs by name. */
  fixedNames = false;
  /** True during a drag: its edits undo as one, and plots hold their axes. */
  dragging = false;
  /** Whether the lab is attached and on screen. Otherwise it rests. */
  awake = false;

  private readonly listeners = new Set<(cursorOnly: boolean) => void>();
  private readonly training = new Channel(this.client, "train", (frame) => frame.complete);
  private readonly seeking = new Channel(this.client, "moment");
  private trained?: Experiment;
  private shownCursor?: Cursor;
  private rememberedDrag = false;
  private openings = 0;
  private checks = 0;

  constructor(public experiment: Experiment) {}

  get view(): View {
    return this.experiment.view;
  }

  get timeline(): Timeline | undefined {
    return this.picture && new Timeline(this.picture, this.view);
  }

  get selected(): ShownRun | undefined {
    return this.picture?.runs.find(({ index }) => index === this.view.run) ?? this.picture?.runs[0];
  }

  /** Whether the picture's moments are those of the cursor. */
  get atCursor(): boolean {
    return sameCursor(this.shownCursor, this.cursor);
  }

  /** Whether an experiment from outside is still being checked. */
  get opening(): boolean {
    return this.checks > 0;
  }

  /** Whether the picture is the last word on the experiment and the cursor. */
  get settled(): boolean {
    return !this.training.busy && !this.seeking.busy && (this.picture !== undefined || this.error !== undefined);
  }

  subscribe(listener: (cursorOnly: boolean) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** `cursorOnly` says that nothing changed but the cursor and the runs' numbers there. */
  notify(cursorOnly = false): void {
    for (const listener of this.listeners) listener(cursorOnly);
  }

  /** Changes the experiment in a way that Undo reverses. */
  edit(change: (experiment: Experiment) => Experiment): void {
    const changed = change(this.experiment);
    if (changed === this.experiment) return;
    if (!this.rememberedDrag) this.history.remember(this.experiment);
    this.rememberedDrag = this.dragging;
    this.adopt(changed);
  }

  /** As `open`, but a refusal is shown instead of thrown. */
  async tryOpen(input: unknown): Promise<void> {
    await this.open(input).catch((error: Error) => this.report(error.message));
  }

  /** Sets an option, such as "optimizer.rate", as its control would. */
  set(path: string, value: Setting): void {
    this.setAll([[path, value]]);
  }

  /** Sets several options as one edit, after changing the view if need be. */
  setAll(settings: [path: string, value: Setting][], view: Partial<View> = {}): void {
    const updates = this.selected?.planned.updates;
    this.edit((before) => {
      const viewed = { ...before, view: { ...before.view, ...view } };
      const after = settings.reduce((result, [path, value]) => changeSetting(result, path, value, updates), viewed);
      return after === viewed ? before : this.fixedNames ? after : followNames(before, after);
    });
  }

  /** Changes how the experiment is looked at. */
  look(change: Partial<View>): void {
    const before = this.cursor;
    this.experiment = { ...this.experiment, view: { ...this.view, ...change } };
    if (before.axis !== "time" && this.view.axis === "time") this.train();
    else if (!sameCursor(before, this.cursor)) this.seek();
    this.notify(Object.keys(change).join() === "cursor");
  }

  /** Replaces the experiment with one from outside. If the engine refuses it, this throws and nothing changes. */
  async open(input: unknown): Promise<void> {
    const opening = ++this.openings;
    const experiment = parseExperiment(input);
    const runs = experiment.runs.map((run) => orderOf(experiment, run));
    this.checks++;
    try {
      await this.client.answer("check", problemOf(experiment), { runs });
    } catch (error) {
      if (opening === this.openings) throw error;
    } finally {
      this.checks--;
      this.notify();
    }
    if (opening !== this.openings) return;
    this.player.pause();
    if (this.picture) this.edit(() => experiment);
    else this.adopt(experiment);
  }

  undo(): void {
    this.adopt(this.history.undo(this.experiment));
  }

  redo(): void {
    this.adopt(this.history.redo(this.experiment));
  }

  drag(dragging: boolean): void {
    if (dragging === this.dragging) return;
    this.dragging = dragging;
    this.rememberedDrag = false;
    this.notify();
  }

  /** Shows a message until the next edit; without one, clears it. */
  report(error?: string, refused = false): void {
    this.error = error;
    this.refused = refused;
    this.notify();
  }

  wake(): void {
    if (this.awake) return;
    this.awake = true;
    if (this.trained === undefined) this.train();
    else if (!this.atCursor) this.seek();
    this.notify();
  }

  rest(): void {
    this.awake = false;
    if (this.training.busy) this.trained = undefined;
    this.training.cancel();
    this.seeking.cancel();
    this.player.pause();
    this.notify();
  }

  /** Rests and frees the engine's memory. `wake` trains again. */
  close(): void {
    this.rest();
    this.trained = undefined;
    this.client.close();
  }

  /** Trains the experiment; runs that the engine still holds are not repeated. */
  train(): void {
    const { experiment, cursor } = this;
    this.trained = this.awake ? experiment : undefined;
    if (!this.awake) return;
    const runs = visibleRuns(experiment).map((run) => orderOf(experiment, run));
    const asked = performance.now();
    let complete = false;
    this.training.ask(
      problemOf(experiment),
      { runs, cursor },
      {
        result: (frame) => {
          complete = frame.complete;
          // During a drag, half-trained runs between whole ones would only flicker.
          if (!frame.complete && this.dragging && performance.now() - asked < 2 * patienceMs) return;
          const previous = this.picture;
          this.picture = composePicture(experiment, frame);
          const moved = !sameCursor(cursor, this.cursor);
          if (moved && previous?.experiment === experiment) this.picture = withMoments(this.picture, previous.moments);
          else this.shownCursor = cursor;
          if (moved) this.seek();
          this.notify();
          this.player.takeQueuedSteps();
        },
        // The engine may drop a job to make room for another problem.
        done: () => (complete ? this.notify() : this.train()),
        error: (message) => this.report(message, true),
      },
    );
  }

  private get cursor(): Cursor {
    return { axis: this.view.axis, at: this.view.cursor };
  }

  private adopt(experiment: Experiment): void {
    this.openings++;
    this.experiment = experiment;
    this.error = undefined;
    this.refused = false;
    this.train();
    this.notify();
  }

  private seek(): void {
    const { picture, cursor } = this;
    if (!picture || !this.awake) return;
    let answered = false;
    this.seeking.ask(picture.problem, momentRequest(picture, cursor), {
      result: (moments) => {
        answered = true;
        if (this.picture?.experiment !== picture.experiment) return;
        this.picture = withMoments(this.picture, moments);
        this.shownCursor = cursor;
        this.notify(true);
        this.player.takeQueuedSteps();
      },
      done: () => {
        // The engine has let these runs go, to make room or on a restart.
        if (!answered && !this.training.busy && !this.refused) this.train();
        this.notify(true);
      },
      error: (message) => this.report(message),
    });
  }
}

export function momentRequest(picture: Picture, cursor: Cursor): MomentRequest {
  return { orders: JSON.stringify(picture.runs.map(({ order }) => order)), cursor };
}
