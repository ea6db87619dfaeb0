import { html, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { secondsAt } from "../engine/clock.ts";
import { normOf } from "../engine/plane.ts";
import type { Experiment } from "../experiment/experiment.ts";
import { absent, count, duration, fixed, percent, short, vector } from "../experiment/format.ts";
import { lossName, penaltiesDiffer, penaltiesOf, weightLabel, weightNames } from "../experiment/names.ts";
import { failureOf, ranAway, type ShownRun } from "../experiment/picture.ts";
import { countsWork } from "../experiment/timeline.ts";
import { dialog } from "../ui/dialog.ts";
import { runName } from "../ui/icons.ts";
import type { Content } from "../ui/part.ts";
import { define, NumbersPart } from "../ui/part.ts";
import { onResize } from "../ui/resizes.ts";
import { iconButton, numbersTable, term } from "../ui/widgets.ts";
import { isSampled, type Scene, sampleNote, sceneOf } from "./scene.ts";

interface Column {
  name: string;
  help: string;
  cell(run: ShownRun): string | TemplateResult;
}

const mostWeights = 4;
const mostListed = 5000;

/** A stop rule looks at one update, so it says that the run stopped, not that it found a minimum. */
function stopReason({ stop }: Experiment, { step: { gradient, rows } }: ShownRun): string {
  const byGradient = normOf(gradient) <= Number(stop?.gradientNorm ?? -1);
  const what = byGradient ? `${rows === "all" ? "The" : "One batch's"} gradient was` : "The update was";
  const luck =
    rows === "all"
      ? "That also happens on a maximum, on a saddle, or at a tiny rate."
      : "One batch can do that by luck, far from the minimum.";
  return `${what} no longer than ${short(Number(byGradient ? stop?.gradientNorm : stop?.stepNorm))}. ${luck}`;
}

function updates(experiment: Experiment, run: ShownRun): TemplateResult {
  const { step, progress } = run;
  const ended = step.step === progress.step;
  if (ended && progress.status === "converged") {
    const stopped = term("stopped at", stopReason(experiment, run));
    return html`<span class="status stopped">${stopped}</span>${count(step.step)}`;
  }
  const word = progress.status === "diverged" ? `${failureOf(run)} after` : "diverging";
  return html`${ended && ranAway(run) ? html`<span class="status">${word}</span>` : nothing}${count(step.step)}`;
}

function weightTable({ info, runs }: Scene): TemplateResult {
  const first = info.weightCount > mostListed ? `Weight (the first ${count(mostListed)}; Export has all)` : "Weight";
  const columns = [first, ...runs.map(({ run }) => run.name)];
  const rows = weightNames(info, mostListed).map((name, i) => [
    weightLabel(name),
    ...runs.map(({ step }) => fixed(step.weights[i], 8)),
  ]);
  return numbersTable("Every weight", { columns, rows });
}

function columnsOf(scene: Scene, listWeights: () => void): Column[] {
  const { info, experiment, runs } = scene;
  const hasRows = info.task !== "function";
  const heldOut = info.heldOutRows > 0;
  const score = info.task === "classes" ? "Accuracy" : "R²";
  const scoreOf = (of: { accuracy: number | null; r2: number | null } | null): string =>
    info.task === "classes" ? percent(of?.accuracy, 2) : fixed(of?.r2, 4);
  const names = info.weightCount <= mostWeights ? weightNames(info) : [];
  const expected = info.reduction === "sum" ? "its share of the full loss" : "the full loss";
  const units = info.scaling || info.targetScaling ? ", for the standardised data" : "";
  const few = names.length > 0;
  const columns: (Column | false)[] = [
    { name: "Updates", help: "How many times the weights have been changed.", cell: (run) => updates(experiment, run) },
    countsWork(scene) && {
      name: hasRows ? "Examples" : "Evaluations",
      help: hasRows
        ? "How many rows the updates have looked at, repeats and a rule's further passes included."
        : "How many times the rule has worked out the function's value, slopes or curvature.",
      cell: ({ step }) => count(step.examples),
    },
    {
      name: "Time",
      help: "Training alone, measured on this device. A short run is repeated to time it.",
      cell: (run) =>
        run.timed || run.progress.step < run.planned.updates ? duration(secondsAt(run.clock, run.step.step)) : "…",
    },
    {
      name: lossName(experiment).replace(/^./, (first) => first.toUpperCase()),
      help: hasRows ? "The loss over the training rows, with any penalty." : "The function's value.",
      cell: ({ evaluation: { loss }, progress }) =>
        progress.divergence === "domain" && !Number.isFinite(loss) ? absent : fixed(loss),
    },
    penaltiesDiffer(experiment) && {
      name: "Own penalty",
      help: "The runs' penalties differ, so each descends its own loss. Compare them by the scores.",
      cell: ({ run }) => penaltiesOf(experiment, run).join(", ").replaceAll(" penalty", "") || "none",
    },
    hasRows && {
      name: "Loss noise",
      help: `How far a batch's loss typically lies from ${expected} here: the root mean square of the gap.`,
      cell: ({ lossNoise }) => (Number.isFinite(lossNoise) ? fixed(lossNoise, 3) : absent),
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
      name: "Held-out loss",
      help: "The loss on rows that training never sees, without any penalty.",
      cell: ({ evaluation }) => fixed(evaluation.heldOut?.loss),
    },
    heldOut && {
      name: `Held-out ${score === "R²" ? score : "accuracy"}`,
      help: "The same score on rows that training never sees.",
      cell: ({ evaluation }) => scoreOf(evaluation.heldOut),
    },
    few
      ? {
          name: hasRows
            ? `${info.weightCount === 1 ? "Weight" : "Weights"} ${names.map(({ symbol }) => symbol).join(", ")}`
            : names.map(({ symbol }) => symbol).join(", "),
          help: `${names.map(weightLabel).join(", ")}${units}.`,
          cell: ({ step }) => vector(step.weights, info.weightCount > 2 ? 4 : 6),
        }
      : {
          name: "Weights",
          help: "The numbers that training adjusts.",
          cell: () => html`<button class="link" @click=${listWeights}>Show ${count(info.weightCount)}</button>`,
        },
    few &&
      Boolean(runs[0].evaluation.originalWeights) && {
        name: "In the data's units",
        help: "The same model's weights for the data as it was before standardising.",
        cell: ({ evaluation }) => vector(evaluation.originalWeights ?? [], info.weightCount > 2 ? 4 : 6),
      },
  ];
  return columns.filter((column) => column !== false);
}

function tableOf({ runs }: Scene, columns: Column[], front: boolean): TemplateResult {
  const row = (run: ShownRun): TemplateResult =>
    html`<tr><th scope="row">${runName(run.run)}</th>${columns.map(({ cell }) => html`<td>${cell(run)}</td>`)}</tr>`;
  const headings = columns.map(({ name, help }) => html`<th scope="col">${term(name, help)}</th>`);
  return html`<table class=${front ? "front" : ""}>
    <thead><tr><th scope="col">Run</th>${headings}</tr></thead>
    <tbody>${runs.map(row)}</tbody>
  </table>`;
}

/** Each run's numbers at the cursor. Columns that do not fit go on in another table, so that no number is cut. */
@define("dl-results")
export class ResultsPanel extends NumbersPart {
  @state() private listing = false;
  /** Where each table after the first begins. */
  @state() private breaks: number[] = [];
  /** Where there is room for only one table at a time. */
  @state() private front = 0;
  /** What the breaks were found for. */
  private fitted = { width: 0, columns: "" };

  constructor() {
    super();
    onResize(
      this,
      () => this.querySelectorAll(":scope > .scroller, :scope > .scroller table"),
      () => requestAnimationFrame(() => this.fit()),
    );
  }

  /** Starts from one table when the width changes, and breaks the first that overflows. */
  private fit(): void {
    const scroller = this.querySelector(".scroller");
    if (!scroller) return;
    const resized = this.offsetWidth !== this.fitted.width;
    this.fitted.width = this.offsetWidth;
    if (resized && this.breaks.length > 0) {
      this.breaks = [];
      return;
    }
    const edge = scroller.getBoundingClientRect().right - scroller.scrollLeft + 1;
    for (const [i, table] of scroller.querySelectorAll("table").entries()) {
      const cut = [...table.rows[0].cells].slice(2).findIndex((cell) => cell.getBoundingClientRect().right > edge);
      if (cut < 0) continue;
      this.breaks = [...this.breaks.slice(0, i), (this.breaks[i - 1] ?? 0) + cut + 1];
      return;
    }
  }

  protected override render(): Content {
    const scene = sceneOf(this.lab);
    if (!scene) return nothing;
    const list = (listing: boolean) => (): void => {
      this.listing = listing;
    };
    const columns = columnsOf(scene, list(true));
    // The numbers of a run that fled are far longer.
    const names = `${scene.shape}${columns.map(({ name }) => name)}${scene.runs.map(ranAway)}`;
    if (names !== this.fitted.columns && this.breaks.length > 0) this.breaks = [];
    this.fitted.columns = names;
    const tables = [0, ...this.breaks].map((from, i) => columns.slice(from, this.breaks[i]));
    const front = this.front < tables.length ? this.front : 0;
    const last = front === tables.length - 1;
    const turn = iconButton(last ? "back" : "forward", last ? "First results" : "More results", () => {
      this.front = last ? 0 : front + 1;
    });
    return html`<div class="scroller" tabindex="0" role="group" aria-label="Results at the cursor">
        ${isSampled(scene) ? html`<p class="sampled">${sampleNote(scene)}</p>` : nothing}
        ${tables.map((some, i) => tableOf(scene, some, i === front))}
      </div>
      ${tables.length > 1 ? html`<div class="turn">${turn}</div>` : nothing}
      ${this.listing ? dialog("Weights at the cursor", weightTable(scene), list(false)) : nothing}`;
  }
}
