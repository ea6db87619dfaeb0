import type { ReactiveElement } from "lit";

/** Calls `react` whenever one of a part's elements appears or changes size, for as long as the part is on the page. */
export function onResize(host: ReactiveElement, elements: () => Iterable<Element>, react: () => void): void {
  const observer = new ResizeObserver(react);
  host.addController({
    hostUpdated: () => {
      for (const element of elements()) observer.observe(element);
    },
    hostDisconnected: () => observer.disconnect(),
  });
}
