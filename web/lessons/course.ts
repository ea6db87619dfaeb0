import { html, type TemplateResult } from "lit";
import type { Lab } from "../experiment/lab.ts";
import { type Layout, parseLayout } from "../shell/layout.ts";
import { type Lesson, type LessonInput, parseLesson } from "./lesson.ts";
import { type CourseProgress, noProgress, parseProgress, recordOf, withRecord } from "./progress.ts";

export type CourseEvent = { lesson: string; step: number; score: number; completed: boolean } & (
  | { type: "step" | "solved" | "close" }
  | { type: "answer"; choice: number; correct: boolean }
);

/** A student's way through the lessons, in one lab. */
export class Course {
  lesson?: Lesson;
  private kept = noProgress;

  constructor(
    readonly lab: Lab,
    private readonly onEvent: (event: CourseEvent) => void,
  ) {}

  get step(): number {
    return this.lesson ? recordOf(this.kept, this.lesson.id).step : 0;
  }

  get layout(): Layout | undefined {
    const step = this.lesson?.steps[this.step];
    return step && parseLayout(step.panels, step.controls);
  }

  get aside(): TemplateResult | undefined {
    return this.lesson && html`<p>${this.lesson.steps[this.step].text}</p>`;
  }

  get navigation(): TemplateResult {
    return html``;
  }

  get progress(): CourseProgress {
    return structuredClone(this.kept);
  }

  set progress(input: unknown) {
    this.kept = parseProgress(input);
    if (this.lesson) void this.go(this.step);
  }

  get score(): number {
    const { lesson } = this;
    const done = lesson && recordOf(this.kept, lesson.id).marks.filter((mark) => mark !== null);
    return done ? Math.round((100 * done.length) / lesson.steps.length) : 0;
  }

  get completed(): boolean {
    return this.score === 100;
  }

  /** Opens a lesson where the student left it. A mistake in it is shown, and nothing changes. */
  async open(source: string | LessonInput): Promise<void> {
    try {
      this.lesson = parseLesson(source);
      await this.go(this.step);
    } catch (error) {
      this.lab.report((error as Error).message);
    }
  }

  async go(step: number): Promise<void> {
    const { lesson } = this;
    if (!lesson) return;
    const record = recordOf(this.kept, lesson.id);
    const marks = lesson.steps.map((_, i) => (i === step ? 0 : (record.marks[i] ?? null)));
    this.kept = withRecord(this.kept, { ...record, step, marks });
    await this.lab.tryOpen(lesson.steps[step].experiment);
    this.onEvent({ type: "step", lesson: lesson.id, step, score: this.score, completed: this.completed });
  }

  /** Leaves the lesson. Its experiment stays in the lab. */
  close(): void {
    this.lesson = undefined;
    this.lab.notify();
  }
}
