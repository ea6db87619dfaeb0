/** Settles how each column writes its numbers. */
import { readNumber } from "./cells.ts";
import type { ColumnReader, Notation, Sighting } from "./column.ts";
import { quote, TableError } from "./errors.ts";
import type { DecimalMark, Format } from "./types.ts";

const MARKS = [".", ","] as const;

export interface Verdict {
  notations: Notation[];
  /** The mark of the table as a whole. */
  decimal: DecimalMark;
  /** Set when a notation is a mere guess. */
  question: TableError | undefined;
}

/** A column's own numbers decide its decimal mark, then the user's answer, then the other columns. */
export function judge(columns: ColumnReader[], delimiter: Format["delimiter"], answer?: DecimalMark): Verdict {
  const numeric = columns.filter((column) => column.suggestion().kind === "number");
  const shown = MARKS.filter((mark) => numeric.some(({ proof }) => proof[mark]));
  const shared = answer ?? (shown.length === 1 ? shown[0] : undefined);
  // Spreadsheets that write 1.234 for a thousand never separate cells with commas or spaces.
  const pointIsDecimal = shown.length === 0 && delimiter !== ";" && delimiter !== "\t";

  let question: TableError | undefined;
  const notations = columns.map((column): Notation => {
    const suggestion = column.suggestion();
    if (suggestion.kind === "text") return { ...suggestion, decimal: "." };
    const { proof, doubt } = column;
    const own = MARKS.filter((mark) => proof[mark]);
    if (own.length === 1) return { ...suggestion, decimal: own[0] };
    if (!answer && proof["."] && proof[","]) question ??= mixedMarks(proof["."], proof[","]);
    if (!shared && doubt && !(pointIsDecimal && doubt.value.includes("."))) question ??= eitherMark(doubt);
    return { ...suggestion, decimal: shared ?? "." };
  });
  return { notations, decimal: shared ?? ".", question };
}

function eitherMark({ line, value }: Sighting): TableError {
  const readings = readNumber(value);
  const [point, comma] = MARKS.map((mark) => readings?.[mark]);
  return new TableError(
    "ambiguous",
    `${quote(value)} on line ${line} could mean ${point} or ${comma}: the file does not show whether its decimal mark is a point or a comma.`,
    { line, value, choices: choices(`${value} means ${point}`, `${value} means ${comma}`) },
  );
}

function mixedMarks(point: Sighting, comma: Sighting): TableError {
  return new TableError(
    "ambiguous",
    `One column mixes decimal marks: ${quote(point.value)} on line ${point.line} and ${quote(comma.value)} on line ${comma.line}. Numbers written the other way will count as words.`,
    {
      ...(point.line > comma.line ? point : comma),
      choices: choices(`Decimal point, as in ${point.value}`, `Decimal comma, as in ${comma.value}`),
    },
  );
}

function choices(...labels: [point: string, comma: string]) {
  return MARKS.map((decimal, at) => ({ label: labels[at], options: { decimal } }));
}
