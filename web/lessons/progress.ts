/** What a student has done, in a form small enough for a course system to keep. */
import { sum } from "d3-array";
import * as v from "valibot";
import { parseDocument } from "../experiment/document.ts";
import type { Lesson } from "./lesson.ts";

const storageKey = "descent-lab.progress";
const mostLessons = 24;
const count = v.pipe(v.number(), v.integer(), v.minValue(0));

const record = v.strictObject({
  id: v.string(),
  step: count,
  /** For each step that is done: the choice made if it asks a question, otherwise 0. */
  marks: v.array(v.nullable(count)),
});
const progress = v.strictObject({ version: v.literal(1), lessons: v.array(record) });

export type LessonRecord = v.InferOutput<typeof record>;
export type CourseProgress = v.InferOutput<typeof progress>;

export const noProgress: CourseProgress = { version: 1, lessons: [] };

export function parseProgress(input: unknown): CourseProgress {
  return parseDocument("progress record", progress, input);
}

/** The record for a lesson, fitted to it in case the lesson has been edited since. */
export function recordOf({ lessons }: CourseProgress, { id, steps }: { id: string; steps: unknown[] }): LessonRecord {
  const { step = 0, marks = [] } = lessons.find((entry) => entry.id === id) ?? {};
  return { id, step: Math.min(step, steps.length - 1), marks: steps.map((_, i) => marks[i] ?? null) };
}

/** Keeps the lessons worked on most recently, the latest first. */
export function withRecord({ lessons }: CourseProgress, latest: LessonRecord): CourseProgress {
  return { version: 1, lessons: [latest, ...lessons.filter(({ id }) => id !== latest.id)].slice(0, mostLessons) };
}

/** From 0 to 100. A wrong prediction still earns half, as it was made before the evidence; a challenge counts double. */
export function scoreOf({ steps }: Lesson, { marks }: LessonRecord): number {
  const worth = steps.map(({ question, challenge }) => (challenge ? 2 : question ? 1 : 0));
  const weights = worth.some(Boolean) ? worth : steps.map(() => 1);
  const earned = steps.map(({ question }, i) => {
    const mark = marks[i];
    return mark === null ? 0 : weights[i] * (!question || question.choices[mark]?.correct ? 1 : 0.5);
  });
  return Math.round((100 * sum(earned)) / sum(weights));
}

/** A sandboxed frame or a privacy setting may refuse storage. Progress then lasts as long as the page. */
export function recall(): CourseProgress {
  try {
    const stored = localStorage.getItem(storageKey);
    return stored ? parseProgress(JSON.parse(stored)) : noProgress;
  } catch {
    return noProgress;
  }
}

/** Stores one lesson's record beside whatever other tabs and figures have stored, their answers to it included unless `afresh`. */
export function store(latest: LessonRecord, afresh: boolean): void {
  const stored = recall();
  const theirs = recordOf(stored, { id: latest.id, steps: latest.marks }).marks;
  const marks = latest.marks.map((mark, step) => mark ?? (afresh ? null : theirs[step]));
  try {
    localStorage.setItem(storageKey, JSON.stringify(withRecord(stored, { ...latest, marks })));
  } catch {
    // See `recall`.
  }
}
