import { Lane, type Listener } from "./lane.ts";
import type { JobName, JobRequest, JobResult, ProblemSource } from "./protocol.ts";

/** Lane 0 trains and answers the panels; sweeps spread over the others. */
export const sweepLanes = Math.min(4, Math.max(2, (navigator.hardwareConcurrency ?? 2) - 1));
const lanes = Array.from({ length: 1 + sweepLanes }, () => new Lane());
let sessionCount = 0;

/** A lab's line to the engine. After `close`, the next question opens it again. */
export class Client {
  private readonly session = ++sessionCount;

  constructor(private readonly onRestart: (cause: string) => void) {}

  /** Starts a job and returns the function that cancels it. */
  ask<Name extends JobName>(
    job: Name,
    problem: ProblemSource,
    request: JobRequest<Name>,
    listener: Listener<JobResult<Name>>,
    lane = 0,
  ): () => void {
    const { rows, ...source } = problem;
    const { session, onRestart } = this;
    return lanes[lane].ask({ order: { session, job, problem: source, request }, rows, listener, onRestart });
  }

  /** A job's last result. */
  answer<Name extends JobName>(job: Name, problem: ProblemSource, request: JobRequest<Name>): Promise<JobResult<Name>> {
    return new Promise((resolve, reject) => {
      let last: JobResult<Name> | undefined;
      this.ask(job, problem, request, {
        result: (value) => {
          last = value;
        },
        done: () => (last === undefined ? reject(new Error("The experiment changed meanwhile.")) : resolve(last)),
        error: (message) => reject(new Error(message)),
      });
    });
  }

  close(): void {
    for (const lane of lanes) lane.close(this.session);
  }
}
