/** Turns what was read into named columns. */
import type { Body } from "./body.ts";
import type { ColumnReader } from "./column.ts";
import type { Layout } from "./layout.ts";
import type { Pace } from "./pace.ts";
import type { Cell, Column } from "./types.ts";

const NO_NAME = /^(Unnamed: \d+)?$/;
const INDEX_NAME = /^(#|id|idx|index|row|row ?names?|no\.|nr\.?|.+[ _]id)$/i;
/** Not any "number": an atomic number or a week number is a measurement. */
const SERIAL_NAME =
  /^(id|student|candidate|roll|serial|customer|patient|subject|order|case|record)[ _.]*(id|number|no\.?|#)$/i;

export async function assemble({ columns: readers, lines }: Body, layout: Layout, pace: Pace) {
  const columns: Column[] = [];
  const notes: string[] = [];
  const taken = new Set<string>();
  const used = [...readers.entries()].filter(([at, { missing }]) => layout.names[at] || missing < lines.length);
  for (const [at, reader] of used) {
    const given = layout.names[at].replace(/\s+/g, " ");
    const values = await join(reader, lines.length, pace);
    const leads = at === used[0][0] && used.length > 1;
    const unnamed = leads && layout.headerLine > 0 && NO_NAME.test(given);
    const counts = leads && (values[0] === 0 || values[0] === 1) && countsUp(values);
    if (unnamed && counts) {
      notes.push("The first column only numbers the rows, and is left out.");
      continue;
    }
    const index =
      unnamed ||
      (SERIAL_NAME.test(given) && areSerials(values)) ||
      INDEX_NAME.test(given) ||
      /[a-z]I[dD]$/.test(given) ||
      (counts && !given && used.length > 2);
    const { notation, missing, strays } = reader;
    const name = unique(given || `Column ${columns.length + 1}`, taken);
    columns.push({ name, kind: notation.kind, values, missing, strays, unit: notation.unit || null, index });
  }
  return { columns, notes };
}

async function join({ pieces, notation, missing, strays }: ColumnReader, rows: number, pace: Pace): Promise<Cell[]> {
  const values = new Array<Cell>(rows);
  // Engines rewrite a whole array when it first gets a non-number: let that happen while it is empty.
  if (notation.kind === "text" || missing + strays > 0) values[0] = null;
  let row = 0;
  for (const piece of pieces.splice(0)) {
    for (let at = 0; at < piece.length; at++) values[row++] = piece[at];
    await pace();
  }
  return values;
}

function countsUp(values: Cell[]): boolean {
  const start = Number(values[0]);
  return values.every((value, row) => value === start + row);
}

/** Judged from the first rows. */
function areSerials(values: Cell[]): boolean {
  const numbers = values.slice(0, 1000).filter((value) => typeof value === "number");
  return numbers.every(Number.isInteger) && new Set(numbers).size === numbers.length;
}

function unique(name: string, taken: Set<string>): string {
  let candidate = name;
  for (let copy = 2; taken.has(candidate); copy++) candidate = `${name} (${copy})`;
  taken.add(candidate);
  return candidate;
}
