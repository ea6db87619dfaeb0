/** What a student has done, in a form small enough for a course system to keep. */
import * as v from "valibot";
import { parseDocument } from "../experiment/document.ts";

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

export function recordOf({ lessons }: CourseProgress, id: string): LessonRecord {
  return lessons.find((entry) => entry.id === id) ?? { id, step: 0, marks: [] };
}

/** Keeps the lessons worked on most recently, the latest first. */
export function withRecord({ lessons }: CourseProgress, latest: LessonRecord): CourseProgress {
  return { version: 1, lessons: [latest, ...lessons.filter(({ id }) => id !== latest.id)].slice(0, mostLessons) };
}
