/** From a table to the numbers a model trains on. */
import { quote, TableError } from "./errors.ts";
import { isIdentifier, type Labels, labelsOf, MOST_LABELS, naturalPositive } from "./labels.ts";
import { leaveOut } from "./left-out.ts";
import type { Column, LeftOut, Table } from "./types.ts";

export { labelsOf } from "./labels.ts";

export const MOST_FEATURES = 100;

/** Columns are given by name. */
export interface Selection {
  features: string[];
  target: string;
  task: "regression" | "classes";
  /** The label of class 1; the natural one by default. */
  positive?: string;
  /** Columns of numbers to treat as labels, such as a postcode or "1, 2, 3+". */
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
  /** Sentences to show: each baseline, and spellings taken as one label. */
  notes: string[];
}

/** Likeliest first. */
const TARGET_NAMES = [/^(target|labels?|class|outcome|response|species|survived|diagnosis)$/i, /^(y|price)$/i];

/** A first selection, for the user to adjust. Text features are used only where no numbers are left. */
export function guessSelection({ columns, lines }: Table): Selection {
  const varied = columns.filter((column) => isUsable(column) && column.missing + column.strays <= lines.length / 2);
  const measured = varied.filter(({ index }) => !index);
  const usable = measured.length > 1 ? measured : varied;
  if (usable.length < 2) {
    throw refusal(`Training needs two columns that vary, a feature and a target; this table has ${usable.length}.`);
  }
  const last = usable[usable.length - 1];
  const [named] = TARGET_NAMES.flatMap((pattern) => usable.filter(({ name }) => pattern.test(name)));
  // In "x, y, z" and "x, y, colour", y is a coordinate.
  const target = !named || (/^y$/i.test(named.name) && /^x$/i.test(usable[0].name)) ? last : named;

  const others = usable.filter((column) => column !== target);
  const numeric = others.filter(({ kind }) => kind === "number");
  const features = (numeric.length > 0 ? numeric : others.slice(0, 1)).slice(0, MOST_FEATURES).map(({ name }) => name);
  const labels = labelsOf(target);
  const twoValues = labels?.names.filter((name) => Number.isFinite(Number(name))).length === 2 && lines.length > 2;
  return labels && (target.kind === "text" || twoValues)
    ? { features, target: target.name, task: "classes", positive: naturalPositive(classLabels(target)) }
    : { features, target: target.name, task: "regression" };
}

function isUsable(column: Column): boolean {
  if (column.kind === "number") {
    const first = column.values.find((value) => typeof value === "number");
    return column.values.some((value) => typeof value === "number" && value !== first);
  }
  const labels = labelsOf(column);
  return labels !== null && labels.names.length > 1 && !isIdentifier(labels);
}

export function buildDataset(table: Table, selection: Selection): Dataset {
  const { task, categorical = [] } = selection;
  const target = columnNamed(table, selection.target);
  const inputs = [...new Set(selection.features)].map((name) => columnNamed(table, name));
  if (inputs.length === 0) throw refusal("Choose at least one feature.");
  if (inputs.includes(target)) throw refusal(`${quote(target.name)} cannot be both a feature and the target.`);
  if (task === "regression" && target.kind === "text") {
    throw refusal(`${quote(target.name)} holds text, so no line can be fitted to it. Predict it as classes.`);
  }
  checkFeatureCount(inputs.length);

  const isNumeric = ({ kind, name }: Column): boolean => kind === "number" && !categorical.includes(name);
  const { rows, dropped } = completeRows(table, [target, ...inputs], isNumeric);
  const kept = (column: Column): Column => ({ ...column, values: rows.map((row) => column.values[row]) });
  const numbers = (column: Column): Series => ({ name: column.name, values: kept(column).values as number[] });

  const notes: string[] = [];
  const categories = new Map(
    inputs.filter((input) => !isNumeric(input)).map((input) => [input, toLabels(kept(input))]),
  );
  checkFeatureCount(inputs.reduce((sum, input) => sum + (categories.get(input)?.names.length ?? 2) - 1, 0));
  const features = inputs.flatMap((input) => {
    const labels = categories.get(input);
    return labels ? indicators(input.name, labels, notes) : numbers(input);
  });
  return {
    features,
    target: task === "classes" ? classes(kept(target), selection.positive, notes) : numbers(target),
    dropped,
    notes,
  };
}

function completeRows({ lines }: Table, columns: Column[], isNumeric: (column: Column) => boolean) {
  const checks = columns.map((column) => {
    const stray = column.values.find((value) => column.strays > 0 && typeof value === "string") ?? "";
    return {
      values: column.values,
      numeric: isNumeric(column),
      missing: `${quote(column.name)} is missing`,
      word: `${quote(column.name)} is not a number (first: ${quote(stray)})`,
    };
  });
  const rows: number[] = [];
  const dropped: LeftOut[] = [];
  for (let row = 0; row < lines.length; row++) {
    const failed = checks.find(({ values, numeric }) =>
      numeric ? typeof values[row] !== "number" : values[row] === null,
    );
    if (failed) leaveOut(dropped, failed.values[row] === null ? failed.missing : failed.word, lines[row]);
    else rows.push(row);
  }
  if (rows.length === 0) {
    throw refusal(`No row has all the chosen columns: on line ${dropped[0].lines[0]}, ${dropped[0].reason}.`);
  }
  return { rows, dropped };
}

function toLabels(column: Column): Labels {
  const labels = labelsOf(column);
  const name = quote(column.name);
  if (!labels) throw refusal(`${name} has over ${MOST_LABELS} different values: too many to use as categories.`);
  if (isIdentifier(labels)) throw refusal(`${name} differs in nearly every row, like an ID, so it has no categories.`);
  if (labels.names.length < 2) throw refusal(`${name} is ${quote(labels.names[0])} in every complete row.`);
  return labels;
}

/** A stray word among numeric labels is dropped with its row, so it is no class. */
function classLabels(column: Column): Labels {
  if (column.strays === 0) return toLabels(column);
  return toLabels({ ...column, values: column.values.filter((value) => typeof value === "number") });
}

/** One 0/1 column a label. The first label gets none, or the columns would sum to the bias. */
function indicators(column: string, labels: Labels, notes: string[]): Series[] {
  const [baseline, ...others] = labels.names;
  notes.push(`${quote(column)} is measured against ${quote(baseline)}.`, ...mergers(column, labels));
  return others.map((label, at) => ({ name: `${column} = ${label}`, values: isCode(labels, at + 1) }));
}

function classes(column: Column, chosen: string | undefined, notes: string[]): Dataset["target"] {
  const labels = toLabels(column);
  const positive = chosen ?? naturalPositive(labels);
  const code = labels.names.indexOf(labels.merged.find(([spelling]) => spelling === positive)?.[1] ?? positive);
  if (code < 0) throw refusal(`No complete row has ${quote(positive)} in ${quote(column.name)}.`);
  notes.push(...mergers(column.name, labels));
  const negative = labels.names.length === 2 ? labels.names[1 - code] : `not ${positive}`;
  return { name: column.name, values: isCode(labels, code), classes: [negative, positive] };
}

function isCode({ codes }: Labels, code: number): number[] {
  return Array.from(codes, (each) => (each === code ? 1 : 0));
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
