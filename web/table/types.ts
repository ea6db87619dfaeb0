/** A missing cell is null. */
export type Cell = number | string | null;

export type DecimalMark = "." | ",";

/** A space stands for any run of spaces and tabs. */
export type Delimiter = "," | ";" | "\t" | "|" | " ";

export interface Column {
  /** Unique within the table, and never empty. */
  name: string;
  /** A "number" column keeps any stray word as a string; a "text" column holds no numbers. */
  kind: "number" | "text";
  values: Cell[];
  missing: number;
  /** Words among the numbers. */
  strays: number;
  /** What was written beside the numbers, such as "$" or "kg". */
  unit: string | null;
  /** Whether it names or numbers the rows, and so measures nothing. */
  index: boolean;
}

/** The lines left out for one reason. */
export interface LeftOut {
  reason: string;
  lines: number[];
}

export interface Table {
  columns: Column[];
  /** The line of the file, or row of the sheet, on which each row starts, counted from 1. */
  lines: number[];
  skipped: LeftOut[];
  /** Sentences for the preview about anything else the reader decided. */
  notes: string[];
  format: Format;
}

export interface Format {
  /** Null for a workbook or a single column. */
  delimiter: Delimiter | null;
  decimal: DecimalMark;
  /** 0 when there is no header. */
  headerLine: number;
  /** Null for a workbook. */
  encoding: string | null;
  sheet: string | null;
  sheets: string[];
}

/** Answers that replace what the reader would work out or ask. */
export interface Answers {
  /** Null reads a single column. */
  delimiter?: Delimiter | null;
  /** Settles the columns whose own numbers show no decimal mark, or both. */
  decimal?: DecimalMark;
  /** 0 for no header. */
  headerLine?: number;
  /** A `TextDecoder` label, for a file without a byte-order mark. */
  encoding?: string;
  /** False reads quotation marks as ordinary characters. */
  quotes?: boolean;
  /** True reads each line of a file of up to ten as a column. */
  turned?: boolean;
  sheet?: string;
}

export interface ReadOptions extends Answers {
  /** Called with a share that rises to 1. */
  onProgress?: (share: number) => void;
  signal?: AbortSignal;
}

/** A row as the file has it. Only a workbook gives numbers. */
export interface RawRow {
  line: number;
  cells: (string | number)[];
}

/** A text file or a sheet, which can be read more than once. */
export interface Source {
  format: Omit<Format, "decimal" | "headerLine">;
  notes: string[];
  /** Rows in batches of a few milliseconds' work, each with the share of the source read so far. */
  batches(): AsyncIterable<Batch> | Iterable<Batch>;
}

export interface Batch {
  rows: RawRow[];
  share: number;
}
