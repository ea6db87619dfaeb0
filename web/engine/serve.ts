import { least, min } from "d3-array";
import { NeedsOwnThread } from "./budget.ts";
import { instantiateEngine } from "./instantiate.ts";
import { jobs } from "./jobs/index.ts";
import type { Frame } from "./jobs/train.ts";
import { longList, pack, unpack } from "./long-lists.ts";
import type { JobName, Order, Port, Report } from "./protocol.ts";
import { EngineError } from "./sentences.ts";
import { Session } from "./session.ts";
import type { Engine } from "./types.ts";
import type { Workspace } from "./workspace.ts";

interface Task {
  ticket: number;
  workspace: Workspace;
  steps: Generator<unknown>;
  /** Milliseconds used, over the task's share of the time. The task that has used least goes next. */
  used: number;
  share: number;
  /** Milliseconds for which it may still go before the others, unless it answers sooner. */
  headStart: number;
  asked: number;
  resting?: boolean;
}

const sliceMs = 6;
const paintMs = 30;
/** For a lab's first question of a kind, as its panel is blank until the answer. */
const headStartMs = 100;
/** The other questions follow from these jobs' answers, so they get most of the time until one is complete. */
const leadingJobs: JobName[] = ["train", "moment"];

/** Runs jobs in short slices, so that a newer request is never kept waiting. Works in a worker and on a page. */
class Server {
  private readonly sessions = new Map<number, Session>();
  private readonly tasks = new Map<number, Task>();
  // Unlike a timer, a message lets other messages through without adding a delay.
  private readonly alarm = new MessageChannel();
  private scheduled = false;
  /** When the page was last told that work goes on. */
  private lastSign = 0;

  constructor(
    private readonly engine: Engine,
    private readonly port: Port<Report, Order>,
  ) {
    this.alarm.port2.onmessage = () => this.work();
  }

  receive(order: Order): void {
    switch (order.type) {
      case "rows":
        this.session(order.session).rows = order.rows;
        break;
      case "ask":
        if (order.job === "train") this.port.postMessage({ type: "heard" });
        this.attempt(order.ticket, () => {
          const session = this.session(order.session);
          const workspace = session.workspaceFor(order.problem, order.shared);
          const steps = jobs[order.job](workspace, unpack(order.request) as never);
          const share = leadingJobs.includes(order.job) ? 12 : 1;
          // A newcomer goes next, but has no claim to the time that others used before it came.
          const used = (min(this.tasks.values(), (task) => task.used) ?? 0) - 1;
          const headStart = session.asked.has(order.job) ? 0 : headStartMs;
          session.asked.add(order.job);
          this.tasks.set(order.ticket, {
            ticket: order.ticket,
            workspace,
            steps,
            used,
            share,
            headStart,
            asked: performance.now(),
          });
        });
        break;
      case "cancel":
        this.end(order.ticket);
        break;
      case "close":
        this.sessions.get(order.session)?.keepNewest(0);
        this.sessions.delete(order.session);
        break;
    }
    this.schedule();
  }

  private session(id: number): Session {
    const session = this.sessions.get(id) ?? new Session(this.engine, (workspace) => this.abandon(workspace));
    this.sessions.set(id, session);
    return session;
  }

  private abandon(workspace: Workspace): void {
    for (const task of this.tasks.values()) if (task.workspace === workspace) this.end(task.ticket);
  }

  private end(ticket: number): void {
    this.tasks.get(ticket)?.steps.return(undefined);
    if (this.tasks.delete(ticket)) this.port.postMessage({ type: "done", ticket });
  }

  private schedule(): void {
    if (this.scheduled || this.tasks.size === 0) return;
    this.scheduled = true;
    this.alarm.port1.postMessage(null);
  }

  private work(): void {
    this.scheduled = false;
    const tasks = [...this.tasks.values()].filter(({ resting }) => !resting);
    const task = tasks.find(({ headStart }) => headStart > 0) ?? least(tasks, ({ used }) => used);
    if (!task) return;
    const start = performance.now();
    this.attempt(task.ticket, () => {
      do {
        const { done, value } = task.steps.next();
        if (done) return this.end(task.ticket);
        if (value !== undefined) return this.report(task, value);
      } while (performance.now() - start < sliceMs);
    });
    if (start > this.lastSign + 1000) {
      this.lastSign = start;
      this.port.postMessage({ type: "busy" });
    }
    const ms = performance.now() - start;
    if (task.headStart > 0) task.headStart -= ms;
    else task.used += ms / task.share;
    this.schedule();
  }

  private report(task: Task, result: unknown): void {
    const { ticket, workspace } = task;
    task.headStart = 0;
    if (task.share > 1 && (result as Partial<Frame>).complete) this.giveWay(task);
    const packed = workspace.problem.info.weightCount > longList;
    const [value, buffers] = packed ? pack(result) : [result, []];
    this.port.postMessage({ type: "result", ticket, value, packed }, buffers);
  }

  /** Whole runs lack only detail, which can wait for the page to paint them: a device may have no core to spare. */
  private giveWay(task: Task): void {
    task.share = 1;
    task.resting = true;
    const resume = (): void => {
      task.resting = false;
      this.schedule();
    };
    setTimeout(resume, Math.min(paintMs, (performance.now() - task.asked) / 3));
  }

  private attempt(ticket: number, action: () => void): void {
    try {
      action();
    } catch (error) {
      const { message } = error as Error;
      // After a trap the engine's memory cannot be trusted.
      const crashed = error instanceof WebAssembly.RuntimeError;
      if (crashed) this.tasks.clear();
      this.tasks.delete(ticket);
      const refusal = error instanceof EngineError ? { ...error } : undefined;
      if (error instanceof NeedsOwnThread) this.port.postMessage({ type: "declined", ticket, alone: error.alone });
      else this.port.postMessage(crashed ? { type: "crash", message } : { type: "error", ticket, message, refusal });
    }
  }
}

export function serve(port: Port<Report, Order>): void {
  const early: Order[] = [];
  port.postMessage({ type: "busy" });
  port.onmessage = async ({ data }) => {
    if (data.type !== "start") return void early.push(data);
    try {
      const server = new Server(await instantiateEngine(data.module), port);
      port.onmessage = (event) => server.receive(event.data);
      port.postMessage({ type: "ready" });
      for (const order of early.splice(0)) server.receive(order);
    } catch (error) {
      port.postMessage({ type: "crash", message: (error as Error).message });
    }
  };
}
