import { figure, startTable } from "../report.mjs";

export const title = "Cliffs: nanoseconds a row on the engine, as one setting changes";

/** A cliff is a cost this many times its baseline's. */
const CLIFF = 3;

const cross = (models, sizes) => models.flatMap((model) => sizes.map((size) => ({ model, size })));
const MODELS = ["linear", "logistic", "network"];
const USUAL = [...cross(["linear", "logistic"], [1, 50, "all"]), ...cross(["network"], [10, "all"])];

export async function run({ inPage }) {
  const { loadEngine } = await import("../../../dist/engine.js");
  const { groups } = (await loadEngine()).catalog;
  const kinds = (group) => groups[group].kinds.map(({ kind }) => kind);
  const orders = groups.batch.options.find(({ key }) => key === "sampling").choices.map(({ value }) => value);
  const scans = [
    { name: "Optimizer", lines: kinds("optimizer").map((optimizer) => ({ label: optimizer, optimizer })) },
    {
      name: "Schedule",
      lines: [
        ...kinds("schedule").map((kind) => ({ label: kind, schedule: { kind } })),
        { label: "warm-up", schedule: { kind: "constant", warmup: 1e6 } },
      ],
    },
    {
      name: "Sampling",
      columns: USUAL.filter(({ size }) => size !== "all"),
      lines: orders.map((sampling) => ({ label: sampling, sampling })),
    },
    series("Features", "features", [1, 2, 3, 4, 5, 8, 9, 16, 17, 33, 64, 100]),
    series("Rows", "rows", [15, 100, 1001, 10_000, 100_000, 500_000, 1_000_000, 5_000_000]),
    {
      ...series("Batch size", "size", [1, 2, 3, 4, 5, 7, 9, 15, 17, 31, 33, 63, 127, 257, 1001, 4099, 9999]),
      columns: MODELS.map((model) => ({ model })),
    },
  ];

  console.log(
    "Unless varied: 10,000 rows, 2 features, plain SGD, sampling with replacement; the network is 8-8, tanh.",
  );
  console.log(
    `! marks over ${CLIFF}× the first line or, in a series, the line above (allowing for the features added).`,
  );
  for (const { name, lines, columns = USUAL, isSeries } of scans) {
    const print = startTable([name, ...columns.map(({ model, size = "" }) => `${model} ${size}`.trim())], 14);
    const costs = await inPage("scan", { lines, columns });
    const perWeight = costs.map((line, at) => line.map((cost) => cost / (1 + (lines[at].features ?? 0))));
    for (const [at, { label }] of lines.entries()) {
      const baseline = perWeight[isSeries ? Math.max(0, at - 1) : 0];
      const mark = (column) => (perWeight[at][column] > CLIFF * baseline[column] ? "! " : "");
      print([label, ...costs[at].map((cost, column) => mark(column) + figure(cost))]);
    }
  }
}

function series(name, key, values) {
  return { name, isSeries: true, lines: values.map((value) => ({ label: value.toLocaleString("en"), [key]: value })) };
}
