import type { Course } from "./course.ts";
import { syllabus } from "./syllabus.ts";

/** Opens the lesson that the page's `?lesson=ID&step=N` names, and keeps the two current for a reload or a link. */
export function followAddress(course: Course): void {
  const asked = new URLSearchParams(location.search);
  const id = asked.get("lesson");
  if (id) void course.open(id, asked.has("step") ? Number(asked.get("step")) - 1 : undefined);

  let shown = course.page;
  course.lab.subscribe(() => {
    if (course.page === shown) return;
    shown = course.page;
    const address = new URL(location.href);
    for (const key of ["lesson", "step"]) address.searchParams.delete(key);
    if (shown) address.hash = "";
    if (shown && syllabus.some(({ id }) => id === shown?.lesson.id)) {
      address.searchParams.set("lesson", shown.lesson.id);
      address.searchParams.set("step", String(shown.index + 1));
    }
    if (address.href !== location.href && address.protocol !== "about:") history.replaceState(null, "", address);
  });
}
