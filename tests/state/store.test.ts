import { afterEach, describe, expect, test, vi } from "vitest";
import { problemExperiment } from "../../web/experiment/problems.ts";
import { encodeExperiment } from "../../web/store/link.ts";
import { preferencesIn } from "../../web/store/preferences.ts";
import { Shelf } from "../../web/store/shelf.ts";
import { Browser, tableExperiment } from "./browser.ts";

vi.mock("../../web/engine/client.ts", () => import("./client.ts"));

const day = 24 * 3600 * 1000;
const rate = ({ lab }) => lab.experiment.runs[0].optimizer.rate;

async function holding(browser, input) {
  const tab = await browser.open();
  await tab.lab.open(input);
  await tab.settled();
  return tab;
}

afterEach(() => vi.useRealTimers());

describe("the address", () => {
  test("lags behind a burst of edits, and a reload does not", async () => {
    const tab = await new Browser().open();
    for (let press = 1; press <= 30; press++) tab.lab.set("optimizer.rate", press / 100);
    expect(tab.href).not.toContain(encodeExperiment(tab.lab.experiment));
    await tab.reload();
    expect(rate(tab)).toBe(0.3);
    tab.lab.undo();
    expect(rate(tab)).toBe(0.29);
  });

  test("waits for an edit to train, and a reload does not", async () => {
    const tab = await new Browser().open();
    const holdsEdit = () => tab.href.includes(encodeExperiment(tab.lab.experiment));
    tab.lab.set("optimizer.rate", 0.2);
    expect(holdsEdit()).toBe(false);
    await tab.settled();
    expect(holdsEdit()).toBe(true);
    tab.lab.set("optimizer.rate", 0.3);
    await tab.reload();
    expect(rate(tab)).toBe(0.3);
  });

  test("follows the cursor within a second, and not with each move", async () => {
    const tab = await new Browser().open();
    const holdsCursor = () => tab.href.includes(encodeExperiment(tab.lab.experiment));
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    for (const cursor of [1, 2, 3]) {
      tab.lab.player.seek(cursor);
      await tab.lab.settled();
      expect(holdsCursor()).toBe(false);
    }
    vi.advanceTimersByTime(1000);
    expect(holdsCursor()).toBe(true);
  });

  test("goes back to the work when a damaged link is pasted over it", async () => {
    const browser = new Browser();
    const tab = await holding(browser, tableExperiment("Drawing", 5));
    await tab.paste("v1.cut");
    expect(tab.lab.error).toMatch(/damaged/);
    expect((await browser.open(tab.href)).lab.experiment.table.name).toBe("Drawing");
  });

  test.each(["%20", "%3E", "%22%20and", ").", "%E2%80%9D"])("opens with %s after the link", async (tail) => {
    const browser = new Browser();
    for (const rows of [5, 10_001]) {
      const { href } = await holding(browser, tableExperiment("Mine", rows));
      expect((await browser.open(href + tail)).lab.experiment.table.target.values).toHaveLength(rows);
    }
  });

  test("never holds an edit that was refused, which a reload leaves ready to undo", async () => {
    const browser = new Browser();
    const tab = await holding(browser, problemExperiment("cubic"));
    tab.lab.set("optimizer.rate", -1);
    await tab.settled();
    expect(rate(await browser.open(tab.href))).toBe(0.1);
    await tab.reload();
    expect([tab.lab.refused, tab.lab.canUndo]).toEqual([true, true]);
  });

  test("is empty for an experiment too large for it, which still survives a reload", async () => {
    const start = Array.from({ length: 4417 }, (_, i) => Math.sin(i) / 10);
    const model = { kind: "network", hidden: [64, 64] };
    const tab = await holding(new Browser(), { ...problemExperiment("xor"), model, start, length: { updates: 1 } });
    expect(tab.href).not.toContain("#");
    await tab.reload();
    expect(tab.lab.experiment.start).toEqual(start);
  });
});

describe("the shelf", () => {
  test.each([5, 10_001])("keeps a long log beside a table of %i rows", async (rows) => {
    const log = {
      name: "log.csv",
      columns: [{ name: "loss", values: Array.from({ length: 30_000 }, (_, i) => i / 7) }],
    };
    const tab = await holding(new Browser(), { ...tableExperiment("Mine", rows), log });
    expect(tab.href).toContain("&log=");
    await tab.reload();
    expect(tab.lab.experiment.log).toEqual(log);
    expect(tab.lab.experiment.table.target.values).toHaveLength(rows);
  });

  test("opens the runs of an address whose log is in another browser", async () => {
    const { lab } = await new Browser().open(`#${encodeExperiment(tableExperiment("Mine", 5))}&log=lx1-lx0`);
    expect([lab.experiment.table.name, lab.experiment.log]).toEqual(["Mine", undefined]);
  });

  test("keeps the table of each of twenty-two open tabs", async () => {
    const browser = new Browser();
    for (let i = 0; i < 22; i++) await holding(browser, tableExperiment(`Table ${i}`, 10_001));
    await browser.tabs[0].reload();
    expect(browser.tabs[0].lab.experiment.table).toEqual(tableExperiment("Table 0", 10_001).table);
  });

  test("stores a table of several slices exactly, and with no Blob, which Safari's private mode refuses", async () => {
    const { database, records } = new Browser();
    const { table } = tableExperiment("Long", 300_001);
    await new Shelf(database).putTable("key", table);
    expect(JSON.stringify(await new Shelf(database).getTable("key"))).toBe(JSON.stringify(table));
    expect(records.get("key").target).toEqual({ name: "y" });
    expect(records.get("key/2")).toBeInstanceOf(Float64Array);
  });

  test("opens a table that release 0.1 stored", async () => {
    const browser = new Browser();
    const { table, ...rest } = tableExperiment("Old", 4);
    const packed = (column) => ({ ...column, values: new Blob([new Float64Array(column.values)]) });
    browser.records.set("lx1-lx0", { ...table, features: table.features.map(packed), target: packed(table.target) });
    expect((await browser.open(`#${encodeExperiment(rest)}&table=lx1-lx0`)).lab.experiment.table).toEqual(table);
  });

  test("lets go only what is both a month unused and not among the latest twenty", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const shelf = new Shelf(new Browser().database);
    for (let i = 0; i < 22; i++) {
      await shelf.put(`item${i}`, i);
      vi.setSystemTime(Date.now() + 1000);
    }
    vi.setSystemTime(Date.now() + 31 * day);
    await shelf.get("item0");
    await shelf.put("new", "new");
    const kept = await Promise.all([0, 1, 2, 3, 4, 21].map((i) => shelf.get(`item${i}`)));
    expect(kept).toEqual([0, undefined, undefined, undefined, 4, 21]);
  });

  test("gets back an open tab's table that was cleared away", async () => {
    const browser = new Browser();
    const tab = await holding(browser, tableExperiment("Mine", 10_001));
    browser.records.clear();
    tab.fire("visibilitychange");
    await tab.settled();
    await tab.reload();
    expect(tab.lab.experiment.table.name).toBe("Mine");
  });

  test("says when it cannot keep a table, and the browser then asks before leaving", async () => {
    const browser = Object.assign(new Browser(), { denied: true });
    const tab = await holding(browser, tableExperiment("Small", 5));
    expect(tab.fire("beforeunload")).toBe(true);
    await tab.lab.open(tableExperiment("Large", 10_001));
    await tab.settled();
    expect(tab.lab.error).toMatch(/will not keep/);
    expect(tab.fire("beforeunload")).toBe(false);
  });
});

test("preferences are shared by tabs, and last for the page where storage is denied or damaged", async () => {
  const browser = new Browser();
  browser.local.set("descent-lab.preferences", "{ oops");
  const [one, other] = [await browser.open(), await browser.open()].map(({ store }) => preferencesIn(store));
  one.update({ theme: "dark" });
  other.update({ presenter: true });
  expect(one.value).toEqual({ theme: "dark", presenter: true });
  browser.denied = true;
  one.update({ fullLab: true });
  expect(one.value.fullLab).toBe(true);
});
