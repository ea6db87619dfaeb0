import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { median } from "../browser/timing.mjs";
import { figure, startTable } from "../report.mjs";

export const title = "The page, at 1366×768";

const viewport = { width: 1366, height: 768 };
const halfPlane = (rows) => ({ kind: "half-plane", rows });

/** Runs in the page: when the jobs behind the plots first have something to show, and when the runs are whole too. */
async function watchOpening(jobs) {
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const element = document.querySelector("descent-lab");
  const whole = element.ready.then(() => performance.now());
  const { client } = element.lab;
  const ask = client.ask.bind(client);
  const awaited = new Set(jobs);
  await new Promise((resolve) => {
    client.ask = (job, problem, request, listener, lane) => {
      const result = (value) => {
        listener.result(value);
        if (awaited.delete(job) && awaited.size === 0) resolve();
      };
      return ask(job, problem, request, { ...listener, result }, lane);
    };
  });
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return { first: performance.now(), whole: await whole };
}

async function openFullLab({ browser, origin }) {
  const page = await browser.newPage({ viewport });
  await page.goto(`${origin}/dist/index.html`);
  await page.getByRole("button", { name: "Full lab" }).click();
  return page;
}

/** The storage of a browser that remembers the full lab. */
async function returningVisitor(bench) {
  const page = await openFullLab(bench);
  const storageState = await page.context().storageState();
  await page.close();
  return storageState;
}

async function opening({ browser, origin }, print, screen, jobs, storageState) {
  const rounds = [];
  for (let round = 0; round < 7; round++) {
    const page = await browser.newPage({ viewport, storageState });
    // A new browser window is busy with itself at first.
    await page.waitForTimeout(500);
    await page.addInitScript(`window.opened = (${watchOpening})(${JSON.stringify(jobs)})`);
    await page.goto(`${origin}/dist/index.html`);
    rounds.push(await page.evaluate(() => window.opened));
    await page.close();
  }
  print(`${screen}: a picture in every plot, ms`, median(rounds.map(({ first }) => first)), "≤ 400");
  print(`${screen}: ready, with whole runs, ms`, median(rounds.map(({ whole }) => whole)), "");
}

/** Runs `measure` in a fresh full lab. `call` reaches the functions of browser/lab.mjs in it. */
export async function onPage(bench, measure) {
  const page = await openFullLab(bench);
  const call = (name, argument) =>
    page.evaluate(
      async ([name, argument]) => (await import("/tests/bench/browser/lab.mjs"))[name](argument),
      [name, argument],
    );
  await call("load", {});
  await measure(call, page);
  await page.close();
}

async function response(call, print) {
  for (const control of ["Learning rate", "Label noise"]) {
    const { first, whole } = await call("edit", control);
    print(`${control}: first new frame, ms`, first, "≤ 50");
    print(`${control}: all three runs, ms`, whole, "≤ 100");
  }
  print("32×32 sweep, batch 50, 10,000 updates, ms", await call("sweep", "rate-beta"), "≤ 2,000");
  await call("load", { length: { updates: 100_000 } });
  print("Ten times the updates: first new frame, ms", (await call("edit", "Learning rate")).first, "≤ 50");
}

async function motion(call, print, rows) {
  const label = `${rows.toLocaleString("en")} rows`;
  await call("load", { data: halfPlane(rows) });
  for (const how of ["play", "scrub"]) {
    const { rate, longest } = await call("animate", how);
    print(`${label}, ${how}: new frames a second`, rate, "60");
    print(`${label}, ${how}: longest task over 50 ms`, longest || null, "none");
  }
  const { first, last } = await call("landscape");
  print(`${label}, landscape: first, ms`, first, "≤ 100");
  print(`${label}, landscape: sharp, ms`, last, "");
}

async function growth(call, print) {
  const usual = await call("train", {});
  const rows = await call("train", { data: halfPlane(100_000) });
  const updates = await call("train", { data: halfPlane(10_000), length: { updates: 100_000 } });
  print("Ten times the rows: time, ×", rows.ms / usual.ms, "≤ 10");
  print("Ten times the updates: time, ×", updates.ms / usual.ms, "≤ 10");
  const longest = await call("train", { data: halfPlane(100), length: { updates: 1_000_000 } });
  for (const [length, { bytes }] of Object.entries({ "10,000": usual, "100,000": updates, "1,000,000": longest })) {
    print(`History of three runs of ${length} updates, KB`, bytes / 1000, "flat");
  }
}

async function upkeep(call, page, print) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const metric = async (wanted) =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === wanted).value;
  const megabytes = async (edits) => {
    const engine = await call("editOften", edits);
    await session.send("HeapProfiler.collectGarbage");
    return [engine / 1e6, (await metric("JSHeapUsedSize")) / 1e6];
  };
  await call("load", { data: halfPlane(2000), length: { updates: 1000 } });
  const [before, after] = [await megabytes(250), await megabytes(1000)];
  print("1,000 edits: engine's heap grows by, MB", after[0] - before[0], "flat");
  print("1,000 edits: page's heap grows by, MB", after[1] - before[1], "flat");
  await page.waitForTimeout(2000);
  const busy = await metric("ProcessTime");
  await page.waitForTimeout(3000);
  print("Idle: CPU of page and workers, %", (100 * ((await metric("ProcessTime")) - busy)) / 3, "0");
}

/** The resident memory of the largest tab, its workers included. */
async function tabMegabytes(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const tabs = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const kilobytes = execFileSync("ps", ["-o", "rss=", "-p", tabs.join()], { encoding: "utf8" }).trim().split(/\s+/);
  return (Math.max(...kilobytes) * 1024) / 1e6;
}

export async function images(bench, print) {
  const rounds = [];
  for (let round = 0; round < 5; round++) {
    await onPage(bench, async (call) => {
      rounds.push({ ...(await call("mnist")), memory: await tabMegabytes(bench.browser) });
      if (round === 0) print("MNIST, play: new frames a second", (await call("animate", "play")).rate, "");
    });
  }
  const typical = (name) => median(rounds.map((round) => round[name]));
  print("MNIST: loading its side file, ms", typical("load"), "");
  print("MNIST: from loaded to trained on screen, ms", typical("train"), "≤ 1,000");
  print("MNIST: held-out accuracy, %", 100 * typical("accuracy"), "≥ 97");
  print("MNIST: the tab's memory, MB", typical("memory"), "≤ 1,000");
}

export async function run(bench) {
  const printRow = startTable(["Figure", "Measured", "Goal"], 48);
  const print = (name, value, goal) => printRow([name, figure(value), goal]);
  print(
    "index.html, gzipped, KB",
    gzipSync(readFileSync(new URL("../../../dist/index.html", import.meta.url))).length / 1000,
    "≤ 550",
  );
  await opening(bench, print, "Overview", ["points", "fit"]);
  await opening(bench, print, "Full lab", ["points", "fit", "landscape"], await returningVisitor(bench));
  await onPage(bench, (call) => response(call, print));
  for (const rows of [10_000, 500_000]) await onPage(bench, (call) => motion(call, print, rows));
  await onPage(bench, (call) => growth(call, print));
  await onPage(bench, (call, page) => upkeep(call, page, print));
  await images(bench, print);
}
