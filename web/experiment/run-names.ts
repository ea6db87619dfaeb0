/** Runs named after their rule or batch size keep up with those settings. */
import { catalog } from "../engine/catalog.generated.ts";
import type { Experiment, Run } from "./experiment.ts";
import { valueAt } from "./settings.ts";

export function ruleName(kind: unknown): string {
  return kind === "sgd"
    ? "Plain descent"
    : (catalog.groups.optimizer.kinds.find((rule) => rule.kind === kind)?.label ?? "");
}

function descriptions(experiment: Experiment, run: Run): string[] {
  const size = valueAt(experiment, run, "batch.size");
  return [
    ruleName(valueAt(experiment, run, "optimizer.kind")),
    size === "all" ? "Batch" : size === 1 ? "SGD" : "Mini-batch",
  ];
}

/** The stem itself, or with the first number from `first` on that none of the runs has. */
export function unusedName(runs: readonly Run[], stem: string, first = 1): string {
  for (let count = first; ; count++) {
    const name = count === 1 ? stem : `${stem} ${count}`;
    if (runs.every((run) => run.name !== name)) return name;
  }
}

/** Renames the runs whose names described them before a change of settings, and no longer do. */
export function followNames(before: Experiment, after: Experiment): Experiment {
  const runs = [...after.runs];
  after.runs.forEach((run, i) => {
    const stem = run.name.replace(/ \d$/, "");
    const fitting = descriptions(after, run)[descriptions(before, before.runs[i]).indexOf(stem)];
    if (fitting && fitting !== stem) runs[i] = { ...run, name: unusedName(runs, fitting) };
  });
  return runs.some((run, i) => run !== after.runs[i]) ? { ...after, runs } : after;
}
