/** What a whole row can be, apart from data. */
import { isMissing, tidy } from "./cells.ts";
import type { RawRow } from "./types.ts";

type Cells = RawRow["cells"];

/** The commonest row length; titles and "key, value" lines count for less. 0 when there are no rows. */
export function usualWidth(rows: readonly Cells[]): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) counts.set(length, (counts.get(length) ?? 0) + 1);
  const weight = ([width, count]: [number, number]): number => count * Math.min(width, 3);
  return [...counts].reduce((best, entry) => (weight(entry) >= weight(best) ? entry : best), [0, 0])[0];
}

/** The length without empty cells at the end. */
export function extent(cells: Cells): number {
  return cells.findLastIndex((cell) => tidy(cell) !== "") + 1;
}

export function textOf(cells: Cells): string {
  return cells.slice(0, extent(cells)).map(tidy).join(", ");
}

export const COLUMN_TYPES = "column types";

/** Why a row cannot be data wherever it stands, or null. */
export function clutter(cells: Cells, width: number): string | null {
  if (typeof cells[0] === "number" || /^-?[\p{L}\d]/u.test(cells[0])) return null;
  if (extent(cells) === 0) return "blank";
  const first = tidy(cells[0]);
  const marked = /^(#|%|\/\/)/.test(first) && !isMissing(first);
  if (marked && (cells.length !== width || /^(#+|%|\/\/)( |$)/.test(first))) return "comment";
  // What pandas and R print around a table.
  if (first.startsWith("[") && /^\[\d+ rows x \d+ columns\]$/.test(cells.join(" "))) return "comment";
  if (cells.every((cell) => /^<(?!NA>)\w+>$/.test(String(cell)))) return COLUMN_TYPES;
  if (cells.every((cell) => /^\.\.+$/.test(String(cell)))) return "rows not printed";
  if (first.startsWith("```") || /^[-=:+|]*[-=]{3}[-=:+|]*$/.test(cells.map(tidy).join("").slice(0, 200))) {
    // A row of single dashes is a row of gaps.
    return cells.some((cell) => /[-=`]{2}/.test(String(cell))) ? "ruled line" : null;
  }
  return null;
}

const TOTAL = /^\s*((grand )?totals?|sum|summe|gesamt|mean|average|median):?\s*$/i;
const STATISTIC = /^\s*(s\.?d\.?|std?[. ]*(dev\.?)?|standard \w+|var(iance)?|(min|max)(imum)?|count|n):?\s*$/i;

/** The label of a row that may sum up the others, or null. "Max" could be a name, so it counts only `belowTotal`. */
export function totalLabel(cells: Cells, belowTotal: boolean): { column: number; label: string } | null {
  const column = cells.findIndex((cell) => cell !== "");
  const label = cells[column];
  const sums = typeof label === "string" && (TOTAL.test(label) || (belowTotal && STATISTIC.test(label)));
  return sums ? { column, label: tidy(label) } : null;
}
