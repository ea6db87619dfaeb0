/** What each kind of sweep trains. */
import type { RunSetup } from "../../engine/setup.generated.ts";
import type { Interval, SweepRequest } from "../../engine/types.ts";
import type { SweepName } from "../../experiment/experiment.ts";
import { seedsOf } from "../../experiment/orders.ts";
import type { ShownRun } from "../../experiment/picture.ts";
import { optionsOf } from "../../experiment/settings.ts";
import type { Scene } from "../plot-panel.ts";

export interface Dimension {
  option: string;
  label: string;
  values: number[];
  log: boolean;
}

export interface Plan {
  run: ShownRun;
  dimensions: Dimension[];
  /** A rule that stands in for the run's, which lacks the swept option. */
  rule?: string;
  request: SweepRequest & { setup: RunSetup };
}

const side = 32;

function geometric([low, high]: Interval, count: number, round: (value: number) => number): number[] {
  return [...new Set(Array.from({ length: count }, (_, i) => round(low * (high / low) ** (i / (count - 1)))))];
}

/** The experiment's own range if it has one, else some decades that end at `top`. */
function rates({ experiment, info }: Scene, top: number): Dimension {
  const end = 10 ** (Math.ceil(2 * Math.log10(top)) / 2);
  const range = experiment.view.ranges["optimizer.rate"] ?? [end / (info.task === "function" ? 1e3 : 1e4), end];
  const values = geometric([Math.max(range[0], range[1] / 1e9), range[1]], side, (rate) => Number(rate.toPrecision(3)));
  return { option: "optimizer.rate", label: "learning rate", values, log: true };
}

function batchSizes({ info }: Scene, most: number): Dimension {
  return {
    option: "batch.size",
    label: "batch size",
    values: geometric([1, Math.min(most, info.trainingRows)], side, Math.round),
    log: true,
  };
}

function betas({ experiment }: Scene, { run }: ShownRun): { dimension: Dimension; rule?: string } {
  const own = optionsOf(experiment, run, "optimizer").find(({ key }) => ["beta", "beta1", "rho"].includes(key));
  const values = Array.from({ length: side }, (_, i) => Number(((0.992 * i) / (side - 1)).toFixed(3)));
  const label = own ? `${own.label.toLowerCase()} ${own.symbol}` : "momentum β";
  return {
    dimension: { option: `optimizer.${own?.key ?? "beta"}`, label, values, log: false },
    rule: own ? undefined : "momentum",
  };
}

function plan(run: ShownRun, dimensions: Dimension[], extra: { rule?: string; at?: number[] } = {}): Plan {
  const setup = structuredClone(run.order.setup) as Record<string, Record<string, unknown> | undefined>;
  if (extra.rule) setup.optimizer = { kind: extra.rule, convention: setup.optimizer?.convention };
  // Without the run's own values for what is swept, adopting a cell leaves the sweep as it is.
  for (const [group, key] of dimensions.map(({ option }) => option.split("."))) {
    if (key) setup[group] = { ...setup[group], [key]: undefined };
    if (group === "batch" || group === "optimizer")
      setup[group] = Object.fromEntries(Object.entries(setup[group] ?? {}).sort());
  }
  const vary = dimensions.map(({ option, values }) => ({ option, values }));
  return {
    run,
    dimensions,
    rule: extra.rule,
    request: { setup: setup as RunSetup, length: run.order.length, vary, at: extra.at },
  };
}

function seedPlan({ experiment }: Scene, run: ShownRun): Plan {
  const at = [...new Set(Array.from({ length: 41 }, (_, i) => Math.round(run.planned.updates * (i / 40) ** 1.5)))];
  return plan(run, [{ ...seedsOf(experiment, run.run), label: "seed", log: false }], { at });
}

/** `stableRate` is plain descent's limit at the minimum, if there is one. Rates are swept to a little beyond it. */
export function plansFor(scene: Scene, name: SweepName, stableRate: number | null): Plan[] {
  const { runs, selected } = scene;
  const plain = (name === "rate" ? runs : [selected]).every(
    ({ order }) => (order.setup.optimizer?.kind ?? "sgd") === "sgd",
  );
  const rate = rates(scene, stableRate ? stableRate * (plain && name !== "rate-beta" ? 2 : 20) : 10);
  if (name === "rate") return runs.map((run) => plan(run, [rate]));
  if (name === "batch") return [plan(selected, [batchSizes(scene, 1024)])];
  if (name === "seeds") return runs.map((run) => seedPlan(scene, run));
  if (name === "rate-batch") return [plan(selected, [rate, batchSizes(scene, 256)])];
  const { dimension, rule } = betas(scene, selected);
  return [plan(selected, [rate, dimension], { rule })];
}
