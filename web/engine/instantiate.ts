/** Dresses the compiled core's handles as the engine's interface. */

import type * as Core from "../../build/wasm/core.js";
import createCore, { type ClassHandle, type MainModule } from "../../build/wasm/core.js";
import type { Engine, Problem, Sweep, Trainer } from "./types.ts";

/** The core returns an Error where it refuses. */
function unwrap<Result>(result: Result | Error): Result {
  if (result instanceof Error) throw result;
  return result;
}

/** A handle's methods each take one object, whose keys name the arguments in error messages. */
function hold<Handle extends ClassHandle>(name: string, handle: Handle) {
  const methods = handle as Record<keyof Handle, (args: unknown) => unknown>;
  return {
    call<Result>(method: Exclude<keyof Handle, keyof ClassHandle>, args?: object): Result {
      if (handle.isDeleted()) throw new Error(`This ${name} has been disposed.`);
      return unwrap(methods[method](args) as Result);
    },
    dispose(): void {
      if (!handle.isDeleted()) handle.delete();
    },
  };
}

function trainerOf(handle: Core.Trainer): Trainer {
  const { call, dispose } = hold("trainer", handle);
  return {
    step: () => call("step"),
    run: (updates) => call("run", { updates }),
    loss: () => call("loss"),
    at: (step) => call("at", { step }),
    history: () => call("history"),
    lossCurve: (points) => call("lossCurve", { points }),
    lossNoise: (step) => call("lossNoise", { step }),
    updatesIn: (length) => call("updatesIn", { length }),
    examplesAt: (step) => call("examplesAt", { step }),
    stepAt: (examples) => call("stepAt", { examples }),
    stabilityLimit: () => call("stabilityLimit"),
    reset: () => call("reset"),
    dispose,
  };
}

function sweepOf(handle: Core.Sweep): Sweep {
  const { call, dispose } = hold("sweep", handle);
  return { advance: (examples) => call("advance", { examples }), dispose };
}

function problemOf(handle: Core.Problem): Problem {
  const { call, dispose } = hold("problem", handle);
  return {
    info: call("info"),
    column: (input) => call("column", { input }),
    targets: () => call("targets"),
    createTrainer: (run) => trainerOf(call("createTrainer", run)),
    evaluate: (weights) => call("evaluate", { weights }),
    gradient: (weights) => call("gradient", { weights }),
    lossGrid: (plane, a, b) => call("lossGrid", { plane, a, b }),
    fitPlane: (origin, paths) => call("fitPlane", { origin, paths }),
    predictGrid: (weights, grid) => call("predictGrid", { weights, grid }),
    unitGrids: (weights, grid) => call("unitGrids", { weights, grid }),
    predictRows: (weights, rows) => call("predictRows", { weights, rows }),
    inspectRows: (weights, rows) => call("inspectRows", { weights, rows }),
    optimum: () => call("optimum"),
    curvature: (weights) => call("curvature", { weights }),
    gradientNoise: (weights, request) => call("gradientNoise", { weights, request }),
    createSweep: (run, request) => sweepOf(call("createSweep", { run, request })),
    dispose,
  };
}

export async function instantiateEngine(module: WebAssembly.Module): Promise<Engine> {
  const core = await new Promise<MainModule>((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) =>
      WebAssembly.instantiate(module, imports).then(receive).catch(reject);
    createCore({ instantiateWasm }).then(resolve, reject);
  });
  return {
    catalog: core.catalog(),
    createProblem: (setup) => problemOf(unwrap(core.createProblem(setup))),
    createTrainer: (setup) => trainerOf(unwrap(core.createTrainer(setup))),
    bytesInUse: () => core.bytesInUse(),
  };
}
