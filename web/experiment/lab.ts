import { Client } from "../engine/client.ts";
import { loadFormulas } from "../engine/formulas.ts";
import { EngineError, type Refusal } from "../engine/sentences.ts";
import { describeCleared } from "./cleared.ts";
import { ExperimentDocument } from "./document.ts";
import { changeSetting } from "./edits.ts";
import { type Experiment, parseExperiment, type View } from "./experiment.ts";
import { orderOf, problemOf, tableOf } from "./orders.ts";
import { Pending } from "./pending.ts";
import type { LogTrace, Picture, ShownRun } from "./picture.ts";
import { Player } from "./player.ts";
import { isPreset, problemTitle } from "./problems.ts";
import { refitSchedules } from "./refit.ts";
import { followNames } from "./run-names.ts";
import type { Setting } from "./settings.ts";
import { Timeline } from "./timeline.ts";
import { TrainingController, type TrainingListener } from "./training.ts";
import { dropUnusedConstants } from "./typing.ts";

/** Says that work was replaced or cleared, and brings it back. It lasts until the next change. */
export interface UndoNotice {
  message: string;
  undo(): void;
}

/** What the parts of the page talk to: the document on screen, joined to the controller that trains it. */
export class Lab implements TrainingListener {
  readonly client: Client = new Client((cause) => {
    if (this.picture) this.report(`The engine stopped (${cause}) and was started again. Your experiment is intact.`);
  }, true);
  readonly player = new Player(this);
  readonly pending = new Pending();
  /** The user's own experiment. A lesson shows other documents and leaves this one alone. */
  readonly own: ExperimentDocument;
  /** The document on screen. */
  document: ExperimentDocument;
  notice?: UndoNotice;
  /** Why the experiment could not be trained, or something could not be opened. */
  error?: string;
  /** Whether the error is that the engine refused the experiment, so that the picture is of an earlier one. */
  refused = false;
  /** The error as data, if it came from the engine. */
  refusal?: Refusal;
  /** Changes with the theme and the size of the type, for drawings that are otherwise kept. */
  appearance = "";
  /** The experiment's log, once it has been compared. */
  trace?: LogTrace;
  /** What is being dragged, by pointer or by keys. */
  handle?: Pick<Node, "isConnected">;
  /** True while a film is made: plots follow the cursor, but leave their canvases as they are. */
  filming = false;

  private readonly training: TrainingController;
  private readonly listeners = new Set<(cursorOnly: boolean) => void>();
  private dragCommitted = false;
  /** Stands for the latest `load`, until it ends or a change overtakes it, which calls this. */
  private loading?: () => void;

  constructor(experiment: Experiment) {
    this.own = new ExperimentDocument(experiment);
    this.document = this.own;
    this.training = new TrainingController(this.client, this, experiment);
  }

  get experiment(): Experiment {
    return this.document.experiment;
  }

  get view(): View {
    return this.experiment.view;
  }

  get picture(): Picture | undefined {
    return this.training.picture;
  }

  get timeline(): Timeline | undefined {
    return this.picture && new Timeline(this.picture, this.view);
  }

  get selected(): ShownRun | undefined {
    return this.picture?.runs.find(({ index }) => index === this.view.run) ?? this.picture?.runs[0];
  }

  /** During a drag, edits undo as one and plots hold their axes. */
  get dragging(): boolean {
    return this.handle !== undefined;
  }

  get canUndo(): boolean {
    return this.document.past.length > 0 || this.notice !== undefined;
  }

  get canRedo(): boolean {
    return this.document.future.length > 0;
  }

  /** Whether the lab is attached and on screen. Otherwise it rests. */
  get awake(): boolean {
    return this.training.awake;
  }

  /** Whether the picture is of the experiment as it is now. */
  get current(): boolean {
    return this.training.current;
  }

  get atCursor(): boolean {
    return this.training.atCursor;
  }

  get trained(): boolean {
    return this.training.finished;
  }

  /** Whether something from outside is still being read or checked. */
  get opening(): boolean {
    return this.loading !== undefined;
  }

  /** Whether everything on screen is the last word on the experiment. */
  get idle(): boolean {
    return !this.opening && this.trained && this.pending.size === 0;
  }

  settled(): Promise<void> {
    return this.pending.until(() => this.idle);
  }

  subscribe(listener: (cursorOnly: boolean) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** `cursorOnly` says that nothing changed but the cursor and the runs' numbers there. */
  notify(cursorOnly = false): void {
    for (const listener of this.listeners) listener(cursorOnly);
    this.pending.review();
  }

  /** Changes the experiment in a way that Undo reverses. If that clears any work, a notice says what. */
  edit(change: (experiment: Experiment) => Experiment, message?: string): void {
    const { document, experiment } = this;
    if (document.terms.sealed && document.terms.stopAfter !== undefined) {
      this.report("A homework question's set-up cannot be changed.");
      return;
    }
    const changed = followNames(experiment, dropUnusedConstants(experiment, change(experiment)));
    if (changed === experiment) return;
    const notice = message ?? describeCleared(experiment, changed);
    if (this.dragCommitted) document.amend(changed);
    else document.commit(changed, notice !== undefined);
    this.dragCommitted = this.dragging;
    this.present(document, notice);
  }

  /** As `edit`, but Undo reverses it together with the edit before. */
  amend(change: (experiment: Experiment) => Experiment): void {
    this.dragCommitted = true;
    this.edit(change);
    this.dragCommitted = this.dragging;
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
      if (after === viewed) return before;
      // A lesson's controls change only what they name.
      const rows = this.document === this.own ? this.picture?.info.trainingRows : undefined;
      return rows === undefined ? after : refitSchedules(before, after, rows);
    });
  }

  /** Changes how the experiment is looked at, which Undo does not count. */
  look(change: Partial<View>): void {
    this.document.experiment = { ...this.experiment, view: { ...this.view, ...change } };
    this.training.look(this.view);
    this.notify(Object.keys(change).join() === "cursor");
  }

  drag(handle: Lab["handle"]): void {
    if (handle === this.handle) return;
    this.handle = handle;
    this.dragCommitted = false;
    this.notify();
  }

  /** One handle may lose the focus just after another is taken hold of, so each ends only its own drag. */
  release(handle: unknown): void {
    if (handle === this.handle) this.drag(undefined);
  }

  undo(): void {
    if (this.notice) this.notice.undo();
    else this.travel("undo");
  }

  redo(): void {
    this.travel("redo");
  }

  /** Says that work outside the experiment was cleared. Until the next change, Undo calls `undo`. */
  announce(message: string, undo: () => void): void {
    const once = (): void => {
      this.notice = undefined;
      undo();
      this.notify();
    };
    this.notice = { message, undo: once };
    this.notify();
  }

  /** Shows a message until the next edit; without one, clears it. */
  report(error?: string | Error, refused = false): void {
    this.error = error instanceof Error ? error.message : error;
    // Dismissing the message leaves the refusal, which an editor may be underlining.
    if (error !== undefined) this.refusal = error instanceof EngineError ? error : undefined;
    this.refused = refused;
    this.notify();
  }

  /** Puts a document on screen. */
  show(document: ExperimentDocument): void {
    this.handle = undefined;
    this.dragCommitted = false;
    this.present(document);
    this.player.pause();
  }

  /** Replaces the experiment with one from outside. If the engine refuses it, this throws and nothing changes. */
  async open(input: unknown, options?: { quietly: boolean }): Promise<void> {
    await this.load(this.check(parseExperiment(input)), (experiment) => this.replace(experiment, options));
  }

  /** As `open`, but a refusal is shown instead of thrown. */
  async tryOpen(input: unknown): Promise<void> {
    await this.open(input).catch((error: Error) => this.report(error));
  }

  /** Rejects as training would, without training. */
  async check(experiment: Experiment): Promise<Experiment> {
    await loadFormulas();
    const runs = experiment.runs.map((run) => orderOf(experiment, run));
    await this.client.answer("check", problemOf(experiment), { runs });
    return experiment;
  }

  /** Uses something once it has arrived, unless a change or another load has come since: the latest wish wins. */
  async load<Value>(arriving: Promise<Value>, use: (value: Value) => void): Promise<void> {
    this.loading?.();
    // What has been overtaken may never arrive, as when it waits for the user's files.
    const overtaken = new Promise<undefined>((resolve) => {
      this.loading = () => resolve(undefined);
    });
    const ticket = this.loading;
    try {
      // A typed rule's options are known only once its text can be read.
      const arrived = await Promise.race([Promise.all([arriving, loadFormulas()]), overtaken]);
      if (arrived && this.loading === ticket) use(arrived[0]);
    } catch (error) {
      if (this.loading === ticket) throw error;
    } finally {
      if (this.loading === ticket) this.loading = undefined;
      this.notify();
    }
  }

  /** Puts another experiment in the place of the user's, and says so if that held any work. */
  replace(experiment: Experiment, { quietly = false, document = this.replaceable } = {}): void {
    const before = document.experiment;
    const work = !isPreset(before);
    // The default experiment is nothing to go back to if it was never seen.
    if (!this.picture && document.revision === 0) document.amend(experiment);
    else document.commit(experiment, work);
    const lost = tableOf(before) ? "data and runs" : "runs";
    this.present(
      document,
      work && !quietly ? `Opened ${problemTitle(experiment)} in place of your ${lost}.` : undefined,
    );
    this.player.pause();
  }

  wake(): void {
    if (this.awake) return;
    this.training.wake();
    this.notify();
  }

  rest(forget = false): void {
    this.training.rest(forget);
    this.player.pause();
    this.notify();
  }

  /** Rests and frees the engine's memory. `wake` trains again. */
  close(): void {
    this.rest(true);
    this.client.close();
  }

  onPicture(cursorOnly: boolean): void {
    if (this.current) this.document.accepted = this.experiment;
    this.notify(cursorOnly);
    this.player.takeQueuedSteps();
  }

  onError(message: string, refused: boolean, refusal?: Refusal): void {
    this.report(refusal ? new EngineError(refusal) : message, refused);
  }

  private get replaceable(): ExperimentDocument {
    return this.document.terms.keepsProblem ? this.own : this.document;
  }

  private travel(way: "undo" | "redo"): void {
    this.dragCommitted = false;
    this.document[way]();
    this.present(this.document);
  }

  private present(document: ExperimentDocument, message?: string): void {
    this.loading?.();
    this.loading = undefined;
    this.document = document;
    this.notice = message === undefined ? undefined : { message, undo: () => this.travel("undo") };
    this.error = undefined;
    this.refused = false;
    this.training.train(document.experiment, document.terms.stopAfter);
    this.notify();
  }
}
