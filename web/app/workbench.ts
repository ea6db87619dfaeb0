import { html, nothing, type TemplateResult } from "lit";
import { property, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import "../controls/notices.ts";
import { withCompanions } from "../controls/options.ts";
import "../controls/problem-picker.ts";
import "../controls/run-list.ts";
import "../controls/settings-form.ts";
import "../controls/shortfall.ts";
import "../controls/timeline.ts";
import type { PanelName } from "../experiment/experiment.ts";
import "../import/importer.ts";
import "../log/comparison.ts";
import type { Content } from "../ui/part.ts";
import "../ui/help-tip.ts";
import type { Crowding, Layout } from "../panels/layout.ts";
import { FocusKeeper } from "../ui/focus-keeper.ts";
import { define, Part } from "../ui/part.ts";
import { overviewLayout } from "./overview.ts";
import "./overview-parts.ts";
import { Room, type Shape } from "./shape.ts";
import "./stage.ts";

/** Everything on screen: the panels, with all controls in a sidebar or a chosen few underneath. */
@define("dl-workbench")
export class Workbench extends Part {
  protected override readonly followsCursor = false;
  @property({ attribute: false }) layout: Layout = {};
  @property({ attribute: false }) masthead?: TemplateResult;
  /** Text beside the panels, such as a lesson's. */
  @property({ attribute: false }) aside?: TemplateResult;
  /** The lesson editor's form. */
  @property({ attribute: false }) desk?: TemplateResult;
  /** Given for the overview, whose heading it is. */
  @property({ attribute: false }) intro?: TemplateResult;
  @property({ type: Boolean, attribute: "data-presenter" }) presenter = false;
  @state() private expanded?: PanelName;
  private readonly room = new Room(this);

  constructor() {
    super();
    new FocusKeeper(this);
    this.addEventListener("keydown", (event) => this.onKey(event));
    this.addEventListener("fullscreenchange", () => this.matches(":fullscreen") || this.expand());
  }

  private readonly expand = (name?: PanelName): void => {
    this.expanded = name;
    // Where the host allows no full screen, the panel still fills the lab.
    if (name && document.fullscreenEnabled) this.requestFullscreen().catch(() => undefined);
    else if (!name && this.matches(":fullscreen")) void document.exitFullscreen();
  };

  private onKey(event: KeyboardEvent): void {
    if (event.key === "Escape" && this.expanded) this.expand();
  }

  private control(path: string, switchable: boolean): TemplateResult {
    const { lab } = this;
    if (path === "problem") return html`<dl-problems .lab=${lab}></dl-problems>`;
    if (path === "runs") return html`<dl-runs .lab=${lab}></dl-runs>`;
    return html`<dl-control .lab=${lab} path=${path} ?switchable=${switchable}></dl-control>`;
  }

  private skipLinks(): TemplateResult {
    const places = {
      "the settings": "dl-settings input",
      "the plots": "dl-stage :is(button, select)",
      Play: ".play button",
    };
    const skip = (selector: string) => (): void => this.querySelector<HTMLElement>(selector)?.focus();
    return html`${Object.entries(places).map(
      ([name, selector]) => html`<button class="button skip" @click=${skip(selector)}>Skip to ${name}</button>`,
    )}`;
  }

  private sidebar(full: boolean): Content {
    const { lab, aside } = this;
    if (this.expanded || (!full && !aside)) return nothing;
    const settings = html`<dl-problems .lab=${lab}></dl-problems><dl-runs .lab=${lab}></dl-runs>
      <dl-settings .lab=${lab}></dl-settings>`;
    return html`<div class="sidebar ${full ? "settings" : "prose"}">${aside}${full ? settings : nothing}</div>`;
  }

  private crowding(shape: Shape): Crowding {
    if (shape === "short" || (shape === "tall" && this.intro)) return "all";
    if (shape === "tall" || this.room.narrow) return "many";
    return shape === "wide" && this.masthead && this.presenter && this.room.shallow ? "shallow" : "none";
  }

  protected override render(): TemplateResult {
    const { lab, expanded, intro, aside, room } = this;
    const layout: Layout = intro ? overviewLayout : this.layout;
    const full = !layout.controls && !expanded;
    const controls = layout.controls ?? ["timeline", ...(expanded ? ["optimizer.rate", "batch.size"] : [])];
    const strip = withCompanions(lab.experiment, controls).filter((path) => path !== "timeline");
    const switchable = !layout.controls || controls.includes("runs");
    const results = !expanded && (layout.panels?.includes("results") ?? true);
    const app = this.masthead !== undefined;
    const shape = !expanded && (app || full || aside) ? room.shape(app) : "wide";
    const plain = intro !== undefined;
    const timeline = html`<dl-timeline .lab=${lab} ?plain=${plain} role="group" aria-label="Timeline"></dl-timeline>`;
    this.tabIndex = -1;
    this.dataset.shape = shape;
    this.classList.toggle("unbounded", room.unbounded && !app);
    this.classList.toggle("overview", plain);
    this.classList.toggle("refused", lab.refused);
    this.classList.toggle("expanded", expanded !== undefined);
    return html`
      ${full ? this.skipLinks() : nothing}
      ${this.masthead ?? nothing}
      <div class="body">
        ${expanded ? nothing : this.desk}
        ${this.sidebar(full)}
        <div class="main">
          ${intro ?? nothing}
          <div class="view">
            <dl-stage .lab=${lab} .layout=${layout} .crowding=${this.crowding(shape)} ?plain=${plain}
              .expanded=${expanded} .onExpand=${this.expand}></dl-stage>
            <dl-images .lab=${lab}></dl-images>
            <dl-shortfall .lab=${lab}></dl-shortfall>
            <dl-log .lab=${lab}></dl-log>
            <dl-notices .lab=${lab} .allowed=${lab.document === lab.own ? undefined : layout.controls}
              ?brief=${shape === "tall" || shape === "short"}></dl-notices>
          </div>
          ${controls.includes("timeline") ? timeline : nothing}
          <div class="strip" ?hidden=${strip.length === 0}>
            ${repeat(strip, String, (path) => this.control(path, switchable))}
          </div>
          ${plain ? html`<dl-tally .lab=${lab}></dl-tally>` : nothing}
          ${results ? html`<dl-results .lab=${lab}></dl-results>` : nothing}
        </div>
      </div>
      <dl-importer .lab=${lab}></dl-importer>
      <dl-help-tip></dl-help-tip>
    `;
  }
}
