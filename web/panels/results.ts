import { html, nothing, type TemplateResult } from "lit";
import { secondsAt } from "../engine/clock.ts";
import { weightLabel, weightNames } from "../experiment/names.ts";
import { ranAway, type ShownRun } from "../experiment/picture.ts";
import { absent, count, counted, duration, fixed, percent, vector } from "../plots/format.ts";
import { runName } from "../shell/icons.ts";
import { define, Part } from "../shell/part.ts";
import { term } from "../shell/widgets.ts";
import { type Content, type Scene, sceneOf } from "./plot-panel.ts";

interface Column {
  name: string;
  help: string;
  cell(run: ShownRun): string | TemplateResult;
}

const mostWeights = 4;

function updates(run: ShownRun): TemplateResult {
  const { step, progress } = run;
  const ended = step.step === progress.step;
  const word = progress.status !== "running" ? progress.status : ranAway(run) ? "diverging" : "";
  return html`${ended && word ? html`<span class="status ${word}">${word}</span>` : nothing}${count(step.step)}`;
}

function columnsOf({ info }: Scene): Column[] {
  const hasRows = info.task !== "function";
  const heldOut = info.heldOutRows > 0;
  const score = info.task === "classes" ? "Accuracy" : "R²";
  const scoreOf = (of: { accuracy: number | null; r2: number | null } | null): string =>
    info.task === "classes" ? percent(of?.accuracy, 2) : fixed(of?.r2, 4);
  const names = weightNames(info);
  const few = info.weightCount <= mostWeights;
  const columns: (Column | false)[] = [
    { name: "Updates", help: "How many times the weights have been changed.", cell: updates },
    hasRows && {
      name: "Examples",
      help: "How many rows the updates have looked at, repeats included.",
      cell: ({ step }) => count(step.examples),
    },
    {
      name: "Time",
      help: "Training alone, measured on this device. A short run is repeated to time it.",
      cell: (run) =>
        run.timed || run.progress.step < run.planned.updates ? duration(secondsAt(run.clock, run.step.step)) : "…",
    },
    {
      name: "Loss",
      help: hasRows ? "The loss over all training rows, with any penalty." : "The function's value.",
      cell: ({ evaluation }) => fixed(evaluation.loss),
    },
    hasRows && {
      name: "Loss noise",
      help: "How far a batch's loss typically lies from the full loss here: the root mean square of the gap.",
      cell: ({ lossNoise }) => fixed(lossNoise, 3),
    },
    hasRows && {
      name: score,
      help:
        info.task === "classes"
          ? "The share of training rows put in the right class."
          : "The share of the target's variance that the model explains.",
      cell: ({ evaluation }) => scoreOf(evaluation),
    },
    heldOut && {
      name: "Held out",
      help: `The loss and ${score === "R²" ? score : "accuracy"} on rows that training never sees.`,
      cell: ({ evaluation }) =>
        evaluation.heldOut ? `${fixed(evaluation.heldOut.loss)}, ${scoreOf(evaluation.heldOut)}` : absent,
    },
    few
      ? {
          name: hasRows
            ? `${info.weightCount === 1 ? "Weight" : "Weights"} ${names.map(({ symbol }) => symbol).join(", ")}`
            : names.map(({ symbol }) => symbol).join(", "),
          help: `${names.map(weightLabel).join(", ")}${info.scaling ? ", for the standardised features" : ""}.`,
          cell: ({ step }) => vector(step.weights, info.weightCount > 2 ? 4 : 6),
        }
      : { name: "Weights", help: "“This step” shows each of them.", cell: () => counted(info.weightCount, "weight") },
    few &&
      info.scaling !== null && {
        name: "In the data's units",
        help: "The same model's weights for the features as they were before standardising.",
        cell: ({ evaluation }) => vector(evaluation.originalWeights ?? [], info.weightCount > 2 ? 4 : 6),
      },
  ];
  return columns.filter((column) => column !== false);
}

/** Each run's numbers at the cursor. */
@define("dl-results")
export class ResultsPanel extends Part {
  protected override render(): Content {
    const scene = sceneOf(this.lab);
    if (!scene) return nothing;
    const columns = columnsOf(scene);
    return html`<div class="scroller" tabindex="0" role="group" aria-label="Results at the cursor">
      <table>
        <thead><tr><th scope="col">Run</th>${columns.map(({ name, help }) => html`<th scope="col">${term(name, help)}</th>`)}</tr></thead>
        <tbody>
          ${scene.runs.map((run) => html`<tr><th scope="row">${runName(run.run)}</th>${columns.map(({ cell }) => html`<td>${cell(run)}</td>`)}</tr>`)}
        </tbody>
      </table>
    </div>`;
  }
}
