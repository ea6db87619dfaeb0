import { benchCore } from "../../../tools/build-core.mjs";
import { figure, startTable } from "../report.mjs";

export const title = "The native build";

export function run() {
  const results = benchCore();
  const print = startTable(["Workload", "Nanoseconds a row"]);
  for (const { workload, perRow } of results) print([workload, figure(perRow)]);
}
