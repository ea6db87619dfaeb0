import type { ProblemSource, TableRows } from "./protocol.ts";
import type { ProblemSetup } from "./setup.generated.ts";
import type { TrainingRun } from "./training-run.ts";
import type { Engine, Problem } from "./types.ts";

/** A problem in the worker, with the runs last trained on it. */
export class Bench {
  runs: TrainingRun[] = [];

  constructor(
    readonly engine: Engine,
    readonly problem: Problem,
  ) {}

  dispose(): void {
    for (const run of this.runs) run.dispose();
    this.problem.dispose();
  }
}

/** What the worker keeps for one lab: the problem being trained, and the one still on screen meanwhile. */
export class Session {
  rows?: TableRows;
  private readonly benches = new Map<string, Bench>();

  constructor(
    private readonly engine: Engine,
    private readonly onEvict: (bench: Bench) => void,
  ) {}

  benchFor({ key, setup }: ProblemSource): Bench {
    const bench = this.benches.get(key) ?? new Bench(this.engine, this.engine.createProblem(this.withRows(setup)));
    this.benches.delete(key);
    this.benches.set(key, bench);
    this.keepNewest(2);
    return bench;
  }

  keepNewest(count: number): void {
    for (const [key, bench] of this.benches) {
      if (this.benches.size <= count) return;
      this.onEvict(bench);
      bench.dispose();
      this.benches.delete(key);
    }
  }

  private withRows(setup: ProblemSetup): ProblemSetup {
    return setup.data?.kind === "table" ? ({ ...setup, data: { ...setup.data, ...this.rows } } as ProblemSetup) : setup;
  }
}
