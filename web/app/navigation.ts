import type { Editor } from "../editor/editor.ts";
import { loadFormulas } from "../engine/formulas.ts";
import type { Experiment } from "../experiment/experiment.ts";
import type { Lab } from "../experiment/lab.ts";
import { problemExperiment } from "../experiment/problems.ts";
import type { Course } from "../lessons/course.ts";
import { shownExperiment } from "../share/shown.ts";
import type { Destination, Stamp } from "../store/address.ts";
import { type ShelvedTable, uniqueKey } from "../store/packer.ts";
import type { DocumentStore } from "../store/store.ts";
import { type Restored, Visits } from "../store/visits.ts";

/** Safari refuses more than 100 changes of address in 30 seconds, so after a burst they are spaced out. */
const burst = 20;
const gapMs = 400;

/**
 * Keeps the address, the browser's history and the screen in step. Only the app does this, never an embedded lab.
 * Going into or out of a lesson or a draft adds a history entry; everything else rewrites the current one.
 */
export class Navigation {
  private readonly visits: Visits;
  private stamp: Stamp;
  /** The history entry that stands for the lab's own document, even where its address lags behind. */
  private ownEntry = "";
  /** The lab's own experiment when it was last on screen. */
  private left: Experiment;
  /** What the current entry shows; see `showing`. */
  private side = "lab";
  /** What was last saved, by identity. */
  private saved: unknown[] = [];
  private arrivals = 0;
  private pause?: ReturnType<typeof setTimeout>;
  private writableAt = Number.NEGATIVE_INFINITY;
  private readonly awaited = new WeakSet<ShelvedTable>();

  constructor(
    private readonly lab: Lab,
    private readonly course: Course,
    private readonly editor: Editor,
    private readonly store: DocumentStore,
  ) {
    this.visits = new Visits(store);
    this.left = lab.own.experiment;
    // Chrome forgets an entry's stamp if its address changes while a reload is under way.
    const stamp = store.address.stamp ?? (store.reloaded ? this.visits.latest : undefined);
    this.stamp = stamp ?? { visit: uniqueKey(), entry: uniqueKey() };
  }

  /** Opens what the address and the tab hold, and from then on follows both the browser and the lab. */
  async start(): Promise<void> {
    const { lab, store } = this;
    lab.subscribe((cursorOnly) => this.follow(cursorOnly ? "later" : "soon"));
    store.address.onTravel(() => void this.arrive());
    const leave = (): void => {
      this.follow("now");
      store.packer.renew(lab.own.experiment);
    };
    store.beforeLeaving(leave, () => (store.packer.pack(lab.own.experiment).shelved?.state ?? "stored") !== "stored");
    await this.arrive(true);
  }

  private get state(): unknown[] {
    const { lab, course, draft } = this;
    return [this.ownExperiment, lab.own.revision, course.lesson, course.step, draft?.draft, draft?.step];
  }

  private get draft(): Destination | undefined {
    const { key } = this.editor;
    if (!key) return undefined;
    const { step, page } = this.editor.writing;
    return { draft: key, step: page === "step" ? step : undefined };
  }

  /** "lab", "lesson", or the key of a draft. */
  private get showing(): string {
    return this.editor.key ?? (this.course.page ? "lesson" : "lab");
  }

  private get ownExperiment(): Experiment {
    return this.showing === "lab" ? shownExperiment(this.lab) : this.lab.own.experiment;
  }

  private async arrive(first = false): Promise<void> {
    const { lab } = this;
    const { stamp, destination } = this.store.address;
    const before = this.state;
    let failed = false;
    this.arrivals++;
    if (!first) this.stamp = { visit: this.stamp.visit, entry: stamp?.entry ?? uniqueKey() };
    try {
      await (first && this.visits.has(this.stamp.visit) ? this.resumeAndOpen(destination) : this.open(destination));
    } catch (error) {
      failed = true;
      lab.report(error as Error);
    }
    if (--this.arrivals > 0) return;
    this.side = this.showing;
    // A fresh page's address stays as it came until the first change, even if it could not be opened.
    const untouched = first && this.state.every((part, i) => part === before[i]);
    if (!untouched || (destination.link && !failed)) return this.save();
    this.saved = before;
    this.store.address.write(this.stamp);
  }

  /** The lab counts as opening throughout, so that it never trains its default in between. */
  private async resumeAndOpen(destination: Destination): Promise<void> {
    const opened = Promise.all([this.visits.restore(this.stamp.visit), loadFormulas()]).then(([restored]) => {
      this.resume(restored);
      return this.open(destination);
    });
    await Promise.all([opened, this.lab.load(opened, () => undefined)]);
  }

  private resume(restored?: Restored): void {
    if (!restored) return;
    const { own } = this.lab;
    const { entry, past, present, future } = restored;
    own.amend(present instanceof Error ? (past.pop() ?? own).experiment : present);
    Object.assign(own, { past, future });
    this.ownEntry = present instanceof Error ? "" : entry;
    this.lab.show(own);
  }

  private async open({ link, lesson, draft, step, problem }: Destination): Promise<void> {
    const { lab, course, editor, store } = this;
    if (draft) return editor.open(draft, step);
    if (lesson) return course.load(lesson, step);
    const known = this.stamp.entry === this.ownEntry || link === store.packer.pack(lab.own.experiment).text;
    if (link && !known) {
      const checked = store.packer.openLink(link).then((experiment) => lab.check(experiment));
      return lab.load(checked, (experiment) => lab.replace(experiment, { document: lab.own }));
    }
    if (problem && lab.own.revision === 0) return lab.open(problemExperiment(problem));
    course.close();
    editor.close();
  }

  /** A new address keeps the browser busy, so while training, a slider or the cursor moves, it is seldom saved. */
  private follow(when: "now" | "soon" | "later"): void {
    const { lab, showing: side } = this;
    if (side === "lab") this.left = this.ownExperiment;
    if (this.arrivals > 0 || this.state.every((part, i) => part === this.saved[i])) return;
    const now = performance.now();
    const moving = when === "later" || lab.dragging || lab.player.playing || (side === "lab" && !lab.trained);
    if (side === this.side && when !== "now" && (moving || now < this.writableAt)) {
      this.pause ??= setTimeout(() => {
        this.pause = undefined;
        this.follow("now");
      }, 2 * gapMs);
      return;
    }
    this.writableAt = Math.max(this.writableAt, now - burst * gapMs) + gapMs;
    if (side !== this.side) this.addEntry(side);
    this.save();
  }

  private addEntry(side: string): void {
    // The entry that is left must hold the lab as it was last seen.
    if (this.side === "lab") this.store.address.write(this.stamp, this.labDestination(this.left));
    this.side = side;
    this.stamp = { ...this.stamp, entry: uniqueKey() };
    this.store.address.write(this.stamp, undefined, true);
  }

  private save(): void {
    const { lab, course, store, stamp } = this;
    const { page } = course;
    // Going back to a lesson may undo "Open in the lab", whose entry then stands for its own address again.
    if (this.showing === "lab") this.ownEntry = stamp.entry;
    else if (lab.own.experiment.runs !== this.left.runs) this.ownEntry = "";
    this.saved = this.state;
    store.address.write(
      stamp,
      page ? { lesson: page.source, step: page.index } : (this.draft ?? this.labDestination(this.ownExperiment)),
    );
    this.visits.save({ visit: stamp.visit, entry: this.ownEntry }, lab.own);
  }

  /** Undefined while a table is being stored: the address waits, so that it never names what is not there. */
  private labDestination(experiment: Experiment): Destination | undefined {
    const { text, fitsAddress, shelved } = this.store.packer.pack(experiment);
    if (shelved?.state !== "storing") return { link: fitsAddress && shelved?.state !== "failed" ? text : "" };
    if (!this.awaited.has(shelved)) void shelved.done.then(() => this.onShelved(shelved));
    this.awaited.add(shelved);
    return undefined;
  }

  private onShelved({ state }: ShelvedTable): void {
    this.saved = [];
    this.follow("now");
    if (state === "failed")
      this.lab.report("This browser will not keep so large a table across a reload. Save the experiment under Share.");
  }
}
