import { html, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";
import type { Axis } from "../engine/jobs/moment.ts";
import { along } from "../experiment/picture.ts";
import { countsWork } from "../experiment/timeline.ts";
import { arrowKey } from "../plots/pointer.ts";
import { icon } from "../ui/icons.ts";
import { define, Part } from "../ui/part.ts";
import { slider } from "../ui/slider.ts";
import { type Choice, iconButton, menu, segments, toggle } from "../ui/widgets.ts";

const positions = 2000;
const speeds = [0.25, 0.5, 1, 2, 4].map((value) => ({ value, label: `${value}×`, help: "The speed of playback." }));
const compares = (value: Axis, label: string, after: string): Choice<Axis> => ({
  value,
  label,
  help: `Compares the runs after the same ${after}.`,
});
const updates = compares("updates", "Updates", "number of updates");
const examples = compares("examples", "Examples", "amount of work: rows looked at, in every pass that a rule makes");
const evaluations = compares("examples", "Evaluations", "amount of work: looks at the function's value or slopes");
const time = compares("time", "Time", "training time, measured on this device");

/** Play, Step, Back, the scrubber, and the axis they move along. */
@define("dl-timeline")
export class TimelineBar extends Part {
  /** Play and the scrubber alone. */
  @property({ type: Boolean }) plain = false;
  /** Whether the cursor was last moved by Step, which then stops at the end instead of starting over. */
  private stepping = false;

  private changeAxis(axis: Axis): void {
    const { selected, view, picture } = this.lab;
    const ends = picture?.runs.map((run) => along(run, axis, run.progress.step, run.progress.examples)) ?? [];
    const cursor =
      selected && view.cursor !== null ? along(selected, axis, selected.step.step, selected.step.examples) : null;
    this.lab.player.pause();
    // On a linear axis, a run that needs a small share of another's work would be a sliver.
    this.lab.look({ axis, cursor, logAxis: Math.max(...ends) > 20 * Math.min(...ends) });
  }

  private scrubber(): TemplateResult {
    const { player, view, timeline } = this.lab;
    const now = timeline ? timeline.format(Math.min(view.cursor ?? timeline.reach, timeline.reach)) : "";
    const onKey = (event: KeyboardEvent): void => {
      const direction = arrowKey(event);
      if (!direction) return;
      event.preventDefault();
      player.step(direction[0] + direction[1] > 0 ? 1 : -1);
    };
    const track = slider({
      label: "Cursor",
      position: Math.round((timeline?.fraction(view.cursor) ?? 1) * positions),
      last: positions,
      text: now,
      move: (position) => timeline && player.seek(timeline.cursorAt(position / positions)),
      onKey,
    });
    const longest = timeline ? timeline.format(timeline.end).length : 0;
    return html`<div class="scrubber" style="--characters: ${longest}">${track}<span class="now">${now}</span></div>`;
  }

  private transport(): TemplateResult {
    const { player, view, timeline, selected } = this.lab;
    const atStart = { disabled: view.cursor === 0 };
    const atEnd = (timeline?.fraction(view.cursor) ?? 1) === 1;
    const whose = view.axis === "updates" ? "" : ` of ${selected?.run.name}, the selected run`;
    const branches = view.axis === "updates" ? selected?.run.earlier : undefined;
    const fork = branches?.findLast(({ until }) => until < (timeline?.reach ?? 0))?.until;
    const step = (): void => {
      if (atEnd) player.seek(fork ?? 0);
      this.stepping = true;
      player.step(1);
    };
    const stepState = {
      disabled: atEnd && this.stepping,
      help: atEnd && !this.stepping ? `Step from the ${fork ? "branching point" : "start"}` : `Step one update${whose}`,
    };
    const setSpeed = (speed: number): void => {
      player.speed = speed;
      this.requestUpdate();
    };
    const play = iconButton(player.playing ? "pause" : "play", player.playing ? "Pause" : "Play", () =>
      player.toggle(),
    );
    const forget = (): void => {
      this.stepping = false;
      this.requestUpdate();
    };
    return html`<div class="transport" @focusout=${forget}>
      ${iconButton("first", "To the start", () => player.seek(0), atStart)}
      ${iconButton("back", "Back one update", () => player.step(-1), { ...atStart, help: `Back one update${whose}` })}
      <span class="play">${play}</span>
      ${iconButton("forward", "Step one update", step, stepState)}
      ${iconButton("last", "To the end", () => player.seek(null), { disabled: atEnd })}
      ${menu("Speed", speeds, player.speed, setSpeed)}
    </div>`;
  }

  protected override render(): TemplateResult {
    const { lab } = this;
    const { player, view } = lab;
    if (this.plain) {
      return html`<button class="button primary play" @click=${() => player.toggle()}>
          ${icon(player.playing ? "pause" : "play")}${player.playing ? "Pause" : "Play"}
        </button>
        ${this.scrubber()}`;
    }
    const { picture } = lab;
    const worked = view.axis === "examples" || !picture || countsWork(picture);
    const work = picture?.info.task === "function" ? evaluations : examples;
    const offered = [updates, ...(worked ? [work] : []), time];
    return html`
      ${this.transport()} ${this.scrubber()}
      <div class="axis">
        ${segments("Compare by", offered, view.axis, (axis) => this.changeAxis(axis))}
        ${toggle("Log x-axis", () => lab.look({ logAxis: !view.logAxis }), {
          pressed: view.logAxis,
          help: "A logarithmic axis gives the first updates as much room as the last.",
        })}
      </div>
    `;
  }
}
