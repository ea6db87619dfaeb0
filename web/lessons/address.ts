import type { Course, Page } from "./course.ts";
import { syllabus } from "./syllabus.ts";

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

/** Opens the lesson that the page's `?lesson=ID&step=N` names, and keeps the two current for a reload or a link. */
export function followAddress(course: Course): void {
  const asked = new URLSearchParams(location.search);
  const id = asked.get("lesson");
  // The `#` part is an experiment, and a link to one opens it in the lab.
  if (id && location.hash) writeAddress();
  else if (id) void course.open(id, asked.has("step") ? Number(asked.get("step")) - 1 : undefined);
  addEventListener("hashchange", () => location.hash && course.close());

  let shown = course.page;
  course.lab.subscribe(() => {
    if (course.page === shown) return;
    shown = course.page;
    writeAddress(shown);
  });
}
