import { html, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { mostRuns, type Run } from "../experiment/experiment.ts";
import { absent, count } from "../experiment/format.ts";
import { addRun, branchRun, canHide, duplicateRun, removeRun, renameRun, toggleRun } from "../experiment/runs.ts";
import { selectedRun } from "../experiment/settings.ts";
import { glyph, runName } from "../ui/icons.ts";
import { define, Part } from "../ui/part.ts";
import { onResize } from "../ui/resizes.ts";
import { iconButton } from "../ui/widgets.ts";
import { type Difference, differences, isInNames } from "./comparison.ts";

/** Further differences are written out under each run. */
const mostColumns = 2;

/** The runs, against the settings in which they differ. */
@define("dl-runs")
export class RunList extends Part {
  protected override readonly followsCursor = false;
  @state() private renaming = false;
  private revealed?: Run["id"];

  constructor() {
    super();
    onResize(
      this,
      () => this.querySelectorAll(".run-table, table"),
      () => this.reveal(),
    );
  }

  protected override updated(): void {
    const { id } = selectedRun(this.lab.experiment);
    if (id !== this.revealed) this.reveal();
    this.revealed = id;
  }

  /** Only the table scrolls to the selected run, never the page. */
  private reveal(): void {
    const [table, row] = [".run-table", ".selected"].map((selector) => this.querySelector(selector));
    if (!table || !row) return;
    const [frame, box] = [table.getBoundingClientRect(), row.getBoundingClientRect()];
    table.scrollTop += Math.max(0, box.bottom - frame.bottom) + Math.min(0, box.top - frame.top);
  }

  protected override render(): TemplateResult {
    const { lab } = this;
    const { experiment } = lab;
    const run = selectedRun(experiment);
    const full = experiment.runs.length >= mostRuns;
    const adding = (help: string): { help: string; disabled: boolean } => ({
      help: full ? `An experiment holds at most ${mostRuns} runs.` : help,
      disabled: full,
    });
    const branch = (): void =>
      lab.edit((current) => branchRun(current, run, lab.selected?.step.step ?? 0, lab.selected?.planned.updates ?? 0));
    const duplicate = (): void => lab.edit((current) => duplicateRun(current, run));
    const remove = (): void => lab.edit((current) => removeRun(current, run), `Removed ${run.name}.`);
    const branchHelp = `A new run that follows ${run.name} as far as the cursor, then goes on with its own settings.`;
    const differing = differences(experiment).filter((difference) => !isInNames(experiment, difference));
    const columns = differing.slice(0, mostColumns);
    return html`
      <div class="section-title">
        <h2>${columns.length > 0 ? "How the runs differ" : "Runs"}</h2>
        ${iconButton("pencil", `Rename ${run.name}`, () => this.rename())}
        ${iconButton("copy", `Duplicate ${run.name}`, duplicate, adding(`Duplicate ${run.name}`))}
        ${iconButton("branch", `Branch ${run.name} at the cursor`, branch, adding(branchHelp))}
        ${iconButton("trash", `Remove ${run.name}`, remove, { disabled: !canHide(experiment, run) })}
        ${iconButton("plus", "Add a run", () => lab.edit(addRun), adding("Add a run"))}
      </div>
      <div class="run-table">
        <table>
          <thead ?hidden=${columns.length === 0}>
            <tr>
              <td></td>
              ${columns.map(({ option }) => html`<th scope="col">${option.label}</th>`)}
              <td></td>
            </tr>
          </thead>
          ${experiment.runs.map((entry, index) => this.entry(entry, index, columns, differing.slice(mostColumns)))}
        </table>
      </div>
    `;
  }

  private entry(run: Run, index: number, columns: Difference[], further: Difference[]): TemplateResult {
    const { lab } = this;
    const selected = run === selectedRun(lab.experiment);
    const flip = (): void => lab.edit((experiment) => toggleRun(experiment, run));
    const select = ({ target }: Event): void => {
      if ((target as Element).closest(".icon-button, input")) return;
      if (run.hidden) flip();
      lab.look({ run: index });
    };
    const branched = run.earlier?.at(-1);
    const notes = [
      ...(branched ? [`Branches at update ${count(branched.until)}`] : []),
      ...further.flatMap(({ option, values }) => (values[index] ? [`${option.label}: ${values[index]}`] : [])),
    ];
    const noted = notes.join(" · ");
    const name = html`<button class="run" aria-pressed=${selected} @dblclick=${() => this.rename()}>
      ${runName(run)}
    </button>`;
    const eye = iconButton(run.hidden ? "hidden" : "eye", `${run.hidden ? "Show" : "Hide"} ${run.name}`, flip, {
      disabled: !canHide(lab.experiment, run),
    });
    return html`<tbody class="run-${run.style + 1} ${selected ? "selected" : ""} ${run.hidden ? "off" : ""}"
      @click=${select}>
      <tr>
        <th scope="row">${selected && this.renaming ? this.nameBox(run) : name}</th>
        ${columns.map(({ values }) => html`<td>${values[index] ?? absent}</td>`)}
        <td>${eye}</td>
      </tr>
      ${notes.length > 0 ? html`<tr><td class="notes" colspan=${columns.length + 2}>${noted}</td></tr>` : nothing}
    </tbody>`;
  }

  private nameBox(run: Run): TemplateResult {
    const finish = async (typed: string, refocus: boolean): Promise<void> => {
      if (!this.renaming) return;
      this.renaming = false;
      this.lab.edit((experiment) => renameRun(experiment, run, typed.trim()));
      await this.updateComplete;
      if (refocus) this.querySelector<HTMLElement>(".selected .run")?.focus();
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault();
      void finish(event.key === "Enter" ? (event.target as HTMLInputElement).value : "", true);
    };
    return html`<span class="run">
      ${glyph(run)}
      <input aria-label="Name of the run" maxlength="60" .value=${run.name} @keydown=${onKey}
        @blur=${(event: Event) => finish((event.target as HTMLInputElement).value, false)} />
    </span>`;
  }

  private async rename(): Promise<void> {
    this.renaming = true;
    await this.updateComplete;
    this.querySelector("input")?.select();
    this.querySelector("input")?.focus();
  }
}
