import { min } from "d3-array";
import { html, nothing, type TemplateResult } from "lit";
import { property, state } from "lit/decorators.js";
import { usesBatches } from "../experiment/batches.ts";
import type { Experiment } from "../experiment/experiment.ts";
import { counted, short } from "../experiment/format.ts";
import { hasData, isBlank } from "../experiment/orders.ts";
import { endedBeforeBranching, hasNoValue, type Picture, ranAway, type ShownRun } from "../experiment/picture.ts";
import { kindOf, optionAt, valueAt } from "../experiment/settings.ts";
import { runName } from "../ui/icons.ts";
import type { Content } from "../ui/part.ts";
import { define, Part } from "../ui/part.ts";
import "../ui/undo-notice.ts";
import { iconButton } from "../ui/widgets.ts";
import { withLabels } from "./options.ts";

/** What happened, why, and the rate to try instead or whether to try another start. */
export function diagnose(
  { experiment, info }: Picture,
  shown: ShownRun,
): { story: string; rate?: number; start?: boolean } {
  const { run, progress, curve, baseline, stability } = shown;
  const rate = Number(valueAt(experiment, run, "optimizer.rate"));
  const [first, last] = [baseline.loss, curve.loss[curve.loss.length - 1]];
  if (endedBeforeBranching(shown)) {
    const ending = hasNoValue(shown) ? "halted" : progress.status === "diverged" ? "diverged" : "was diverging";
    const when = `after ${counted(progress.step, "update")}, before its own settings took effect`;
    return { story: `${ending} ${when}. Branch again from an earlier update.` };
  }
  if (progress.divergence === "domain" || progress.divergence === "update") {
    const story = `halted after ${counted(progress.step, "update")}. ${progress.cause}`;
    if (progress.divergence === "update") return { story };
    return progress.step > 0 ? { story, rate: Number((rate / 4).toPrecision(1)) } : { story, start: true };
  }
  const updates = counted(progress.step - baseline.step, "update");
  const what =
    progress.status === "diverged"
      ? `diverged after ${counted(progress.step, "update")}. ${progress.cause}`
      : `is diverging: its loss rose from ${short(first, 3)} to ${short(last, 3)} in ${updates}.`;
  if (shown.history.rate.some((each) => each < 0)) {
    return { story: `${what} Its schedule falls below zero, where the steps go uphill.` };
  }
  if (valueAt(experiment, run, "schedule.kind") === "range-test") {
    return { story: `${what} A range test raises the rate until this happens.` };
  }
  const newton = valueAt(experiment, run, "optimizer.kind") === "newton";
  if (newton && rate > 2) {
    return { story: `${what} Above a rate of 2, Newton's step climbs out of even a perfect bowl.`, rate: 1 };
  }
  const above = stability && rate > stability.rate;
  const sampled = usesBatches(shown, { info });
  let why = "Each step overshoots, and lands on a steeper slope.";
  const limit = stability?.kind === "safe" ? "safe rate" : "stability limit";
  if (above)
    why = `Its rate, ${short(rate)}, is above the ${limit} of ${short(stability.rate)}, so the steps overshoot.`;
  else if (stability && sampled) why = "Single batches can be steeper than the full loss, so they need a lower rate.";
  else if (kindOf(experiment, run, "optimizer")?.moreOptions) why = "Its rule may step uphill, or too far.";
  else if (newton)
    why = "Where the loss is almost straight Newton's step is huge, and where it curves down the step goes uphill.";
  if (last < first && info.task === "function") {
    const slid = "The function has no lower bound on that side.";
    if (!above)
      return {
        story: `${what} ${slid} A lower rate would only delay the fall; start on the other side of the ridge.`,
        start: true,
      };
    why = `${why} ${slid}`;
  }
  // With no limit to go by, a quarter of a huge rate would only fail again.
  const usual = stability || info.task === "function" ? rate : optionAt(experiment, run, "optimizer.rate")?.default;
  const lower = above ? stability.rate / (sampled ? 8 : 2) : Math.min(rate / 4, Number(usual));
  return { story: `${what} ${why}`, rate: Number(lower.toPrecision(1)) };
}

const button = (label: string, act: () => void): TemplateResult =>
  html`<button class="button" @click=${act}>${label}</button>`;

function notice(words: unknown, remedies: unknown, close: () => void, kind?: "alert" | "brief"): TemplateResult {
  return html`<div class="notice ${kind ?? ""}" role=${kind === "alert" ? kind : nothing}>
    <div><p>${words}</p>${remedies}</div>
    ${iconButton("close", "Dismiss", close)}
  </div>`;
}

/** Errors, and runs that diverged, each with a remedy. Also tells screen readers of each result, once. */
@define("dl-notices")
export class Notices extends Part {
  /** A lesson's controls. A remedy that changed anything else would spoil the attempt. */
  @property({ attribute: false }) allowed?: readonly string[];
  /** Where the plots are pinned over the controls, a divergence keeps its story until it is asked for. */
  @property({ type: Boolean }) brief = false;
  @state() private explained?: Experiment;
  private announcement = "";
  /** The experiment whose divergence the user has closed the notice of. */
  @state() private dismissed?: Experiment;
  private notice: Content = nothing;

  override connectedCallback(): void {
    super.connectedCallback();
    this.dataset.heir = ".play button, button.play";
  }

  private divergence(picture: Picture): Content {
    const { lab } = this;
    const fled = picture.runs.filter(ranAway);
    const shown = fled.find((run) => run === lab.selected) ?? fled[0];
    if (!shown || !picture.complete || this.dismissed === picture.experiment) return nothing;
    const { story, start, rate: own } = diagnose(picture, shown);
    const rateOf = ({ run }: ShownRun): unknown => valueAt(picture.experiment, run, "optimizer.rate");
    // The new rate should rescue all the runs that fled at this one.
    const rate = own && min(fled, (run) => (rateOf(run) === rateOf(shown) ? diagnose(picture, run).rate : undefined));
    const may = (path: string): boolean => this.allowed?.includes(path) ?? true;
    const remedy = (path: string, value?: number) => (): void => lab.setAll([[path, value]], { run: shown.index });
    const { experiment, info } = picture;
    const unscaled =
      hasData(experiment) && !info.scaling && info.inputs.some(({ range }) => Math.max(-range[0], range[1]) > 8);
    const others = fled.length > 1 ? ` ${counted(fled.length - 1, "other run")} went the same way.` : "";
    const dismiss = (): void => {
      this.dismissed = experiment;
    };
    const explain = (): void => {
      this.explained = experiment;
    };
    const brief = this.brief && this.explained !== experiment;
    const outcome = hasNoValue(shown) ? "halted" : shown.progress.status === "diverged" ? "diverged" : "is diverging";
    const several = `${fled.length} runs ${fled.some(hasNoValue) ? "failed" : "diverge"}`;
    const gist = fled.length > 1 ? several : html`${runName(shown.run)} ${outcome}`;
    return notice(
      brief
        ? html`${gist}. <button class="link" @click=${explain}>Why?</button>`
        : html`${runName(shown.run)} ${story}${others}`,
      [
        rate && may("optimizer.rate")
          ? button(`Lower the rate to ${short(rate)}`, remedy("optimizer.rate", rate))
          : nothing,
        start && may("start") && valueAt(experiment, shown.run, "start")
          ? button("Go back to the usual start", remedy("start"))
          : nothing,
        unscaled && may("data.standardize") ? button("Standardise", () => lab.set("data.standardize", true)) : nothing,
      ],
      dismiss,
      brief ? "brief" : undefined,
    );
  }

  private error(message: string): TemplateResult {
    const { lab } = this;
    const undo = lab.refused && lab.canUndo ? button("Undo", () => lab.undo()) : nothing;
    const words = lab.refusal ? withLabels(lab.experiment, lab.refusal) : message;
    return notice(words, undo, () => lab.report(undefined, lab.refused), "alert");
  }

  protected override render(): TemplateResult {
    const { picture, error, trained, dragging, player, canUndo } = this.lab;
    if (picture && trained && !dragging && !player.playing && (canUndo || this.announcement)) {
      const outcome = (run: ShownRun): string =>
        ranAway(run)
          ? hasNoValue(run)
            ? "halts"
            : "diverges"
          : `ends at loss ${short(run.curve.loss[run.curve.loss.length - 1], 3)}`;
      const runs = isBlank(picture.experiment) ? [] : picture.runs;
      this.announcement = runs.map((run) => `${run.run.name} ${outcome(run)}.`).join(" ");
    }
    // A notice takes room, so one that came or went during a drag would move things under the pointer.
    if (!dragging) this.notice = error !== undefined ? this.error(error) : picture ? this.divergence(picture) : nothing;
    return html`
      ${this.notice}
      <dl-undo-notice .lab=${this.lab}></dl-undo-notice>
      <p class="visually-hidden" role="status">${this.announcement}</p>
    `;
  }
}
