import { TableError } from "./errors.ts";

export const limits = {
  bytes: 500e6,
  /** Of a workbook, packed or unpacked. */
  workbookBytes: 250e6,
  lines: 10e6,
  columns: 5000,
  cells: 50e6,
  lineLength: 1e6,
} as const;

/** @param what Follows the limit in the message, as in "5,000 columns". */
export function refuseAbove(limit: number, amount: number, what: string): void {
  if (amount <= limit) return;
  const stated = what.startsWith("MB") ? limit / 1e6 : limit;
  throw new TableError(
    "too-large",
    `The file is over the limit of ${stated.toLocaleString("en")} ${what}. Save a part of the table and open that.`,
  );
}
