import type { ReactiveController, ReactiveElement } from "lit";

const heading = "h2[tabindex]:not(dialog *)";
const focusable = "button:not(.skip, [tabindex='-1']), select, input, textarea, [tabindex='0']";

/**
 * When the focused element goes from the page, gives the focus to the nearest one that is left. A part that may be left
 * empty can name its heir with a selector in `data-heir`.
 */
export class FocusKeeper implements ReactiveController {
  /** The focused element, and all that held it. */
  private trail: HTMLElement[] = [];
  /** The page's heading at that time. A new one is where reading goes on. */
  private heading: HTMLElement | null = null;
  private readonly changes = new MutationObserver(() => this.restore());

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
    host.addEventListener("focusin", (event) => {
      const path = event.composedPath() as HTMLElement[];
      this.trail = path.slice(path.indexOf(event.target as HTMLElement), path.indexOf(host) + 1);
      this.heading = host.querySelector(heading);
    });
    // Some browsers send this just before they remove an element, and others do not.
    host.addEventListener("focusout", ({ target }) =>
      requestAnimationFrame(() => {
        if (target !== this.trail[0] || target === this.focused) return;
        if (this.gone) this.restore();
        else this.trail = [];
      }),
    );
  }

  hostConnected(): void {
    this.changes.observe(this.host, { subtree: true, childList: true, attributeFilter: ["hidden"] });
  }

  hostDisconnected(): void {
    this.changes.disconnect();
    this.trail = [];
  }

  private get focused(): Element | null {
    return (this.host.getRootNode() as ShadowRoot).activeElement;
  }

  private get gone(): boolean {
    const [last] = this.trail;
    return last !== undefined && (!last.isConnected || last.closest("[hidden], dialog:not([open])") !== null);
  }

  private restore(): void {
    if (!this.gone) return;
    // What takes the element's place may need a few more renders.
    requestAnimationFrame(() => {
      if (!this.gone) return;
      const { trail } = this;
      this.trail = [];
      const idle = document.activeElement === document.body || this.focused === trail[0];
      // A frame must not take the focus back from the page around it.
      if (!idle || (parent !== window && !document.hasFocus())) return;
      const heir = trail
        .filter((holder) => holder.isConnected)
        .flatMap((holder) => [
          ...holder.querySelectorAll<HTMLElement>(focusable),
          ...(holder.dataset.heir ? this.host.querySelectorAll<HTMLElement>(holder.dataset.heir) : []),
        ])
        .find((element) => element.getClientRects().length > 0);
      const fresh = this.host.querySelector<HTMLElement>(heading);
      ((fresh !== this.heading && fresh) || heir || this.host).focus({ preventScroll: true });
    });
  }
}
