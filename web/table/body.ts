/** Sorts a file's rows into data and skipped lines. */
import { tidy } from "./cells.ts";
import { ColumnReader, type Notation } from "./column.ts";
import type { Layout } from "./layout.ts";
import { leaveOut } from "./left-out.ts";
import { limits, refuseAbove } from "./limits.ts";
import { clutter, extent, totalLabel } from "./rows.ts";
import type { LeftOut, RawRow } from "./types.ts";

export class Body {
  readonly columns: ColumnReader[];
  readonly lines: number[] = [];
  readonly skipped: LeftOut[] = [];
  private readonly layout: Layout;
  /** Held back, since only the last rows can be totals. */
  private readonly perhapsTotals: RawRow[] = [];
  /** The line of the first row such as "North total" that other rows follow. */
  private subtotal: number | undefined;

  constructor(layout: Layout, notations: Notation[]) {
    this.layout = layout;
    this.columns = notations.map((notation) => new ColumnReader(notation));
  }

  add(rows: RawRow[]): void {
    for (const row of rows) {
      if (row.line === this.layout.headerLine) continue;
      const reason = this.reasonToSkip(row);
      if (reason) {
        leaveOut(this.skipped, reason, row.line);
        continue;
      }
      const total = totalLabel(row.cells, this.perhapsTotals.length > 0);
      if (total && !this.columns[total.column].hasLabel(total.label)) this.perhapsTotals.push(row);
      else {
        while (this.perhapsTotals.length > 0) this.keep(this.perhapsTotals.shift() as RawRow);
        this.keep(row);
      }
    }
    refuseAbove(limits.lines, rows.at(-1)?.line ?? 0, "lines");
    refuseAbove(limits.cells, this.lines.length * this.columns.length, "cells");
  }

  finish(): void {
    for (const { line } of this.perhapsTotals) leaveOut(this.skipped, "totals", line);
  }

  /** A warning of a subtotal, or of a last row that stands apart. */
  notes(): string[] {
    const [third, second, last] = this.lines.slice(-3);
    const line = this.subtotal ?? (second === third + 1 && last > second + 1 && last);
    return line ? [`Line ${line} is read as data. If it sums other rows, remove it from the file.`] : [];
  }

  private reasonToSkip({ line, cells }: RawRow): string | null {
    const { firstLine, unitsLine, names, fewestCells } = this.layout;
    const reason = clutter(cells, cells.length >= fewestCells && line >= firstLine ? cells.length : -1);
    if (reason) return reason;
    if (line < firstLine) return "above the table";
    if (line === unitsLine) return "units";
    if (cells.length < fewestCells) return "too few cells";
    if (cells.length > names.length && extent(cells) > names.length) return "too many cells";
    if (cells[0] === names[0] && names.every((name, at) => name === tidy(cells[at] ?? ""))) return "repeated header";
    return null;
  }

  private keep({ line, cells }: RawRow): void {
    this.lines.push(line);
    if (/total$/i.test(cells[0] as string)) this.subtotal ??= line;
    for (let at = 0; at < this.columns.length; at++) this.columns[at].add(cells[at] ?? "", line);
  }
}
