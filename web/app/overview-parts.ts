import { html, nothing, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";
import { absent, count, fixed } from "../experiment/format.ts";
import type { ShownRun } from "../experiment/picture.ts";
import { valueAt } from "../experiment/settings.ts";
import { syllabus } from "../lessons/syllabus.ts";
import { icon, runName } from "../ui/icons.ts";
import { type Content, define, NumbersPart, Part } from "../ui/part.ts";
import { fitsOverview, type Outcome, observation } from "./overview.ts";

function outcomeOf({ run, curve: { loss }, progress }: ShownRun): Outcome<TemplateResult> {
  const lastLoss = progress.status === "diverged" ? Number.POSITIVE_INFINITY : loss[loss.length - 1];
  return { name: runName(run), firstLoss: loss[0], lastLoss, examples: progress.examples };
}

/** The overview's heading, what to notice, and the way into the course. */
@define("dl-intro")
export class Intro extends Part {
  protected override readonly followsCursor = false;
  @property({ attribute: false }) openLesson!: (id: string) => void;
  /** Of the last runs that were trained to their end. */
  private sentence: unknown[] = [];

  protected override render(): TemplateResult {
    const { picture } = this.lab;
    if (picture?.complete && fitsOverview(picture.experiment)) this.sentence = observation(picture.runs.map(outcomeOf));
    const [{ id, title }] = syllabus;
    return html`
      <h2 tabindex="-1">Three ways to descend</h2>
      <p class="observation">${this.sentence}</p>
      <button class="first-lesson" @click=${() => this.openLesson(id)}>
        <span><small>Start with lesson 1</small> <b>${title}</b></span>${icon("onward")}
      </button>
    `;
  }
}

/** The overview's few numbers, at the cursor. */
@define("dl-tally")
export class Tally extends NumbersPart {
  protected override render(): Content {
    const { picture } = this.lab;
    if (!picture) return nothing;
    const row = ({ run, step, evaluation, lossNoise }: ShownRun): TemplateResult => {
      const size = valueAt(picture.experiment, run, "batch.size");
      return html`<tr>
        <th scope="row">${runName(run)}</th>
        <td>${count(typeof size === "number" ? size : picture.info.trainingRows)}</td>
        <td>${count(step.examples)}</td>
        <td>${fixed(evaluation.loss, 3)}</td>
        <td>${Number.isFinite(lossNoise) ? fixed(lossNoise, 2) : absent}</td>
      </tr>`;
    };
    return html`<table aria-label="The runs at the cursor">
      <thead>
        <tr>
          <th scope="col">Run</th>
          <th scope="col" data-help="How many rows each update looks at.">Batch size</th>
          <th scope="col" data-help="How many rows the updates have looked at, repeats included.">Examples</th>
          <th scope="col" data-help="How badly the boundary fits all the rows.">Loss</th>
          <th scope="col" data-help="How far one batch's loss typically lies from the loss on all rows.">Loss noise</th>
        </tr>
      </thead>
      <tbody>${picture.runs.map(row)}</tbody>
    </table>`;
  }
}
