/** Dresses the compiled core's handles as the engine's interface. */

import createCore, { type ClassHandle, type MainModule } from "../../build/wasm/core.js";
import type { Progress, Results } from "./results.generated.ts";
import { divergences, EngineError, optimumReasons, type Refusal } from "./sentences.ts";
import type { Engine, Problem, Sweep, Trainer } from "./types.ts";

/** The core returns an Error where it refuses. */
export function unwrap<Result>(result: Result | Error): Result {
  if (result instanceof Error) throw new EngineError(result.cause as Refusal);
  return result;
}

/** A handle's methods each take one object, whose keys name the arguments in refusals. */
export function hold<Name extends keyof Results>(name: Name, handle: unknown) {
  const methods = handle as ClassHandle & Record<keyof Results[Name], (args: unknown) => unknown>;
  return {
    call<Method extends keyof Results[Name]>(method: Method, args?: object): Results[Name][Method] {
      if (methods.isDeleted()) throw new EngineError({ code: "disposed", path: name.toLowerCase(), values: {} });
      return unwrap(methods[method](args)) as Results[Name][Method];
    },
    dispose(): void {
      if (!methods.isDeleted()) methods.delete();
    },
  };
}

function withCause<Result extends Progress>(result: Result): Result & { cause: string | null } {
  return Object.assign(result, { cause: result.divergence && divergences[result.divergence] });
}

function trainerOf(handle: unknown): Trainer {
  const { call, dispose } = hold("Trainer", handle);
  return {
    step: () => withCause(call("step")),
    run: (updates) => withCause(call("run", { updates })),
    loss: () => call("loss"),
    at: (step) => withCause(call("at", { step })),
    seek: (step, most) => call("seek", { step, most }),
    history: (options = { path: true }) => call("history", options),
    pathPoint: (index) => call("pathPoint", { index }),
    projectPath: (plane) => call("projectPath", { plane }),
    lossCurve: (points, most = 1e9) => call("lossCurve", { points, most }),
    lossNoise: (step) => call("lossNoise", { step }),
    measure: (name, step) => call("measure", { name, step }),
    updatesIn: (length) => call("updatesIn", { length }),
    examplesAt: (step) => call("examplesAt", { step }),
    stepAt: (examples) => call("stepAt", { examples }),
    updateCost: () => call("updateCost"),
    stabilityLimit: () => call("stabilityLimit"),
    reset: () => call("reset"),
    dispose,
  };
}

function sweepOf(handle: unknown): Sweep {
  const { call, dispose } = hold("Sweep", handle);
  return { advance: (examples) => call("advance", { examples }), dispose };
}

function problemOf(handle: unknown): Problem {
  const { call, dispose } = hold("Problem", handle);
  return {
    info: call("info"),
    sample: (rows) => problemOf(call("sample", { rows })),
    withPenalty: (penalty) => problemOf(call("withPenalty", { penalty })),
    column: (input, rows) => call("column", { input, rows }),
    inputRows: (rows) => call("inputRows", { rows }),
    targets: (rows) => call("targets", { rows }),
    createTrainer: (run) => trainerOf(call("createTrainer", run)),
    evaluate: (weights) => call("evaluate", { weights }),
    gradient: (weights) => call("gradient", { weights }),
    lossGrid: (plane, a, b) => call("lossGrid", { plane, a, b }),
    fitPlane: (origin, paths) => call("fitPlane", { origin, paths }),
    predictGrid: (weights, grid) => call("predictGrid", { weights, grid }),
    scoreGrid: (weights, grid) => call("scoreGrid", { weights, grid }),
    unitGrids: (weights, grid) => call("unitGrids", { weights, grid }),
    predictRows: (weights, rows) => call("predictRows", { weights, rows }),
    predictInputs: (weights, inputs) => call("predictInputs", { weights, inputs }),
    confusion: (weights, options) => call("confusion", { weights, ...options }),
    scoreRows: (weights, rows) => call("scoreRows", { weights, rows }),
    inspectRows: (weights, rows) => call("inspectRows", { weights, rows }),
    optimum() {
      const optimum = call("optimum");
      return optimum.reason ? { ...optimum, note: optimumReasons[optimum.reason] } : optimum;
    },
    curvature: (weights) => call("curvature", { weights }),
    sharpness: (weights) => call("sharpness", { weights }),
    checkGradient: (weights) => call("checkGradient", { weights }),
    gradientNoise: (weights, request) => call("gradientNoise", { weights, request }),
    createSweep: (run, request) => sweepOf(call("createSweep", { run, request })),
    dispose,
  };
}

export function instantiateCore(module: WebAssembly.Module): Promise<MainModule> {
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) =>
      WebAssembly.instantiate(module, imports).then(receive).catch(reject);
    createCore({ instantiateWasm }).then(resolve, reject);
  });
}

export async function instantiateEngine(module: WebAssembly.Module): Promise<Engine> {
  const core = await instantiateCore(module);
  let catalog: Engine["catalog"] | undefined;
  return {
    // Describing every option takes longer than starting does, and the page's worker never asks.
    get catalog() {
      catalog ??= core.catalog() as Engine["catalog"];
      return catalog;
    },
    createProblem: (setup) => problemOf(unwrap(core.createProblem(setup))),
    createTrainer: (setup) => trainerOf(unwrap(core.createTrainer(setup))),
    bytesInUse: () => core.bytesInUse(),
  };
}
