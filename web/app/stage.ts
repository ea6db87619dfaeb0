import { html, nothing, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { html as staticHtml } from "lit/static-html.js";
import type { PanelName } from "../experiment/experiment.ts";
import { isBlank } from "../experiment/orders.ts";
import { arrange, type Crowding, frontOf, type Layout, type Slot } from "../panels/layout.ts";
import { type Content, define, Part } from "../ui/part.ts";
import { tabs } from "../ui/tabs.ts";
import { iconButton, menu } from "../ui/widgets.ts";
import { SlotHeaders } from "./headers.ts";

const mostTabs = 4;

/** The panels, in their rows and tabs. */
@define("dl-stage")
export class Stage extends Part {
  protected override readonly followsCursor = false;
  @property({ attribute: false }) layout: Layout = {};
  @property({ attribute: false }) crowding: Crowding = "none";
  /** Panels without their tools. */
  @property({ type: Boolean }) plain = false;
  /** A panel whose slot fills the stage. */
  @property({ attribute: false }) expanded?: PanelName;
  @property({ attribute: false }) onExpand?: (name?: PanelName) => void;

  constructor() {
    super();
    new SlotHeaders(this);
  }

  protected override render(): Content {
    const { picture, view, error } = this.lab;
    if (!picture) return html`<p class="waiting">${error === undefined ? "Training…" : nothing}</p>`;
    const rows = arrange(this.layout, picture, this.crowding);
    const alone = rows.flat().find((slot) => slot.some(({ name }) => name === this.expanded));
    const beside = rows.flat().map((slot) => frontOf(slot, view.tabs).name);
    const slotView = (slot: Slot): Content =>
      !alone || slot === alone ? this.slotView(slot, beside, slot === alone) : nothing;
    return html`${rows.map((row) =>
      alone && !row.includes(alone) ? nothing : html`<div class="row">${row.map(slotView)}</div>`,
    )}`;
  }

  /** In a crowded slot, tabs would wrap. The first panel of each place gets one, and the rest a menu. */
  private chooser(slot: Slot, front: PanelName, show: (name: PanelName) => void): TemplateResult {
    const crowded = this.crowding !== "none" && slot.length > mostTabs;
    const tabbed = slot.filter((panel) => !crowded || panel === slot.find(({ place }) => place === panel.place));
    const [main, rest] = [tabbed, slot.filter((panel) => !tabbed.includes(panel))].map((panels) =>
      panels.map(({ name, title }) => ({ value: name, label: title })),
    );
    const inMenu = rest.some(({ value }) => value === front);
    const more = menu("More panels", inMenu ? rest : [{ value: front, label: "More" }, ...rest], front, show);
    return html`${tabs("Panels", main, front, show)}
      ${rest.length > 0 ? html`<span class="more ${inMenu ? "front" : ""}">${more}</span>` : nothing}`;
  }

  private slotView(slot: Slot, beside: PanelName[], expanded: boolean): TemplateResult {
    const { lab, plain } = this;
    const { name, title, tag } = frontOf(slot, lab.view.tabs);
    const show = (front: PanelName): void =>
      lab.look({ tabs: [...lab.view.tabs.filter((tab) => slot.every((panel) => panel.name !== tab)), front] });
    const blank = name !== "data" && lab.picture && isBlank(lab.picture.experiment);
    const panel = staticHtml`<${tag} class="panel" .lab=${lab} .beside=${beside} .plain=${plain}></${tag}>`;
    const expand = expanded
      ? iconButton("shrink", "Back to all panels", () => this.onExpand?.())
      : iconButton("expand", `Fill the screen with ${title}`, () => this.onExpand?.(name));
    return html`<section class="slot" role="group" aria-label=${title} data-panel=${name}>
      <div class="frame">
        <div class="slot-title">${slot.length > 1 ? this.chooser(slot, name, show) : html`<h2>${title}</h2>`}</div>
        ${blank ? html`<p class="waiting">No points yet</p>` : keyed(name, panel)}
        ${plain ? nothing : html`<div class="expand">${expand}</div>`}
      </div>
    </section>`;
  }
}
