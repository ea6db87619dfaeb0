/** Writing a lesson without a screen: the steps, Undo, and drafts that are never lost. */
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { withValueIn } from "../../web/editor/draft.ts";
import { draftOf, fileText, lessonOf } from "../../web/editor/file.ts";
import { Form } from "../../web/editor/form.ts";
import { lessonForm } from "../../web/editor/lesson-form.ts";
import { misreadings } from "../../web/editor/report.ts";
import { setupOf } from "../../web/editor/setups.ts";
import { stepForm } from "../../web/editor/step-form.ts";
import * as steps from "../../web/editor/steps.ts";
import { parseExperiment } from "../../web/experiment/experiment.ts";
import { findingsOf } from "../lessons/findings.ts";
import { guideExample } from "../lessons/guide.ts";
import { Browser, tableExperiment } from "../state/browser.ts";

vi.mock("../../web/engine/client.ts", () => import("../state/client.ts"));

async function writing(file = guideExample, browser = new Browser()) {
  const tab = await browser.open();
  await tab.editor.start(draftOf(file));
  tab.editor.go({ step: 0, page: "step" });
  await tab.settled();
  return tab;
}

const rates = ({ draft }) => draft.steps.map((_, i) => setupOf(draft, i).optimizer.rate);
const titles = ({ draft }) => draft.steps.map(({ title }) => title);

describe("the lab", () => {
  test("changes a step only when the author says so", async () => {
    const { editor, lab } = await writing();
    const own = lab.own.experiment;
    lab.set("optimizer.rate", 0.2);
    expect(lessonOf(editor.draft)).toEqual(guideExample);
    steps.addStep(editor);
    expect(rates(editor)).toEqual([0.9, 0.2, 0.9]);
    lab.set("optimizer.rate", 0.3);
    editor.go({ step: 0 });
    expect(lab.experiment.optimizer.rate).toBe(0.9);
    editor.go({ step: 1 });
    steps.updateSetup(editor);
    expect(editor.step.experiment).toEqual({ optimizer: { rate: 0.3 } });
    editor.close();
    expect(lab.experiment).toBe(own);
  });

  test("keeps what is changed during playback when the words change too", async () => {
    const { editor, lab } = await writing();
    vi.spyOn(lab.player, "playing", "get").mockReturnValue(true);
    lab.set("optimizer.rate", 0.2);
    editor.set("steps.0.title", "Typed meanwhile");
    editor.go({ step: 1 });
    expect(editor.draft.steps[0]).toMatchObject({ title: "Typed meanwhile", trial: { optimizer: { rate: 0.2 } } });
  });

  test("gives a challenge its solution, with the controls that it needs", async () => {
    const { editor, lab } = await writing();
    editor.go({ step: 1 });
    lab.setAll([
      ["optimizer.rate", 0.25],
      ["length", { updates: 9 }],
    ]);
    steps.keepSettings(editor, "steps.1.challenge.solution");
    expect(editor.step.challenge.solution).toEqual({ "optimizer.rate": 0.25, length: { updates: 9 } });
    expect([editor.step.controls, lab.experiment.optimizer.rate]).toEqual([["rate", "length"], 0.9]);
    editor.check();
    await editor.report.done;
    expect(editor.report.findings(editor.draft).map(({ kind }) => kind)).toEqual(["passed", "passed", "passed"]);
    editor.set("steps.1.challenge.goals.0.check", "loss < 0");
    expect(editor.report.findings(editor.draft)).toHaveLength(2);
  });
});

describe("a draft", () => {
  test("survives a reload half finished, with the lab as it was left", async () => {
    const tab = await writing();
    tab.editor.go({ step: 1 });
    tab.editor.set("steps.1.text", ["An open $\\frac{"], { typing: "steps.1.text" });
    tab.editor.set("steps.1.points", "1e");
    tab.lab.drag({ isConnected: true });
    tab.lab.set("optimizer.rate", 0.123);
    const before = fileText(tab.editor.draft);
    await tab.reload();
    expect([fileText(tab.editor.draft), tab.editor.writing.step]).toEqual([before, 1]);
    expect(tab.lab.experiment.optimizer.rate).toBe(0.123);
  });

  test("is a place for Back and Forward, and keeps its Undo while another is open", async () => {
    const tab = await writing();
    tab.editor.set("title", "First");
    await tab.editor.start(steps.blankDraft(tab.lab.experiment));
    await tab.settled();
    await tab.travel(-1);
    expect(tab.editor.draft.title).toBe("First");
    await tab.travel(-1);
    expect([tab.editor.key, tab.lab.document]).toEqual([undefined, tab.lab.own]);
    await tab.travel(1);
    tab.lab.undo();
    expect([tab.editor.draft.title, tab.editor.drafts.all.length]).toEqual(["Overshooting", 2]);
  });

  test("follows a second tab, and keeps both if they cross", async () => {
    const first = await writing();
    const second = await first.browser.open(first.href);
    second.editor.set("steps.0.title", "From the second");
    await first.browser.settled();
    first.editor.set("steps.1.title", "From the first");
    await first.browser.settled();
    expect([first, second].map(({ editor }) => titles(editor))).toEqual(
      Array(2).fill(["From the second", "From the first"]),
    );
    first.editor.set("title", "One");
    second.editor.set("title", "Two");
    await first.browser.settled();
    expect(first.editor.drafts.all.map(({ title }) => title).sort()).toEqual(["One", "Two"]);
  });

  test("keeps a large table however long it lies unused", async () => {
    const tab = await new Browser().open();
    await tab.editor.start(steps.blankDraft(parseExperiment(tableExperiment("survey", 12_000))));
    steps.addStep(tab.editor);
    await tab.settled();
    const before = fileText(tab.editor.draft);
    for (const key of tab.browser.records.keys()) if (key.endsWith("/used")) tab.browser.records.set(key, 0);
    for (let i = 0; i < 25; i++) await tab.store.shelf.put(`other-${i}`, i);
    await tab.reload();
    expect(fileText(tab.editor.draft)).toBe(before);
    expect(tab.browser.local.get("descent-lab.drafts").length).toBeLessThan(1000);
  });

  test("that the browser will not store says so, and holds the page", async () => {
    const tab = await writing();
    expect(tab.fire("beforeunload")).toBe(true);
    tab.browser.denied = true;
    tab.editor.set("title", "Unsaved");
    await tab.settled();
    expect([tab.editor.drafts.state(tab.editor.key), tab.fire("beforeunload")]).toEqual(["failed", false]);
    expect(tab.editor.draft.title).toBe("Unsaved");
  });

  test("that was handed out stays as it was", async () => {
    const { editor } = await writing();
    const { key, drafts } = editor;
    drafts.keepEdition(key, "a");
    editor.set("title", "Later");
    await editor.open(drafts.editions(key)[0].key);
    editor.set("summary", "Of a copy");
    expect(await drafts.read(drafts.editions(key)[0])).toEqual(guideExample);
  });

  test("is stored after any run of edits, and Undo and Redo walk back through them all", async () => {
    const acts = [
      ({ editor }) => steps.addStep(editor),
      ({ editor }) => steps.copyStep(editor),
      ({ editor }) => editor.step && steps.deleteStep(editor),
      ({ editor }) => editor.writing.step > 0 && steps.moveStep(editor, -1),
      ({ editor }) => editor.step && steps.updateSetup(editor),
      ({ editor }) => editor.step && steps.resetLab(editor),
      ({ editor }, n) => editor.step && editor.go({ step: n % editor.draft.steps.length }),
      ({ editor }, n) => editor.set("title", `Title ${n}`),
      ({ lab }, n) => lab.set("optimizer.rate", (n + 1) / 100),
    ];
    const walks = fc.array(fc.tuple(fc.nat(acts.length - 1), fc.nat(50)), { minLength: 5, maxLength: 15 });
    const holds = async (walk) => {
      const tab = await writing();
      const { editor, lab } = tab;
      for (const [act, n] of walk) {
        acts[act](tab, n);
        expect(await editor.drafts.read(editor.drafts.entry(editor.key))).toEqual(editor.draft);
      }
      const last = editor.draft;
      while (lab.canUndo) lab.undo();
      expect(editor.draft).toEqual(guideExample);
      while (lab.canRedo) lab.redo();
      expect(editor.draft).toEqual(last);
      lab.close();
    };
    await fc.assert(fc.asyncProperty(walks, holds), { seed: 1, numRuns: 25 });
  });
});

test("a file with anything at any place is refused with a reason, or opens in the forms and is checked", async () => {
  const whole = { ...guideExample, homework: { vary: { rate: { from: 0.1, to: 0.4, step: 0.1 }, w0: [2, 3] } } };
  const placesIn = (value, place) => [
    ...place,
    ...Object.keys(typeof value === "object" ? value : {}).flatMap((key) =>
      placesIn(value[key], [[...place, key].join(".")]),
    ),
  ];
  const tab = await writing();
  const { editor } = tab;
  const cases = placesIn(whole, []).flatMap((place) =>
    [null, 5, "x", [], [null], {}, undefined].map((junk) => [place, junk]),
  );
  for (const [place, junk] of fc.sample(fc.subarray(cases, { minLength: 120, maxLength: 120 }), {
    seed: 1,
    numRuns: 1,
  })[0]) {
    const file = withValueIn(place.startsWith("homework") ? whole : guideExample, place, junk);
    try {
      editor.change({ draft: draftOf(file) });
    } catch (error) {
      expect(error.message, place).toMatch(/lesson/);
      continue;
    }
    const form = new Form(editor, misreadings(editor.draft));
    lessonForm(form);
    for (const index of editor.draft.steps.keys()) stepForm(form, `steps.${index}`, () => 0);
    const findings = await findingsOf(lessonOf(editor.draft));
    expect(
      findings.filter(({ message }) => /Cannot read|is not (a function|iterable)/.test(message)),
      place,
    ).toEqual([]);
  }
}, 60_000);
