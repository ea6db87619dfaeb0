import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../../web/engine/serve.ts";

/** Jobs whose request is the milliseconds that they take, on a clock that only they move. */
const clock = vi.hoisted(() => ({ now: 0 }));
vi.mock("../../web/engine/jobs/index.ts", () => {
  function* job(_workspace, ms) {
    for (let spent = 0; spent < ms; spent++) yield void clock.now++;
    yield clock.now;
  }
  function* train(workspace, ms) {
    for (const time of job(workspace, ms)) yield time && { time, complete: true };
    // The detail that follows whole runs.
    if (ms > 1) yield* job(workspace, 1e6);
  }
  return { jobs: { train, fit: job, landscape: job } };
});
vi.mock("../../web/engine/instantiate.ts", () => ({
  instantiateEngine: async () => ({ createProblem: () => ({ info: { passCost: 0 } }) }),
}));
vi.spyOn(performance, "now").mockImplementation(() => clock.now);

/** Returns a function that asks for a job, and resolves to how long its answer took. */
async function server() {
  const waiting = new Map();
  const port = { postMessage: ({ type, ticket, value }) => type === "result" && waiting.get(ticket)(value) };
  serve(port);
  await port.onmessage({ data: { type: "start" } });
  onTestFinished(() => {
    for (const ticket of waiting.keys()) port.onmessage({ data: { type: "cancel", ticket } });
  });
  return (job, request) =>
    new Promise((resolve) => {
      const [ticket, asked] = [waiting.size, clock.now];
      waiting.set(ticket, (answered) => resolve((answered.time ?? answered) - asked));
      port.onmessage({ data: { type: "ask", ticket, session: 1, job, request, problem: { key: "", setup: {} } } });
    });
}

test("a blank panel's question goes before training, and its later ones take turns", async () => {
  const ask = await server();
  await ask("train", 1);
  ask("train", 1e6);
  expect(await ask("fit", 40)).toBe(40);
  expect(await ask("fit", 40)).toBeGreaterThan(200);
});

test("a long first question holds up training only briefly", async () => {
  const ask = await server();
  await ask("train", 1);
  ask("landscape", 1e6);
  expect(await ask("train", 500)).toBeLessThan(700);
});

test("the detail of whole runs waits for the page to paint them, and then takes no more than its turn", async () => {
  const ask = await server();
  await ask("fit", 1);
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  await ask("train", 90);
  expect(await ask("fit", 40)).toBe(40);
  vi.advanceTimersByTime(30);
  const shared = await ask("fit", 40);
  expect(shared).toBeGreaterThan(40);
  expect(shared).toBeLessThan(100);
});
