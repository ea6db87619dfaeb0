/** A column of dates as a column of days. */
import { quote, TableError } from "./errors.ts";
import { eachRow, mapRows, type Pace } from "./pace.ts";
import type { Cell, Column } from "./types.ts";

export interface Days extends Column {
  /** Day 0, as in 2024-01-31. */
  since: string;
}

const DATE = /^(?=.*\d{4})(\d{1,4})[-/.](\d\d?)[-/.](\d+)(?:[T ](\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?Z?)?$/;
const DAY_MS = 864e5;

/** Judged from the first rows. */
export function holdsDates({ kind, values }: Column): boolean {
  const cells = kind === "text" ? values.slice(0, 200).filter(Boolean) : [];
  return cells.filter(partsOf).length > cells.length / 2;
}

/** Days since the earliest date. A cell that is no date stays as it is. */
export async function toDays(column: Column, pace: Pace): Promise<Days> {
  const { name, values } = column;
  // Where the year comes last, only a number above 12 shows which is the day.
  let [yearLast, dayFirst, monthFirst] = [false, false, false];
  await eachRow(values.length, pace, (row) => {
    const parts = partsOf(values[row]);
    if (!parts || parts[0] > 31) return;
    yearLast = true;
    dayFirst ||= parts[0] > 12;
    monthFirst ||= parts[1] > 12;
  });
  let [earliest, strays] = [Infinity, 0];
  const times = await mapRows(values.length, pace, (row) => {
    const time = timeOf(values[row], dayFirst);
    if (time !== null) earliest = Math.min(earliest, time);
    else if (values[row] !== null) strays++;
    return time;
  });
  if ((yearLast && dayFirst === monthFirst) || earliest === Infinity) {
    throw new TableError(
      "selection",
      `${quote(name)} does not show whether the day or the month comes first. Write dates like 2024-01-31.`,
    );
  }
  const since = new Date(earliest).toJSON().slice(0, 10);
  const origin = Date.parse(since);
  const days = await mapRows(values.length, pace, (row) => {
    const time = times[row];
    return time === null ? values[row] : (time - origin) / DAY_MS;
  });
  return { ...column, kind: "number", values: days, strays, since };
}

function partsOf(cell: Cell): number[] | undefined {
  return DATE.exec(String(cell))
    ?.slice(1)
    .map((part) => Number(part ?? 0));
}

/** Milliseconds since 1970 in UTC, so that every computer gets the same number. */
function timeOf(cell: Cell, dayFirst: boolean): number | null {
  const parts = partsOf(cell);
  if (!parts) return null;
  const [a, b, c, hours, minutes, seconds] = parts;
  const [year, month, day] = a > 31 ? [a, b, c] : dayFirst ? [c, b, a] : [c, a, b];
  const date = new Date(Date.UTC(year, month - 1, day, hours, minutes, 0, 1000 * seconds));
  return date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 ? date.getTime() : null;
}
