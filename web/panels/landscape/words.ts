/** A landscape in words: its caption, and a summary for those who cannot see it. */

import type { Kind } from "../../engine/catalog.ts";
import type { JobResult } from "../../engine/protocol.ts";
import type { Curvature, Optimum } from "../../engine/types.ts";
import { simplestFormula } from "../../experiment/built-in-formulas.ts";
import type { Experiment, Run } from "../../experiment/experiment.ts";
import { count, fixed, listed, raised, short, vector } from "../../experiment/format.ts";
import { penaltiesDiffer, penaltiesOf, weightNames } from "../../experiment/names.ts";
import { kindOf, valueAt } from "../../experiment/settings.ts";
import type { Ask } from "../../ui/query.ts";
import type { Numbers } from "../../ui/widgets.ts";
import { runAt, type Scene, sampleOf } from "../scene.ts";

export type PathTable = JobResult<"pathTable">;

const mostWeights = 6;

const longestFormula = 80;

function builtInLines(experiment: Experiment, run: Run, kind: Kind): string {
  const { text, constants } = simplestFormula(experiment, run, kind);
  return [...constants.map(({ symbol, value }) => `${symbol} = ${short(value, 6)}`), text].join("; ");
}

/** A typed one is left to its editor if it is too long for a caption. */
export function statedFunction(experiment: Experiment, run: Run): string {
  const kind = kindOf(experiment, run, "model");
  const text = kind?.formula ? builtInLines(experiment, run, kind) : String(valueAt(experiment, run, "model.formula"));
  const printed = text.replace(/#.*/g, "").replace(/(?:\^|\*\*)(\d+)(?![\w.^]|\*\*)/g, (_, power) => raised(power));
  const lines = printed.split(/[;\n]/).flatMap((line) => line.trim() || []);
  const last = lines.pop() ?? "";
  const stated = `${last.includes("=") ? "" : "f = "}${last}${lines.length > 0 ? `, where ${listed(lines)}` : ""}.`;
  return stated.length > longestFormula && !kind?.formula ? "" : stated;
}

/** A function's formula, and why there is no optimum or how narrow the valley is around it. */
export function aboutLoss(
  { experiment, selected, info }: Scene,
  facts?: Optimum & { curvature: Curvature | null },
): string {
  const formula = info.task === "function" && statedFunction(experiment, selected.run);
  const condition = info.weightCount === 2 && facts?.curvature?.condition;
  const note = facts?.reason !== "no-formula" && facts?.note;
  return [formula, note, condition && `Condition number ${short(condition, 5)} at the minimum.`]
    .filter(Boolean)
    .join(" ");
}

/** Says whose loss the ground is, where the runs' penalties differ. */
export function aboutPenalty({ experiment, selected: { run } }: Scene): string {
  if (!penaltiesDiffer(experiment)) return "";
  const own = listed(penaltiesOf(experiment, run)) || "no penalty";
  return `This is the loss of ${run.name}, with ${own}; select a run to see its own.`;
}

export function aboutSample({ info, frame: { landscapeRows: rows } }: Scene): string {
  return rows < info.trainingRows ? `Heights from ${sampleOf(rows)}.` : "";
}

export function describeRuns(scene: Scene, optimum?: Optimum): string {
  const { runs, info } = scene;
  const place = (weights: readonly number[], loss: number): string =>
    `${info.weightCount <= mostWeights ? `${vector(weights, 6)}, ` : ""}loss ${short(loss, 6)}`;
  return [
    ...runs.map(({ run, step, evaluation }) => `${run.name} is at ${place(step.weights, evaluation.loss)}.`),
    aboutPenalty(scene),
    ...(optimum?.minima ?? []).map(({ weights, loss }) => `A minimum is at ${place(weights, loss)}.`),
    optimum?.note ?? "",
  ].join(" ");
}

export function askPathTable({ runs }: Scene, ask: Ask): PathTable | undefined {
  return ask("pathTable", { runs: runs.map((run) => runAt(run)), weights: mostWeights })?.value;
}

export function pathNumbers({ runs, info }: Scene, table: PathTable = []): Numbers {
  return {
    columns: ["Run", "Update", ...weightNames(info, mostWeights).map(({ symbol }) => symbol)],
    rows: runs.flatMap(({ run }, i) =>
      (table[i] ?? []).map(({ step, weights }) => [
        run.name,
        count(step),
        ...weights.map((weight) => fixed(weight, 6)),
      ]),
    ),
  };
}
