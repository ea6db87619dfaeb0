/** From a table to the numbers a model trains on. */
import { type Days, holdsDates, toDays } from "./dates.ts";
import { quote, TableError } from "./errors.ts";
import { isIdentifier, type Labels, labelsOf, MOST_LABELS, naturalPositive } from "./labels.ts";
import { leaveOut } from "./left-out.ts";
import { createPace, eachRow, mapRows, type Pace } from "./pace.ts";
import type { Column, LeftOut, Table } from "./types.ts";

export const MOST_FEATURES = 100;

/** Columns are given by name. */
export interface Selection {
  features: string[];
  target: string;
  task: "regression" | "classes";
  /** The label of class 1; the natural one by default. */
  positive?: string;
  /** Columns of numbers or dates to treat as labels, such as a postcode or "1, 2, 3+". */
  categorical?: string[];
}

export interface Series {
  name: string;
  values: number[];
}

export interface Dataset {
  features: Series[];
  /** `classes` names class 0 and class 1. */
  target: Series & { classes?: [string, string] };
  dropped: LeftOut[];
  /** Sentences to show: each baseline, each date's day 0, and spellings taken as one label. */
  notes: string[];
}

/** Likeliest first. */
const TARGET_NAMES = [/^(target|labels?|class|outcome|response|species|survived|diagnosis)$/i, /^(y|price)$/i];
const CLASS_NAME = /^(label|class|species)$/i;

/** A first selection, for the user to adjust. Dates, and then text, are features only where no numbers are left. */
export async function guessSelection({ columns, lines }: Table): Promise<Selection> {
  const pace = createPace();
  const varied: Column[] = [];
  for (const column of columns) {
    if (column.missing + column.strays <= lines.length / 2 && (await isUsable(column, pace))) varied.push(column);
  }
  const dates = varied.filter(holdsDates);
  const undated = varied.filter((column) => !dates.includes(column));
  const measured = undated.filter(({ index }) => !index);
  const usable = measured.length > 0 ? measured : undated;
  if (varied.length < 2 || usable.length === 0) {
    throw refusal(
      `Training needs two columns that vary, a feature and a target; this table has ${usable.length}. Times, names and mixed units do not count: write them as plain numbers, and dates like 2024-01-31.`,
    );
  }
  const last = usable[usable.length - 1];
  const [named] = TARGET_NAMES.flatMap((pattern) => usable.filter(({ name }) => pattern.test(name)));
  // In "x, y, z" and "x, y, colour", y is a coordinate.
  const target = !named || (/^y$/i.test(named.name) && /^x$/i.test(usable[0].name)) ? last : named;

  const others = measured.filter((column) => column !== target);
  const numeric = others.filter(({ kind }) => kind === "number");
  const features = (numeric.length > 0 ? numeric : [...dates, ...others].slice(0, 1))
    .slice(0, MOST_FEATURES)
    .map(({ name }) => name);
  const labels = await labelsOf(target, pace);
  const twoValues = labels?.names.filter((name) => Number.isFinite(Number(name))).length === 2 && lines.length > 2;
  return labels &&
    (target.kind === "text" ||
      twoValues ||
      (CLASS_NAME.test(target.name) && !isIdentifier(labels) && labels.names.length <= 10))
    ? { features, target: target.name, task: "classes", positive: naturalPositive(await classLabels(target, pace)) }
    : { features, target: target.name, task: "regression" };
}

async function isUsable(column: Column, pace: Pace): Promise<boolean> {
  if (column.kind === "number") {
    await pace();
    const first = column.values.find((value) => typeof value === "number");
    return column.values.some((value) => typeof value === "number" && value !== first);
  }
  if (holdsDates(column)) return true;
  const labels = await labelsOf(column, pace);
  return labels !== null && labels.names.length > 1 && !isIdentifier(labels);
}

export async function buildDataset(table: Table, selection: Selection, signal?: AbortSignal): Promise<Dataset> {
  const pace = createPace({ signal });
  const { task, categorical = [] } = selection;
  const target = columnNamed(table, selection.target);
  const chosen = [...new Set(selection.features)].map((name) => columnNamed(table, name));
  if (chosen.length === 0) throw refusal("Choose at least one feature.");
  if (chosen.includes(target)) throw refusal(`${quote(target.name)} cannot be both a feature and the target.`);
  if (task === "regression" && target.kind === "text") {
    throw refusal(`${quote(target.name)} holds text, so no line can be fitted to it. Predict it as classes.`);
  }
  checkFeatureCount(chosen.length);
  const inputs: (Column | Days)[] = [];
  for (const column of chosen) {
    inputs.push(holdsDates(column) && !categorical.includes(column.name) ? await toDays(column, pace) : column);
  }

  const isNumeric = ({ kind, name }: Column): boolean => kind === "number" && !categorical.includes(name);
  const { rows, dropped } = await completeRows(table, [target, ...inputs], isNumeric, pace);
  const kept = async (column: Column): Promise<Column> => ({
    ...column,
    values: await mapRows(rows.length, pace, (at) => column.values[rows[at]]),
  });
  const numbers = async (column: Column | Days): Promise<Series> => ({
    name: "since" in column ? `${column.name} (days since ${column.since})` : column.name,
    values: await numbersIn(column, rows, pace),
  });

  const categories = new Map<Column, Labels>();
  for (const input of inputs) if (!isNumeric(input)) categories.set(input, await toLabels(await kept(input), pace));
  checkFeatureCount(inputs.reduce((sum, input) => sum + (categories.get(input)?.names.length ?? 2) - 1, 0));

  const notes: string[] = [];
  const features: Series[] = [];
  for (const input of inputs) {
    const labels = categories.get(input);
    if ("since" in input)
      notes.push(`${quote(input.name)} is counted in days since its earliest date, ${input.since}.`);
    features.push(...(labels ? await indicators(input.name, labels, notes, pace) : [await numbers(input)]));
  }
  const outcome = task === "classes" ? classes(await kept(target), selection.positive, notes, pace) : numbers(target);
  return { features, target: await outcome, dropped, notes };
}

/** Not `mapRows`: an array made where text is stored too would box each number, and collecting them stalls the page. */
async function numbersIn({ values }: Column, rows: number[], pace: Pace): Promise<number[]> {
  const numbers = new Array<number>(rows.length);
  await eachRow(rows.length, pace, (at) => {
    numbers[at] = values[rows[at]] as number;
  });
  return numbers;
}

async function completeRows({ lines }: Table, columns: Column[], isNumeric: (column: Column) => boolean, pace: Pace) {
  const checks = columns.map((column) => {
    const stray = column.strays > 0 ? String(column.values.find((value) => typeof value === "string")) : "";
    return {
      values: column.values,
      numeric: isNumeric(column),
      missing: `${quote(column.name)} is missing`,
      word: `${quote(column.name)} is not a ${"since" in column ? "date" : "number"}${column.unit ? ` in ${column.unit}` : ""} (first: ${quote(stray)})`,
    };
  });
  const rows: number[] = [];
  const dropped: LeftOut[] = [];
  await eachRow(lines.length, pace, (row) => {
    const failed = checks.find(({ values, numeric }) =>
      numeric ? typeof values[row] !== "number" : values[row] === null,
    );
    if (failed) leaveOut(dropped, failed.values[row] === null ? failed.missing : failed.word, lines[row]);
    else rows.push(row);
  });
  if (rows.length === 0) {
    throw refusal(`No row has all the chosen columns: on line ${dropped[0].lines[0]}, ${dropped[0].reason}.`);
  }
  return { rows, dropped };
}

async function toLabels(column: Column, pace: Pace): Promise<Labels> {
  const labels = await labelsOf(column, pace);
  const name = quote(column.name);
  if (!labels) throw refusal(`${name} has over ${MOST_LABELS} different values: too many to use as categories.`);
  if (isIdentifier(labels)) throw refusal(`${name} differs in nearly every row, like an ID, so it has no categories.`);
  if (labels.names.length < 2) throw refusal(`${name} is ${quote(labels.names[0])} in every complete row.`);
  return labels;
}

/** A stray word among numeric labels is dropped with its row, so it is no class. */
async function classLabels(column: Column, pace: Pace): Promise<Labels> {
  const { values, strays } = column;
  if (strays === 0) return toLabels(column, pace);
  const numbers = await mapRows(values.length, pace, (row) => (typeof values[row] === "number" ? values[row] : null));
  return toLabels({ ...column, values: numbers }, pace);
}

/** One 0/1 column a label. The first label gets none, or the columns would sum to the bias. */
async function indicators(column: string, labels: Labels, notes: string[], pace: Pace): Promise<Series[]> {
  const [baseline, ...others] = labels.names;
  notes.push(`${quote(column)} is measured against ${quote(baseline)}.`, ...mergers(column, labels));
  const series: Series[] = [];
  for (const [at, label] of others.entries()) {
    series.push({ name: `${column} = ${label}`, values: await isCode(labels, at + 1, pace) });
  }
  return series;
}

async function classes(
  column: Column,
  chosen: string | undefined,
  notes: string[],
  pace: Pace,
): Promise<Dataset["target"]> {
  const labels = await toLabels(column, pace);
  const positive = chosen ?? naturalPositive(labels);
  const code = labels.names.indexOf(labels.merged.find(([spelling]) => spelling === positive)?.[1] ?? positive);
  if (code < 0) throw refusal(`No complete row has ${quote(positive)} in ${quote(column.name)}.`);
  notes.push(...mergers(column.name, labels));
  const negative = labels.names.length === 2 ? labels.names[1 - code] : `not ${positive}`;
  return { name: column.name, values: await isCode(labels, code, pace), classes: [negative, positive] };
}

function isCode({ codes }: Labels, code: number, pace: Pace): Promise<number[]> {
  return mapRows(codes.length, pace, (row) => (codes[row] === code ? 1 : 0));
}

function mergers(column: string, { merged }: Labels): string[] {
  return merged.map(([spelling, name]) => `In ${quote(column)}, ${quote(spelling)} counts as ${quote(name)}.`);
}

function columnNamed({ columns }: Table, name: string): Column {
  const column = columns.find((candidate) => candidate.name === name);
  if (!column) throw refusal(`The table has no column named ${quote(name)}.`);
  return column;
}

function checkFeatureCount(count: number): void {
  if (count > MOST_FEATURES) {
    throw refusal(`The chosen columns make ${count} features, and the limit is ${MOST_FEATURES}. Choose fewer.`);
  }
}

function refusal(message: string): TableError {
  return new TableError("selection", message);
}
