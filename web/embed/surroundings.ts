import { hcl } from "d3-color";
import { html, type ReactiveController, type ReactiveElement, type TemplateResult } from "lit";
import { resolveColour } from "../plots/theme.ts";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** Follows the colours around an element: the system's scheme, the page's text and the `--dl-` properties. */
export class Surroundings implements ReactiveController {
  /** Goes up with each change. */
  revision = 0;
  private lightText?: boolean;

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  get darkSystem(): boolean {
    return prefersDark.matches;
  }

  get darkPage(): boolean {
    const probe = this.host.renderRoot.querySelector<HTMLElement>(".probe");
    if (probe?.isConnected) this.lightText ??= hcl(resolveColour(probe, "currentColor")).l > 60;
    return this.lightText ?? false;
  }

  /** No event tells of a changed style, so this element has a transition on all those that matter. */
  get probe(): TemplateResult {
    return html`<i class="probe" @transitionend=${this.changed}></i>`;
  }

  hostConnected(): void {
    prefersDark.addEventListener("change", this.changed);
    void this.host.updateComplete.then(this.changed);
  }

  hostDisconnected(): void {
    prefersDark.removeEventListener("change", this.changed);
  }

  private readonly changed = (): void => {
    this.revision++;
    this.lightText = undefined;
    this.host.requestUpdate();
  };
}
