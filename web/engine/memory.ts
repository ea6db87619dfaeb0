/** What a setup will hold in memory, in bytes, known before it is built. tests/panels/limits.test.ts checks it. */
import { sum } from "d3-array";
import { affordable, imageCopiesBytes } from "./budget.ts";
import { catalog } from "./catalog.generated.ts";
import type { ProblemSetup } from "./setup.generated.ts";
import type { RunOrder } from "./training-run.ts";
import type { Engine, ProblemInfo } from "./types.ts";

/** So few rows need no estimate. */
const fewRows = 10_000;

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** The data with next to no rows, which is enough to count its features. */
function miniature(data: NonNullable<ProblemSetup["data"]>): unknown {
  return data.kind === "table"
    ? { ...data, columns: data.columns?.map(() => [0, 1]), y: [0, 1] }
    : { ...data, rows: 10 };
}

/** The copies that a model lays out for its kernels: rows of doubles, or packs of floats and up to 80 MB of rows. */
function modelBytes(kind: string | undefined, rows: number, columns: number): number {
  const floatRows = rows * 16 * Math.ceil(columns / 4);
  const floats = rows * 4 * columns + (floatRows <= 80e6 ? floatRows : 0);
  const doubles = rows * 8 * columns;
  return kind === "network" ? floats : kind === "logistic" ? floats + doubles : doubles;
}

/** The page's copy and each thread's. Standardising or adding features turns the bytes into doubles. */
function imageBytes(data: Extract<ProblemSetup["data"], { kind: "images" }>): number {
  const pixels = data.pixels?.length ?? 0;
  const expanded = (data.standardize || data.squares || data.sines) && pixels <= catalog.limits.cells;
  return pixels + affordable(imageCopiesBytes, pixels, 1, 3) * pixels * (expanded ? 16 : 1.25);
}

export function dataBytes(engine: Engine, { data, model }: ProblemSetup): number {
  if (data?.kind === "images") return imageBytes(data);
  const rows = Number(data?.kind === "table" ? data.y?.length : data && "rows" in data && data.rows);
  if (!data || !(rows > fewRows && rows <= catalog.limits.rows)) return 0;
  const probe = engine.createProblem({ data: miniature(data), model: { kind: "linear" } } as ProblemSetup);
  const [inputs, features] = [probe.info.inputs.length, probe.info.features.length];
  probe.dispose();
  // The page keeps a table too.
  const given = (inputs + 1) * (data.kind === "table" ? 2 : 1);
  const prepared = features - (data.standardize ? 0 : inputs) + (data.standardizeTarget ? 1 : 0);
  return rows * 8 * (given + prepared) + modelBytes(model?.kind, rows, features + 1);
}

/** Each run's path and checkpoints, as src/train/history.cpp bounds them, its working lists, and a batch's rows. */
export function runBytes({ weightCount, trainingRows }: ProblemInfo, orders: RunOrder[]): number {
  const numbers = clamp(128 * weightCount, 2 ** 19, 2 ** 22) + clamp(96 * weightCount, 2 ** 19, 2 ** 22);
  return sum(orders, ({ setup }) => {
    const sizes = [setup, ...(setup.earlier ?? [])].map(({ batch: { size, sampling = "replacement" } = {} }) =>
      typeof size === "number" && (sampling === "replacement" || size < trainingRows) ? size : 0,
    );
    return 8 * (numbers + 80 * weightCount) + 24 * Math.max(...sizes);
  });
}
