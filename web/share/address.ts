import type { Experiment, Table } from "../experiment/experiment.ts";
import type { Lab } from "../experiment/lab.ts";
import { decodeExperiment, linkTo } from "./link.ts";
import { shelve, unshelve } from "./shelf.ts";
import { shownExperiment } from "./shown.ts";

/** Safari refuses more than 100 changes of address in 30 seconds, so after a burst they are spaced out. */
const burst = 20;
const gapMs = 400;
const tableMark = "&table=";

/** Keeps the page's `#` part and a lab's experiment the same. Only the app does this, never an embedded lab. */
export class Address {
  private written?: Experiment;
  private pause?: ReturnType<typeof setTimeout>;
  private writableAt = Number.NEGATIVE_INFINITY;
  private opening = false;
  /** The latest table that was too large for a link. It has no key where it could not be stored. */
  private shelved?: { table: Table; key: Promise<string | undefined> };

  /** While `suspended`, something else holds the address, as a lesson does. */
  constructor(
    private readonly lab: Lab,
    private readonly suspended: () => boolean,
  ) {
    this.written = lab.experiment;
    lab.subscribe(() => this.follow());
    addEventListener("hashchange", () => (location.hash ? this.open() : this.written && this.write(this.written)));
  }

  /** Opens what the address holds. If that fails, the address stays as it is until the next change. */
  async open(): Promise<void> {
    const { lab } = this;
    const [link, key] = location.hash.split(tableMark);
    this.opening = true;
    lab.pending.add(this);
    try {
      const linked = decodeExperiment(link);
      await lab.open(key ? { ...(linked as object), table: await unshelve(key) } : linked);
      if (key && lab.experiment.table) this.shelved = { table: lab.experiment.table, key: Promise.resolve(key) };
    } catch (error) {
      lab.report((error as Error).message);
    }
    this.written = shownExperiment(lab);
    this.opening = false;
    lab.pending.delete(this);
  }

  /** A single change is written at once; during a drag or playback, now and then. */
  private follow(moving = this.lab.dragging || this.lab.player.playing): void {
    const experiment = shownExperiment(this.lab);
    if (this.suspended()) this.written = undefined;
    if (this.opening || this.suspended() || experiment === this.written) return;
    const now = performance.now();
    if (moving || now < this.writableAt) {
      this.pause ??= setTimeout(() => {
        this.pause = undefined;
        this.follow(false);
      }, 2 * gapMs);
      return;
    }
    this.writableAt = Math.max(this.writableAt, now - burst * gapMs) + gapMs;
    void this.write(experiment);
  }

  private async write(experiment: Experiment): Promise<void> {
    this.written = experiment;
    const hash = await this.hashOf(experiment);
    if (this.written === experiment)
      history.replaceState(history.state, "", Object.assign(new URL(location.href), { hash }));
  }

  /** Empty if nothing could bring the experiment back. */
  private async hashOf(experiment: Experiment): Promise<string> {
    const { table, ...rest } = experiment;
    const whole = table && table === this.shelved?.table ? undefined : linkTo(experiment);
    if (whole || !table) return whole ?? "";
    if (this.shelved?.table !== table) this.shelved = { table, key: this.keep(table) };
    const [key, link] = [await this.shelved.key, linkTo(rest)];
    return key && link ? link + tableMark + key : "";
  }

  private async keep(table: Table): Promise<string | undefined> {
    try {
      return await shelve(table);
    } catch {
      this.lab.report("This browser will not keep so large a table across a reload. Save the experiment under Share.");
      return undefined;
    }
  }
}
