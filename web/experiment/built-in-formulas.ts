/** From a built-in function, rule or schedule to a typed one that does the same. */
import type { Kind } from "../engine/catalog.ts";
import { checkFormula, formulasLoaded, ruleAsFormula } from "../engine/formulas.ts";
import type { Experiment, Run } from "./experiment.ts";
import { hasData, tableOf } from "./orders.ts";
import { draftKey, kindOf, owns, selectedRun, valueAt, write } from "./settings.ts";

export type EditableGroup = "model" | "optimizer" | "schedule";

/** How many updates go by before a schedule's t starts to count. */
export function scheduleDelay(experiment: Experiment, run: Run): number {
  return valueAt(experiment, run, "schedule.overlap") ? 0 : Number(valueAt(experiment, run, "schedule.warmup") ?? 0);
}

/** A built-in function as a student would write it, without a rotation by 0°, and the options that it names. */
export function simplestFormula(
  experiment: Experiment,
  run: Run,
  { formula = "", options = [] }: Partial<Kind> = {},
): { text: string; constants: { symbol: string; value: number }[] } {
  const value = (key: string): number => Number(valueAt(experiment, run, `model.${key}`));
  const text = value("rotation") === 0 ? formula.replace(/.*; /, "").replace("a²", "x²").replace("b²", "y²") : formula;
  const constants = options.flatMap(({ key, symbol }) =>
    symbol && text.includes(symbol) ? [{ symbol, value: value(key) }] : [],
  );
  return { text, constants };
}

/** Calls each quantity by its symbol, as "This step" does: m for firstMoment, and m_hat for m̂. */
function withShortNames(equations: string, { quantities = [] }: Kind): string {
  return quantities.reduce((text, { key, symbol }) => {
    const name = symbol.replace("\u0302", "_hat").replace("η", "eta");
    const renamed = text.replace(new RegExp(`\\b${key}\\b`, "g"), name);
    return checkFormula("rule", renamed).mistake ? text : renamed;
  }, equations);
}

/** With its options' values as they are for this run. Undefined if no formula says all that it does. */
export function builtInFormula(experiment: Experiment, run: Run, group: EditableGroup): string | undefined {
  const kind = kindOf(experiment, run, group);
  if (!kind || !formulasLoaded() || (group === "model" && hasData(experiment))) return undefined;
  const setting = (key: string): unknown => valueAt(experiment, run, `${group}.${key}`);
  if (group === "optimizer") {
    const values = Object.fromEntries(kind.options.map(({ key }) => [key, setting(key)]));
    const equations = ruleAsFormula(kind, String(setting("convention")), values);
    return equations ? withShortNames(equations, kind) : undefined;
  }
  const { formula = "", options } = kind;
  const given = options.filter(({ symbol }) => symbol && formula.includes(symbol));
  // A schedule's length includes the warm-up, which its formula does not see.
  const stated = (key: string): unknown =>
    key === "steps" ? Math.max(1, Number(setting(key)) - scheduleDelay(experiment, run)) : setting(key);
  const lines = formula.replace(/⌊(.*?)⌋/g, "floor($1)").split("; ");
  const text = [...given.map(({ key, symbol }) => `${symbol} = ${stated(key)}`), ...lines].join("\n");
  return checkFormula(group === "model" ? "function" : "schedule", text).mistake ? undefined : text;
}

/**
 * Makes it a typed one, for the runs that share the selected run's. No run changes: a function keeps `start`, the one
 * on screen, and runs whose settings differ each get their own text.
 */
export function editBuiltIn(experiment: Experiment, group: EditableGroup, start?: number[]): Experiment {
  const selected = selectedRun(experiment);
  const textFor = (run: Run): string | undefined => builtInFormula(experiment, run, group);
  const typed = <Holder extends Experiment | Run>(holder: Holder, run: Run): Holder => {
    const settings = { kind: group === "model" ? "function" : "formula", formula: textFor(run), [draftKey]: undefined };
    return Object.entries(settings).reduce((result, [key, value]) => write(result, `${group}.${key}`, value), holder);
  };
  if (group === "model") return write(typed(experiment, selected), "start", experiment.start ?? start);
  const hasOwn = (run: Run): boolean => owns(experiment, run, `${group}.kind`);
  const reached = hasOwn(selected) ? [selected] : experiment.runs.filter((run) => !hasOwn(run));
  const together =
    reached.length === experiment.runs.length &&
    reached.every((run) => !hasOwn(run) && !run[group]?.formula && textFor(run) === textFor(selected));
  if (together) return typed(experiment, selected);
  return { ...experiment, runs: experiment.runs.map((run) => (reached.includes(run) ? typed(run, run) : run)) };
}

const mostFirstInputs = 10;

/** A first model to type over, which fits any data: a straight line in its inputs. */
export function firstCurve(experiment: Experiment): string {
  const setting = (key: string): unknown => valueAt(experiment, experiment.runs[0], `data.${key}`);
  const generated = experiment.data?.kind === "formula" && checkFormula("data", String(setting("formula")));
  const numbered = generated && !generated.mistake ? generated.inputs.filter((name) => name !== "x") : [];
  const columns = tableOf(experiment)?.features.map((_, i) => `x${i + 1}`) ?? numbered;
  const derived = Number(setting("degree")) > 1 || setting("squares") || setting("sines");
  const inputs = columns.length > 0 ? columns.slice(0, mostFirstInputs) : ["x1"];
  if (String(inputs) === "x1" && !derived) return "a + b x";
  return ["w0", ...inputs.map((input) => `w${input.slice(1)} ${input}`)].join(" + ");
}
