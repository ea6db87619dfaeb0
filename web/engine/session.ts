import { NeedsOwnThread, rebuildableBytes, refuseBulky, sharedBytes } from "./budget.ts";
import { dataBytes } from "./memory.ts";
import type { JobName, ProblemSource, Rows } from "./protocol.ts";
import type { ProblemSetup } from "./setup.generated.ts";
import type { Engine } from "./types.ts";
import { Workspace } from "./workspace.ts";

/** What the worker keeps for one lab: the problem being trained, and the one still on screen meanwhile. */
export class Session {
  rows?: Rows;
  readonly asked = new Set<JobName>();
  private readonly workspaces = new Map<string, Workspace>();

  constructor(
    private readonly engine: Engine,
    private readonly onEvict: (workspace: Workspace) => void,
  ) {}

  workspaceFor({ key, setup }: ProblemSource, shared: boolean): Workspace {
    const workspace = this.workspaces.get(key) ?? this.build(this.withRows(setup), shared);
    this.workspaces.delete(key);
    this.workspaces.set(key, workspace);
    this.keepNewest(2);
    return workspace;
  }

  keepNewest(count: number): void {
    for (const [key, workspace] of this.workspaces) {
      if (this.workspaces.size <= count) return;
      this.onEvict(workspace);
      workspace.dispose();
      this.workspaces.delete(key);
    }
  }

  private build(setup: ProblemSetup, shared: boolean): Workspace {
    const bytes = dataBytes(this.engine, setup);
    refuseBulky(bytes);
    if (shared && bytes > sharedBytes.data) throw new NeedsOwnThread(true);
    const small = bytes < rebuildableBytes ? setup : undefined;
    const workspace = new Workspace(this.engine, this.engine.createProblem(setup), shared, bytes, small);
    // A thread of its own builds no second problem, and the engine has copied the rows.
    if (!shared) this.rows = undefined;
    return workspace;
  }

  private withRows(setup: ProblemSetup): ProblemSetup {
    const given = ["table", "images"].includes(setup.data?.kind ?? "");
    return given ? ({ ...setup, data: { ...setup.data, ...this.rows } } as ProblemSetup) : setup;
  }
}
