import { compileCore } from "./compile.ts";
import type { Order, Port, Report } from "./protocol.ts";
import serve from "./worker.ts?function";

export interface Thread {
  send(order: Order): void;
  stop(): void;
}

interface Endpoint {
  port: Port<Order, Report>;
  stop(): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;
let workerUrl: string | undefined;

function inWorker(onError: (message: string) => void): Endpoint {
  // A blob, because a worker's script cannot come from another origin or from a file on disk.
  workerUrl ??= URL.createObjectURL(new Blob([`(${serve})(self)`], { type: "text/javascript" }));
  const worker = new Worker(workerUrl);
  worker.onerror = (event) => {
    event.preventDefault();
    onError(event.message ?? "the worker stopped");
  };
  return { port: worker, stop: () => worker.terminate() };
}

function onPage(): Endpoint {
  const { port1, port2 } = new MessageChannel();
  serve(port2);
  return { port: port1, stop: () => port1.close() };
}

/** Starts an engine in a worker or, where the host forbids workers, on the page. Orders wait until it is ready. */
export function startThread(onReport: (report: Report) => void): Thread {
  let endpoint: Endpoint | undefined;
  let waiting: Order[] | undefined = [];
  let stopped = false;

  function connect(open: (onError: (message: string) => void) => Endpoint, module: WebAssembly.Module): Promise<void> {
    return new Promise((resolve, reject) => {
      if (stopped) return;
      endpoint?.stop();
      const crash = (message: string): void =>
        waiting ? reject(new Error(message)) : onReport({ type: "crash", message });
      endpoint = open(crash);
      endpoint.port.onmessage = ({ data }) => {
        if (data.type === "ready") resolve();
        else if (data.type === "crash") crash(data.message);
        else onReport(data);
      };
      endpoint.port.postMessage({ type: "start", module });
    });
  }

  compiled ??= compileCore();
  compiled
    .then((module) => connect(inWorker, module).catch(() => connect(onPage, module)))
    .then(
      () => {
        for (const order of waiting ?? []) endpoint?.port.postMessage(order);
        waiting = undefined;
      },
      (error: Error) => onReport({ type: "crash", message: error.message }),
    );

  return {
    send: (order) => (waiting ? waiting.push(order) : endpoint?.port.postMessage(order)),
    stop: () => {
      stopped = true;
      endpoint?.stop();
    },
  };
}
