import { range } from "d3-array";
import { html, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { affordable, frameCost } from "../../engine/budget.ts";
import { count, vector } from "../../experiment/format.ts";
import { batchLabel, weightLabel, weightName } from "../../experiment/names.ts";
import { optionAt } from "../../experiment/settings.ts";
import { shrinkToFit } from "../../ui/fit.ts";
import { runName } from "../../ui/icons.ts";
import { type Content, define, NumbersPart } from "../../ui/part.ts";
import { type Answer, Query } from "../../ui/query.ts";
import { onResize } from "../../ui/resizes.ts";
import { menu, segments, term } from "../../ui/widgets.ts";
import { type Scene, sceneOf } from "../scene.ts";
import { equationRow, equationsOf } from "./equations.ts";
import { givens, lossFormula } from "./gradient.ts";
import { rowsTable } from "./rows.ts";
import { classOfWeight, softmaxOn } from "./softmax.ts";
import { type Arithmetic, aboutRounding, arithmeticOf, type Term } from "./terms.ts";
import { weightPicker } from "./weight-picker.ts";
import { findings, sufficientFall } from "./whole-vector.ts";
import { withOwnWeights } from "./wrappers.ts";

/** A table that would have to shrink more than this gives up its columns. */
const smallestTable = 0.75;

function heading(scene: Scene, weight: string, { rule, setting }: Arithmetic): TemplateResult {
  const { experiment, selected, info } = scene;
  const { step, run, batchSize } = selected;
  if (step.step === 0) {
    const at = step.weights.length <= 4 ? `, ${vector(step.weights, 6)}` : "";
    return html`<p>${runName(run)} is at its start${at}. Step forward to put numbers in the rule.</p>`;
  }
  const conventions = optionAt(experiment, run, "optimizer.convention")?.choices;
  const convention = conventions?.find(({ value }) => value === setting("optimizer.convention"))?.label;
  const rows = `from ${step.rows === "all" ? "all " : ""}${batchLabel(batchSize)}`;
  const from = info.task === "function" ? `on ${lossFormula(scene)}` : rows;
  const version =
    new Set(Object.values(rule?.equations ?? {}).map(String)).size > 1 ||
    rule?.options.some((option) => option.conventions)
      ? `, ${convention} convention`
      : "";
  const which = `${rule?.label}${version}${info.weightCount > 1 ? `, for ${weight}` : ""}`;
  return html`<p>${runName(run)} update <b>${count(step.step)}</b>, ${from}. ${which}. ${givens(scene)}</p>`;
}

function glossary(terms: Term[]): TemplateResult {
  const entry = ({ symbol, label, help }: Term) => term(`${symbol} ${label.toLowerCase()}`, help);
  return html`<p class="glossary">${terms.filter(({ label }) => label).map(entry)}</p>`;
}

const rowViews = [
  { value: true, label: "Softmax", help: "Works out one row's probabilities and loss." },
  { value: false, label: "Rows", help: "Lists the batch's rows, each with its loss and its slope." },
];

type Batch = Answer<"batchRows">;

function batchTable(scene: Scene, { request, value }: Batch): TemplateResult {
  return html`<div class="scroller batch" tabindex="0" role="group" aria-label="The batch's rows">
    ${rowsTable(scene, request.weight, request.rows, value)}
  </div>`;
}

/** The update that led to the cursor, for one weight, laid out to be checked with a calculator. */
@define("dl-step")
export class StepPanel extends NumbersPart {
  /** How many of the batch's rows to list. */
  mostRows = 50;
  /** With a score for each class: whether softmax is worked out on one row, and that row's place in the batch. */
  @state() private oneRow = true;
  @state() private place = 0;
  private shown?: Scene;
  private readonly rows = new Query(this, "batchRows");

  constructor() {
    super();
    onResize(
      this,
      () => this.querySelectorAll(".step"),
      () => this.fit(),
    );
  }

  protected override render(): Content {
    // The rows that have just come belong with the update on screen, even if the cursor has moved on.
    if (!this.shown || !this.behind) this.shown = sceneOf(this.lab);
    if (!this.shown) return nothing;
    const scene = withOwnWeights(this.shown);
    const { info, selected, runs } = scene;
    const weight = this.lab.view.weight < info.weightCount ? this.lab.view.weight : 0;
    const arithmetic = arithmeticOf(scene, weight);
    const [equations, terms] = equationsOf(scene, weight, arithmetic);
    const found =
      findings(selected.step) + sufficientFall(selected.step, arithmetic) + aboutRounding(selected.step, weight);
    const taken = selected.step.step > 0;
    const batch = info.task !== "function" && taken ? this.batch(scene, weight) : undefined;
    const names = runs.map(({ index, run }) => ({ value: index, label: run.name }));
    return html`
      <div class="tools">
        ${runs.length > 1 ? menu("Run", names, selected.index, (run) => this.lab.look({ run })) : nothing}
        ${weightPicker(info, weight, (value) => this.lab.look({ weight: value }))}
        ${batch && info.outputs > 1 ? this.rowChoice(batch) : nothing}
      </div>
      <div class="step ${equations.length > 4 || info.outputs > 1 ? "long" : ""}">
        <div class="arithmetic" tabindex="0" role="group" aria-label="The update's arithmetic">
          ${heading(scene, weightLabel(weightName(info, weight)), arithmetic)}
          <div class="equations">${equations.map((equation) => equationRow(equation, taken))}</div>
          ${found ? html`<p>${found}</p>` : nothing} ${glossary(terms)}
        </div>
        ${batch ? (info.outputs > 1 && this.oneRow ? this.softmax(scene, batch) : batchTable(scene, batch)) : nothing}
      </div>
    `;
  }

  protected override updated(): void {
    this.fit();
  }

  /** Nothing here scrolls sideways, since 59.8236 would then read as 59. */
  private fit(): void {
    const tables = this.querySelectorAll<HTMLElement>(".batch");
    for (const table of tables) table.classList.remove("stacked");
    shrinkToFit(tables);
    for (const table of tables) {
      const share = Number(table.style.getPropertyValue("--fit") || 1);
      table.classList.toggle("stacked", share < smallestTable || table.scrollWidth > table.clientWidth);
    }
    shrinkToFit(this.querySelectorAll<HTMLElement>(".equation > span"));
  }

  private batch(scene: Scene, weight: number): Batch | undefined {
    const { step, batchSize } = scene.selected;
    const most = Math.min(this.mostRows, affordable(5 * frameCost, 20 * scene.info.weightCount, 4));
    const rows = step.rows === "all" ? range(Math.min(most, batchSize)) : step.rows.slice(0, most);
    return this.rows.get(scene, { weights: step.before, rows, weight });
  }

  private placeIn({ value }: Batch): number {
    return this.place < value.length ? this.place : 0;
  }

  private rowChoice(batch: Batch): Content {
    const rows = batch.request.rows.map((row, value) => ({ value, label: `Row ${count(row + 1)}` }));
    const choose = (place: number): void => {
      this.place = place;
    };
    const show = (oneRow: boolean): void => {
      this.oneRow = oneRow;
    };
    return html`${this.oneRow && rows.length > 1 ? menu("Row worked out", rows, this.placeIn(batch), choose) : nothing}
    ${segments("Rows shown", rowViews, this.oneRow, show)}`;
  }

  private softmax({ info }: Scene, batch: Batch): Content {
    const { weights, rows, weight } = batch.request;
    const place = this.placeIn(batch);
    return softmaxOn(info, weights, batch.value[place], rows[place], classOfWeight(info, weight));
  }
}
