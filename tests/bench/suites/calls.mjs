import { figure, startTable } from "../report.mjs";

export const title = "Milliseconds for each of the engine's calls, after a run at batch 50";

const [linear, logistic] = [{ kind: "linear" }, { kind: "logistic" }];
const network = { kind: "network", hidden: [8, 8] };
const halfPlane = (rows) => ({ kind: "half-plane", rows, noise: 1 });

const problems = {
  Crickets: { data: { kind: "crickets" }, model: linear, updates: 10_000 },
  "Line 500k": { data: { kind: "line", rows: 500_000 }, model: linear, updates: 1e6 },
  "Logistic 10k": { data: halfPlane(10_000), model: logistic, updates: 10_000 },
  "Logistic 500k": { data: halfPlane(500_000), model: logistic, updates: 1e6 },
  "Logistic 10k×100": { wide: [10_000, 100], model: logistic, updates: 10_000 },
  "Network 500": { data: { kind: "circle", rows: 500 }, model: network, updates: 10_000 },
  "Network 50k": { data: { kind: "circle", rows: 50_000 }, model: network, updates: 10_000 },
};

export async function run({ inPage }) {
  console.log("Columns give the rows (× features). The run is 10,000 updates, or a million on 500k rows.");
  const columns = [];
  for (const problem of Object.values(problems)) columns.push(await inPage("calls", problem));
  const print = startTable(["Call", ...Object.keys(problems)], 30);
  for (const [at, [name]] of columns[0].entries()) print([name, ...columns.map((times) => figure(times[at][1]))]);
}
