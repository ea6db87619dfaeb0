import { html, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import { listed } from "../experiment/format.ts";
import type { Lab } from "../experiment/lab.ts";
import { icon } from "../ui/icons.ts";
import { define, Part } from "../ui/part.ts";
import { tabs } from "../ui/tabs.ts";
import "./control.ts";
import { withCompanions } from "./options.ts";
import { type Elsewhere, findSettings, pinned, type Section, tabsOf } from "./sections.ts";

function whereToFind(lab: Lab, { label, kinds, chooser, run }: Elsewhere): TemplateResult {
  if (run) {
    const select = (): void => lab.look({ run: lab.experiment.runs.indexOf(run) });
    return html`<p class="elsewhere">
      <b>${label}</b> is a setting of another run. <button class="link" @click=${select}>Select ${run.name}</button>
    </p>`;
  }
  const owners = kinds.length > 0 ? listed(kinds) : "other problems";
  const way = chooser ? `Choose ${kinds.length > 1 ? "one" : "that"} below.` : "Change the problem to use it.";
  return html`<p class="elsewhere"><b>${label}</b> is a setting of ${owners}. ${way}</p>`;
}

/** Every setting of the experiment: the rate, and under it the rest, in tabs or found by name. */
@define("dl-settings")
export class SettingsForm extends Part {
  protected override readonly followsCursor = false;
  @state() private tab?: string;
  @state() private query = "";

  /** Turns to a tab that has a control, unless it is in sight already. */
  reveal(path: string): void {
    const { experiment, picture } = this.lab;
    const holders = tabsOf(experiment, picture?.info).filter(({ sections }) =>
      sections.some(({ paths }) => paths.includes(path)),
    );
    if (!holders.some(({ title }) => title === this.tab)) this.tab = holders[0]?.title;
    this.query = "";
  }

  private controls(paths: string[]): TemplateResult {
    const control = (path: string): TemplateResult =>
      html`<dl-control .lab=${this.lab} path=${path} switchable></dl-control>`;
    return html`${repeat(paths, String, control)}`;
  }

  private section({ title, paths }: Section): TemplateResult {
    return html`${title ? html`<h3>${title}</h3>` : nothing}${this.controls(paths)}`;
  }

  private found(query: string): TemplateResult {
    const { paths, elsewhere } = findSettings(this.lab.experiment, this.lab.picture?.info, query);
    const choosers = elsewhere.flatMap(({ chooser, run }) => (chooser && !run ? chooser : []));
    const shown = new Set(withCompanions(this.lab.experiment, [...paths, ...choosers]));
    return html`
      <div role="status">
        ${shown.size + elsewhere.length === 0 ? html`<p class="elsewhere">No setting has that name.</p>` : nothing}
        ${shown.delete(pinned) ? html`<p class="elsewhere"><b>Learning rate</b> is just above.</p>` : nothing}
        ${elsewhere.map((entry) => whereToFind(this.lab, entry))}
      </div>
      ${this.controls([...shown])}
    `;
  }

  protected override render(): TemplateResult {
    const all = tabsOf(this.lab.experiment, this.lab.picture?.info);
    const front = all.find(({ title }) => title === this.tab) ?? all[0];
    const query = this.query.trim();
    const search = (event: Event): void => {
      this.query = (event.target as HTMLInputElement).value;
    };
    const show = (title: string): void => {
      this.tab = title;
      this.query = "";
      this.querySelector(".form")?.scrollTo(0, 0);
    };
    const choices = all.map(({ title }) => ({ value: title, label: title }));
    return html`
      ${this.controls([pinned])}
      <label class="search">
        ${icon("search")}
        <input type="search" aria-label="Find a setting" placeholder="Find a setting" .value=${this.query}
          @input=${search} />
      </label>
      ${tabs("Settings", choices, query ? undefined : front.title, show)}
      <div class="form" role="tabpanel" aria-label=${query ? "Settings found" : front.title}>
        ${query ? this.found(query) : front.sections.map((section) => this.section(section))}
      </div>
    `;
  }
}
