import { Channel, patienceMs } from "../engine/channel.ts";
import type { Client } from "../engine/client.ts";
import type { Cursor, MomentRequest, RunMoment } from "../engine/jobs/moment.ts";
import type { Listener } from "../engine/lane.ts";
import type { Refusal } from "../engine/sentences.ts";
import type { Experiment, View } from "./experiment.ts";
import { cutShort, isBlank, orderOf, problemOf, visibleRuns } from "./orders.ts";
import { composePicture, type Picture, withMoments } from "./picture.ts";

export interface TrainingListener {
  /** During a drag, half-trained runs between whole ones would only flicker. */
  readonly dragging: boolean;
  /** There is a new picture, or training has ended. `cursorOnly` says that only the numbers at the cursor are new. */
  onPicture(cursorOnly: boolean): void;
  /** `refused` says that the experiment cannot be trained at all. */
  onError(message: string, refused: boolean, refusal?: Refusal): void;
}

const cursorOf = ({ axis, cursor }: View): Cursor => ({ axis, at: cursor });
const sameCursor = (a: Cursor | undefined, b: Cursor): boolean => a?.at === b.at && a.axis === b.axis;

/** Turns the experiment that it is given into pictures, as the engine streams its results. */
export class TrainingController {
  picture?: Picture;
  /** Whether it may use the engine. While it rests, it only notes what is wanted. */
  awake = false;

  private readonly training: Channel<"train">;
  private readonly seeking: Channel<"moment">;
  private cursor: Cursor;
  private shownCursor?: Cursor;
  /** Whether the engine has yet to be asked for the experiment, or was stopped halfway. */
  private due = true;
  private refused = false;

  constructor(
    client: Client,
    private readonly listener: TrainingListener,
    private experiment: Experiment,
  ) {
    this.training = new Channel(client, "train", (frame) => frame.complete);
    this.seeking = new Channel(client, "moment");
    this.cursor = cursorOf(experiment.view);
    this.train(experiment);
  }

  /** Whether the picture is of the experiment last given, even if its runs are still streaming in. */
  get current(): boolean {
    return this.picture?.experiment === this.experiment;
  }

  /** Whether the picture's moments are those of the cursor. */
  get atCursor(): boolean {
    return sameCursor(this.shownCursor, this.cursor);
  }

  /** Whether the picture, or a refusal, is the last word on the experiment and the cursor. */
  get finished(): boolean {
    return !this.due && !this.training.busy && !this.seeking.busy;
  }

  /** Trains an experiment, or only its first `stopAfter` updates. Runs that the engine still holds are not repeated. */
  train(experiment: Experiment, stopAfter?: number): void {
    const updates = isBlank(experiment) ? 0 : stopAfter;
    this.experiment = updates === undefined ? experiment : cutShort(experiment, updates);
    this.cursor = cursorOf(experiment.view);
    this.ask();
  }

  /** Follows the view's cursor. */
  look(view: View): void {
    const before = this.cursor;
    this.cursor = cursorOf(view);
    // Runs are timed with care only when time is on the axis.
    if (before.axis !== "time" && view.axis === "time") this.ask();
    else if (!sameCursor(before, this.cursor)) this.seek();
  }

  wake(): void {
    this.awake = true;
    if (this.due) this.ask();
    else if (!this.atCursor) this.seek();
  }

  /** With `forget`, the engine is about to lose the runs, so `wake` trains them again. */
  rest(forget = false): void {
    this.awake = false;
    this.due ||= forget || this.training.busy;
    this.training.cancel();
    this.seeking.cancel();
  }

  private ask(): void {
    const { experiment, cursor, listener } = this;
    this.due = !this.awake;
    this.refused = false;
    if (this.due) return;
    const runs = visibleRuns(experiment).map((run) => orderOf(experiment, run));
    const asked = performance.now();
    let complete = false;
    this.training.ask(
      problemOf(experiment),
      { runs, cursor, replacing: this.picture !== undefined },
      {
        result: (frame) => {
          complete = frame.complete;
          if (!complete && listener.dragging && performance.now() - asked < 2 * patienceMs) return;
          this.receive(composePicture(experiment, frame), cursor);
        },
        // The engine may drop a job to make room for another problem.
        done: () => (complete ? listener.onPicture(false) : this.ask()),
        error: (message, refusal) => {
          this.refused = true;
          listener.onError(message, true, refusal);
        },
      },
    );
  }

  /** The cursor may have moved on since the picture was asked for. */
  private receive(picture: Picture, cursor: Cursor): void {
    const previous = this.picture;
    const moved = !sameCursor(cursor, this.cursor);
    const hasLaterMoments = moved && previous?.experiment === picture.experiment;
    this.picture = hasLaterMoments ? withMoments(picture, previous.moments) : picture;
    if (!hasLaterMoments) this.shownCursor = cursor;
    if (moved) this.seek();
    this.listener.onPicture(false);
  }

  private seek(): void {
    const { picture, cursor, listener } = this;
    if (!picture || !this.awake) return;
    let answered = false;
    const hearing: Listener<RunMoment[]> = {
      result: (moments) => {
        answered = true;
        if (this.picture?.experiment !== picture.experiment) return;
        this.picture = withMoments(this.picture, moments);
        this.shownCursor = cursor;
        listener.onPicture(true);
      },
      done: () => {
        // The engine has let these runs go, to make room or on a restart.
        if (!answered && !this.training.busy && !this.refused) this.ask();
        listener.onPicture(true);
      },
      error: (message) => listener.onError(message, false),
    };
    this.seeking.ask(picture.problem, momentRequest(picture, cursor), hearing, true);
  }
}

export function momentRequest(picture: Picture, cursor: Cursor): MomentRequest {
  return { orders: JSON.stringify(picture.runs.map(({ order }) => order)), cursor };
}
