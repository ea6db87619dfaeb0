/** Version 1 of a lesson's stored form. */
import * as v from "valibot";
import { parseDocument } from "../experiment/document.ts";
import { experimentSchema } from "../experiment/experiment.ts";

const line = v.pipe(v.string(), v.maxLength(200));
const step = v.strictObject({
  title: line,
  text: v.string(),
  experiment: experimentSchema,
  panels: v.array(line),
  controls: v.array(line),
});
const lesson = v.strictObject({ version: v.literal(1), id: line, title: line, steps: v.array(step) });

export type Lesson = v.InferOutput<typeof lesson>;
export type LessonInput = v.InferInput<typeof lesson>;

export function parseLesson(input: unknown): Lesson {
  return parseDocument("lesson", lesson, input);
}
