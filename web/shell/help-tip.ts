import { define } from "./part.ts";

const hoverDelayMs = 450;

/** Shows the `data-help` sentence of whatever in its parent is hovered, focused by keyboard or tapped. */
@define("dl-help-tip")
export class HelpTip extends HTMLElement {
  private subject?: Element;
  private timer?: ReturnType<typeof setTimeout>;
  private listening?: AbortController;

  connectedCallback(): void {
    Object.assign(this, { id: "help-tip", role: "tooltip", hidden: true });
    this.listening = new AbortController();
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handle: (event: HTMLElementEventMap[Type], subject: Element | null) => void,
    ): void =>
      this.parentElement?.addEventListener(
        type,
        (event) => handle(event, (event.target as Element).closest("[data-help]")),
        { signal: this.listening?.signal, capture: true },
      );
    on("pointerover", ({ target, pointerType, buttons }, subject) => {
      if (pointerType === "touch" || buttons > 0) return;
      clearTimeout(this.timer);
      if (target === this || subject === this.subject) return;
      this.timer = setTimeout(() => this.explain(subject), this.subject ? 120 : hoverDelayMs);
    });
    on(
      "pointerleave",
      ({ target, pointerType }) => target === this.parentElement && pointerType !== "touch" && this.explain(null),
    );
    on("pointerdown", ({ target }) => target === this || this.explain(null));
    on("click", (_, subject) => subject?.matches("button, select, input") || this.explain(subject));
    on("focusin", ({ target }, subject) => (target as Element).matches(":focus-visible") && this.explain(subject));
    on("focusout", () => this.explain(null));
    on("scroll", () => this.subject && this.explain(this.subject));
    on("keydown", ({ key }) => key === "Tab" || key === "Shift" || this.explain(null));
  }

  disconnectedCallback(): void {
    this.listening?.abort();
    clearTimeout(this.timer);
  }

  private explain(subject: Element | null): void {
    clearTimeout(this.timer);
    this.subject?.removeAttribute("aria-describedby");
    this.subject = subject?.isConnected ? subject : undefined;
    this.hidden = !this.subject;
    const frame = this.parentElement;
    if (!this.subject || !frame) return;
    this.textContent = this.subject.getAttribute("data-help");
    this.subject.setAttribute("aria-describedby", this.id);
    const [outer, target] = [frame.getBoundingClientRect(), this.subject.getBoundingClientRect()];
    const scale = frame.offsetWidth / outer.width;
    const middle = (target.left + target.width / 2 - outer.left) * scale - this.offsetWidth / 2;
    const above = (target.top - outer.top) * scale - this.offsetHeight - 6;
    const fitsAbove = above > 0 && target.top > this.offsetHeight + 6;
    this.style.left = `${Math.max(4, Math.min(frame.offsetWidth - this.offsetWidth - 4, middle))}px`;
    this.style.top = `${fitsAbove ? above : (target.bottom - outer.top) * scale + 6}px`;
  }
}
