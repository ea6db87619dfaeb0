import type { Answers } from "./types.ts";

export type TableErrorCode = "ambiguous" | "too-large" | "empty" | "unreadable" | "selection";

export interface Choice {
  label: string;
  /** To add to the options of the call that failed. */
  options: Answers;
}

interface Details {
  line?: number;
  value?: string;
  choices?: Choice[];
}

/** Its message is written for the person who brought the file. */
export class TableError extends Error {
  override readonly name = "TableError";
  readonly code: TableErrorCode;
  readonly line: number | null;
  readonly value: string | null;
  readonly choices: Choice[];

  constructor(code: TableErrorCode, message: string, { line, value, choices }: Details = {}) {
    super(message);
    this.code = code;
    this.line = line ?? null;
    this.value = value ?? null;
    this.choices = choices ?? [];
  }
}

/** The user's text as it appears in a message. */
export function quote(text: string | number): string {
  const whole = String(text);
  return `“${whole.length > 60 ? `${whole.slice(0, 59)}…` : whole}”`;
}
