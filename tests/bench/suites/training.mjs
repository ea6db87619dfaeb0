import { figure, startTable } from "../report.mjs";

export const title = "Training beside the peers, on one thread";

const PEERS = ["JavaScript", "TensorFlow.js", "ConvNetJS"];
/** The lecture's batch run fails the benchmark below this ratio. */
const FLOOR = 12;

const logistic = (rows, size, updates = 10_000) => ({
  label: `Logistic, ${rows.toLocaleString("en")} rows, batch ${size}`,
  data: { kind: "half-plane", rows },
  model: { kind: "logistic" },
  batch: { size, sampling: "replacement" },
  rate: 0.05,
  updates,
});

const network = (width, size) => ({
  label: `Network 2-${width}-${width}-1, batch ${size}`,
  data: { kind: "circle", rows: 500 },
  model: { kind: "network", hidden: [width, width], activation: "tanh", loss: "cross-entropy" },
  batch: { size, sampling: "replacement" },
  rate: 0.03,
  updates: 10_000,
});

const line = (rows) => ({
  label: `Line, ${rows.toLocaleString("en")} rows, batch 1, reshuffled`,
  data: { kind: "line", rows },
  model: { kind: "linear" },
  batch: { size: 1, sampling: "reshuffle" },
  rate: 5e-6,
  updates: 10 * rows,
});

const lecture = { Batch: logistic(10_000, "all"), SGD: logistic(10_000, 1), "Mini-batch 50": logistic(10_000, 50) };

/** Each workload is followed by its neighbours, at which the same ratios should hold. */
const groups = [
  { required: 15, aim: 28, workloads: [lecture.Batch, logistic(3001, "all"), logistic(30_000, "all", 3000)] },
  { required: 6, aim: 12, workloads: [lecture["Mini-batch 50"], logistic(10_000, 37), logistic(10_000, 100)] },
  { required: 6, aim: 12, workloads: [network(8, 10), network(8, 7), network(8, 32), network(6, 10), network(12, 10)] },
  { required: 1.25, aim: 2, workloads: [lecture.SGD, logistic(1000, 1), logistic(100_000, 1, 100_000)] },
  { required: 1, aim: 2, workloads: [line(500_000), line(200_000), line(1_000_000)] },
];

export async function run({ inPage }) {
  console.log("Nanoseconds a row (at batch 1, a step): medians of 7 warm rounds. The ratio is to the fastest peer.");
  const print = startTable(["Workload", "Engine", ...PEERS, "Ratio", "Required", "Aim", "Verdict"], 44);
  const results = new Map();
  for (const { required, aim, workloads } of groups) {
    for (const [at, workload] of workloads.entries()) {
      const { engine, peers } = await inPage("race", workload);
      const ratio = Math.min(...peers.map(({ perRow }) => perRow)) / engine.perRow;
      results.set(workload, { engine, peers, ratio });
      print([
        (at > 0 ? "  " : "") + workload.label,
        ...[engine, ...peers].map(({ perRow }) => figure(perRow)),
        // Rounded down, so that a near miss never reads as the required figure.
        `${(Math.floor(100 * ratio) / 100).toFixed(2)}×`,
        `${required}×`,
        `${aim}×`,
        ratio >= aim ? "aim met" : ratio >= required ? "met" : "MISSED",
      ]);
    }
  }
  printLecture(results);
  printFaults(results);
  if (results.get(lecture.Batch).ratio < FLOOR) {
    console.error(`\nThe lecture's batch run is less than ${FLOOR} times as fast as the fastest peer.`);
    process.exitCode = 1;
  }
}

function printLecture(results) {
  const print = startTable(["The lecture's 10,000 updates, ms", "Engine", ...PEERS]);
  for (const [name, workload] of Object.entries(lecture)) {
    const { engine, peers } = results.get(workload);
    print([
      name,
      figure(engine.milliseconds),
      ...peers.map((peer) => (peer.whole ? "" : "~") + figure(peer.milliseconds)),
    ]);
  }
  console.log("~ Scaled up from the run's first tenth of a second or so.");
}

function printFaults(results) {
  const faults = [...results].flatMap(([{ label }, { peers }]) =>
    peers.flatMap(({ fault }, at) => (fault ? `${PEERS[at]} DISAGREES on "${label}": ${fault}.` : [])),
  );
  const agreed =
    "Every peer matched the engine's losses and weights on the same rows, and its loss after the timed run.";
  console.log(`\n${faults.join("\n") || agreed}`);
}
