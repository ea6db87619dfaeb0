import { html, LitElement, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { property } from "lit/decorators.js";
import { type Experiment, type ExperimentInput, parseExperiment } from "../experiment/experiment.ts";
import { Lab } from "../experiment/lab.ts";
import { problemExperiment } from "../experiment/problems.ts";
import { Course } from "../lessons/course.ts";
import type { LessonInput } from "../lessons/lesson.ts";
import { type Layout, parseLayout } from "../shell/layout.ts";
import { masthead } from "../shell/masthead.ts";
import { define } from "../shell/part.ts";
import "../shell/workbench.ts";
import styles from "../styles/index.css?text";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const nextFrame = (): Promise<unknown> => new Promise(requestAnimationFrame);
const names = (list?: string | null): string[] | undefined => list?.split(/[\s,]+/).filter(Boolean);

@define("descent-lab")
export class DescentLab extends LitElement {
  static override styles = unsafeCSS(styles);

  /** Shows the top bar, as the app does. */
  @property({ type: Boolean }) app = false;
  /** A built-in lesson's id, or a lesson. */
  @property() lesson?: string | LessonInput | null;
  @property() panels?: string | null;
  @property() controls?: string | null;
  @property() theme?: "light" | "dark" | "auto" | null;
  @property({ type: Boolean }) presenter = false;

  readonly lab = new Lab(parseExperiment(problemExperiment("half-plane")));
  readonly course = new Course(this.lab, (detail) =>
    this.dispatchEvent(new CustomEvent("lesson", { detail, bubbles: true, composed: true })),
  );
  /** Resolves once the first picture is drawn. */
  readonly ready: Promise<void> = this.firstPicture();

  private layout: Layout = {};
  private opening: Promise<void> = Promise.resolve();
  private readonly sight = new IntersectionObserver((entries) =>
    entries.at(-1)?.isIntersecting ? this.lab.wake() : this.lab.rest(),
  );
  private readonly redraw = (): void => this.requestUpdate();

  constructor() {
    super();
    this.lab.subscribe(this.redraw);
  }

  get experiment(): Experiment {
    return structuredClone(this.lab.experiment);
  }

  set experiment(input: ExperimentInput) {
    this.opening = this.lab.tryOpen(input);
  }

  /** Resolves once everything on screen is the last word on the current experiment. */
  async settled(): Promise<void> {
    for (let calm = 0; calm < 2; ) {
      await this.opening;
      await nextFrame();
      calm = this.lab.settled && this.lab.pending.size === 0 ? calm + 1 : 0;
    }
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.sight.observe(this);
    prefersDark.addEventListener("change", this.redraw);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.sight.disconnect();
    prefersDark.removeEventListener("change", this.redraw);
    this.lab.close();
  }

  private get dark(): boolean {
    return this.theme === "dark" || (this.theme !== "light" && prefersDark.matches);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("lesson")) {
      if (this.lesson) this.opening = this.course.open(this.lesson);
      else this.course.close();
    }
    if (changed.has("panels") || changed.has("controls")) {
      try {
        this.layout = parseLayout(names(this.panels), names(this.controls));
      } catch (error) {
        this.lab.report((error as Error).message);
      }
    }
    const appearance = `${this.dark}${this.presenter}`;
    if (appearance === this.lab.appearance) return;
    this.lab.appearance = appearance;
    this.lab.notify();
  }

  protected override render(): TemplateResult {
    const { lab, course, layout, dark, presenter } = this;
    const looks = { dark, presenter, change: (change: object) => Object.assign(this, change) };
    return html`<dl-workbench
      class="lab"
      data-theme=${dark ? "dark" : "light"}
      ?data-presenter=${presenter}
      ?data-app=${this.app}
      .lab=${lab}
      .layout=${{ panels: layout.panels ?? course.layout?.panels, controls: layout.controls ?? course.layout?.controls }}
      .aside=${course.aside}
      .masthead=${this.app ? masthead(lab, looks, course.navigation, nothing) : undefined}
    ></dl-workbench>`;
  }

  private async firstPicture(): Promise<void> {
    await new Promise<void>((resolve) => {
      const stop = this.lab.subscribe(() => {
        if (!this.lab.picture && this.lab.error === undefined) return;
        stop();
        resolve();
      });
    });
    await nextFrame();
    await nextFrame();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "descent-lab": DescentLab;
  }
}
