import type { Course, Page } from "./course.ts";
import { syllabus } from "./syllabus.ts";

/** The state of a history entry on the lab's side of a lesson. One made by pasting a link has none. */
const inLab = "lab";

const asked = (key: string): string | null => new URLSearchParams(location.search).get(key);

function writeAddress(page?: Page): void {
  const address = new URL(location.href);
  for (const key of ["lesson", "step"]) address.searchParams.delete(key);
  if (page) address.hash = "";
  if (page && syllabus.some(({ id }) => id === page.lesson.id)) {
    address.searchParams.set("lesson", page.lesson.id);
    address.searchParams.set("step", String(page.index + 1));
  }
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

/** Adds a history entry on going into or out of a lesson, unless it was the address that led there. */
function addEntry(entering: boolean): void {
  if (entering && !asked("lesson")) {
    history.replaceState(inLab, "");
    history.pushState(null, "");
  } else if (!entering && history.state !== inLab && !location.hash) history.pushState(inLab, "");
}

/** Opens the lesson that the page's `?lesson=ID&step=N` names, and keeps the two current for a reload, a link or Back. */
export function followAddress(course: Course): void {
  const open = (): void => {
    const [id, step] = [asked("lesson"), asked("step")];
    if (id && !location.hash) void course.open(id, step ? Number(step) - 1 : undefined);
  };
  // The `#` part is an experiment, and a link to one opens it in the lab.
  if (location.hash) writeAddress();
  open();
  addEventListener("hashchange", ({ newURL }) => new URL(newURL).hash && course.close());
  addEventListener("popstate", ({ state }) => (state === inLab && course.page ? course.leave() : open()));

  let shown = course.page;
  course.lab.subscribe(() => {
    if (course.page === shown) return;
    if (!shown || !course.page) addEntry(!shown);
    shown = course.page;
    writeAddress(shown);
  });
}
