import { html, nothing, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { checkFormula, formulasLoaded, type Mistake, mistakeIn, type Role } from "../../engine/formulas.ts";
import { EngineError } from "../../engine/sentences.ts";
import { type Experiment, longestText } from "../../experiment/experiment.ts";
import { optionAt, selectedRun } from "../../experiment/settings.ts";
import { draftAt, formulaAt, withFormula } from "../../experiment/typing.ts";
import { shrinkToFit } from "../../ui/fit.ts";
import { type Content, define, Part } from "../../ui/part.ts";
import { onResize } from "../../ui/resizes.ts";
import { keepFocus, keyRow } from "./keys.ts";
import { ratePlot } from "./rate-plot.ts";
import { legend, typesetLines } from "./reading.ts";

/** Keystrokes with no longer a pause between them undo as one. */
const burstMs = 2000;

/** The typing that has gone on since anything else changed the experiment. */
interface Typing {
  text: string;
  /** The experiment before it. */
  origin: Experiment;
  document: object;
  revision: number;
  lastKeyAt: number;
}

/** The lines of a text, with its mistake marked. */
function marked(text: string, mistake?: Mistake | null): TemplateResult[] {
  let next = 0;
  return text.split("\n").map((line) => {
    const start = next;
    next += line.length + 1;
    const [from, to] = [mistake?.from ?? 0, mistake?.to ?? 0].map((place) => Math.max(0, place - start));
    const mark = from < Math.min(to, line.length) ? html`<mark>${line.slice(from, to)}</mark>` : nothing;
    return html`<p>${line.slice(0, from)}${mark}${line.slice(to)}&#8203;</p>`;
  });
}

/** Edits any formula of the experiment: a box to type in, and under it how the engine reads what is there. */
@define("dl-formula")
export class FormulaEditor extends Part {
  protected override readonly followsCursor = false;
  @property() path = "";
  /** For the box, which a label names. */
  @property({ attribute: false }) boxId = "";
  private latest?: Typing;
  /** The formula that was last fitted to the width. */
  private fitted?: string;

  constructor() {
    super();
    onResize(
      this,
      () => [this],
      () => requestAnimationFrame(() => this.fitMath()),
    );
  }

  private fitMath(): void {
    shrinkToFit(this.querySelectorAll<HTMLElement>(".formula-math"));
  }

  /** Measuring lays the page out, which a drag of some other control should not pay for. */
  protected override updated(): void {
    const text = this.querySelector("textarea")?.value;
    if (text !== this.fitted) this.fitMath();
    this.fitted = text;
  }

  private get typing(): Typing | undefined {
    const { document } = this.lab;
    return this.latest?.document === document && this.latest.revision === document.revision ? this.latest : undefined;
  }

  private type(text: string): void {
    const { lab, path, typing } = this;
    const origin = typing?.origin ?? lab.experiment;
    const change = (experiment: Experiment): Experiment => withFormula(experiment, path, text, origin);
    const now = performance.now();
    if (typing && now - typing.lastKeyAt < burstMs) lab.amend(change);
    else lab.edit(change);
    this.latest = { text, origin, document: lab.document, revision: lab.document.revision, lastKeyAt: now };
  }

  private readonly endTyping = (): void => {
    this.latest = undefined;
    this.requestUpdate();
  };

  /** A step of its own, so that Undo brings the draft back. */
  private discardDraft(good: string): void {
    this.endTyping();
    this.lab.edit((experiment) => withFormula(experiment, this.path, good));
  }

  /** A mistake that shows only with the data, such as an input that it lacks. */
  private refusedMistake(): Mistake | null {
    const { refused, refusal } = this.lab;
    return refused && refusal?.path === this.path ? mistakeIn(new EngineError(refusal)) : null;
  }

  protected override render(): Content {
    const { lab, path, boxId } = this;
    const { experiment } = lab;
    const run = selectedRun(experiment);
    const role = optionAt(experiment, run, path)?.role as Role | undefined;
    if (!role || !formulasLoaded()) return nothing;
    const good = formulaAt(experiment, run, path);
    const draft = draftAt(experiment, run, path);
    const text = this.typing?.text ?? draft ?? good;
    const reading = checkFormula(role, good);
    const mistake =
      draft === undefined ? (reading.mistake ?? this.refusedMistake()) : checkFormula(role, draft).mistake;
    const discard = (): void => this.discardDraft(good);
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "Escape" || draft === undefined) return;
      event.stopPropagation();
      discard();
    };
    const revert = html`<button class="link" @mousedown=${keepFocus} @click=${discard}>Revert</button>`;
    this.dataset.role = role;
    const found = reading.mistake ? undefined : reading;
    return html`
      <div class="formula-box">
        <div aria-hidden="true">${marked(text, mistake)}</div>
        <textarea
          id=${boxId}
          rows="1"
          maxlength=${longestText}
          autocomplete="off"
          autocapitalize="off"
          autocorrect="off"
          spellcheck="false"
          aria-invalid=${mistake ? "true" : nothing}
          aria-describedby="${boxId}-note"
          .defaultValue=${text}
          .value=${live(text)}
          @input=${({ target }: Event) => this.type((target as HTMLTextAreaElement).value)}
          @keydown=${onKey}
          @blur=${this.endTyping}
        ></textarea>
      </div>
      ${keyRow(role, () => this.querySelector("textarea"))}
      <p class="formula-note ${mistake ? "mistake" : ""}">
        <span id="${boxId}-note" aria-live="polite">${mistake?.message ?? (found && legend(role, found, lab))}</span>
        ${draft === undefined ? nothing : revert}
      </p>
      <div class="formula-reading ${mistake ? "stale" : ""}">
        ${found ? typesetLines(role, good, found) : nothing} ${role === "schedule" ? ratePlot(lab) : nothing}
      </div>
    `;
  }
}
