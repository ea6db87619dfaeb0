/** What both entry points, index.ts and page.ts, export beside their `readTable`. */
export { buildDataset, type Dataset, guessSelection, MOST_FEATURES, type Selection, type Series } from "./dataset.ts";
export { holdsDates } from "./dates.ts";
export { type Choice, TableError, type TableErrorCode } from "./errors.ts";
export { type Labels, labelsOf } from "./labels.ts";
export { limits } from "./limits.ts";
export type { Answers, Cell, Column, DecimalMark, Delimiter, Format, LeftOut, ReadOptions, Table } from "./types.ts";
