import type { JobName, JobRequest, JobResult, ProblemSource, Report, TableRows } from "./protocol.ts";
import { startThread, type Thread } from "./thread.ts";

export interface Listener<Result> {
  result(value: Result): void;
  done?(): void;
  error(message: string): void;
}

/** One engine thread, shared by every lab on the page. It starts when asked and stops with its last session. */
class Lane {
  private thread?: Thread;
  private readonly listeners = new Map<number, Listener<never>>();
  /** Each open session, with the table it last sent. */
  private readonly sessions = new Map<number, TableRows | undefined>();
  private tickets = 0;

  ask(session: number, job: JobName, source: ProblemSource, request: unknown, listener: Listener<never>): () => void {
    const { rows, ...problem } = source;
    const ticket = ++this.tickets;
    this.thread ??= startThread((report) => this.receive(report));
    if (rows && this.sessions.get(session) !== rows) this.thread.send({ type: "rows", session, rows });
    this.sessions.set(session, rows ?? this.sessions.get(session));
    this.listeners.set(ticket, listener);
    this.thread.send({ type: "ask", session, ticket, job, problem, request });
    return () => {
      if (this.listeners.delete(ticket)) this.thread?.send({ type: "cancel", ticket });
    };
  }

  close(session: number): void {
    if (!this.sessions.delete(session)) return;
    if (this.sessions.size > 0) this.thread?.send({ type: "close", session });
    else for (const listener of this.stop()) listener.done?.();
  }

  private stop(): Listener<never>[] {
    const orphans = [...this.listeners.values()];
    this.thread?.stop();
    this.thread = undefined;
    this.sessions.clear();
    this.listeners.clear();
    return orphans;
  }

  private receive(report: Report): void {
    if (report.type === "ready") return;
    if (report.type === "crash") {
      for (const listener of this.stop()) listener.error(`The engine stopped: ${report.message}`);
      return;
    }
    const listener = this.listeners.get(report.ticket);
    if (report.type !== "result") this.listeners.delete(report.ticket);
    if (report.type === "result") listener?.result(report.value as never);
    else if (report.type === "done") listener?.done?.();
    else listener?.error(report.message);
  }
}

/** Lane 0 trains and answers the panels; sweeps spread over the others. */
export const sweepLanes = Math.min(4, Math.max(2, (navigator.hardwareConcurrency ?? 2) - 1));
const lanes = Array.from({ length: 1 + sweepLanes }, () => new Lane());
let sessionCount = 0;

/** A lab's line to the engine. After `close`, the next question opens it again. */
export class Client {
  private readonly session = ++sessionCount;

  /** Starts a job and returns the function that cancels it. */
  ask<Name extends JobName>(
    job: Name,
    problem: ProblemSource,
    request: JobRequest<Name>,
    listener: Listener<JobResult<Name>>,
    lane = 0,
  ): () => void {
    return lanes[lane].ask(this.session, job, problem, request, listener);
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
