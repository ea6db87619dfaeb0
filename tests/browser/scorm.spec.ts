/** The SCORM package, in a player built on scorm-again. */
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { expect, expectDrawn, test } from "./site.ts";

const words = (text) => ({ text, why: "Because." });
const step = (title, more) => ({ title, panels: ["data"], text: ["Read this."], ...more });
const lesson = {
  version: 1,
  id: "steps",
  title: "Steps & <stairs>",
  experiment: { model: { kind: "parabola" }, optimizer: { rate: 0.01 }, length: { updates: 5 } },
  steps: [
    step("Guess", {
      question: { text: "Which way?", choices: [words("Uphill"), { ...words("Downhill"), correct: true }] },
    }),
    step("Guess again", {
      question: { text: "How far?", choices: [words("Far"), { ...words("Near"), correct: true }] },
    }),
    step("Land", {
      controls: ["rate"],
      challenge: {
        goals: [{ says: "Reach the floor.", check: "loss < 1e-6" }],
        hint: "Halve.",
        solution: { rate: 0.5 },
        success: ["Done."],
      },
    }),
  ],
};

/** Downloads the package, unpacks it on the site, and returns what its manifest says. */
async function publish({ app, page, site }) {
  await app.press("Embed");
  await app.press("SCORM");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: /^Download/ }).click(),
  ]);
  const files = unzipSync(readFileSync(await download.path()));
  for (const [name, content] of Object.entries(files)) site.files.set(`/sco/${name}`, content);
  return page.evaluate((text) => {
    const manifest = new DOMParser().parseFromString(text, "application/xml");
    const resource = manifest.getElementsByTagName("resource")[0];
    return {
      errors: manifest.querySelectorAll("parsererror").length,
      version: manifest.querySelector("schemaversion").textContent,
      title: manifest.querySelector("item title").textContent,
      linked: manifest.querySelector("item").getAttribute("identifierref") === resource.getAttribute("identifier"),
      type: resource.getAttributeNS("http://www.adlnet.org/xsd/adlcp_rootv1p2", "scormtype"),
      href: resource.getAttribute("href"),
    };
  }, strFromU8(files["imsmanifest.xml"]));
}

/** Opens the activity two frames below the API. `kept` is the course system's record as of the last commit. */
async function launch({ page, site }, cmi = {}) {
  site.files.set("/player.html", '<iframe src="/sco/index.html" width="1250" height="680"></iframe>');
  await site.visit(`<script src="/node_modules/scorm-again/dist/scorm12.min.js"></script><script>
    API = new Scorm12API({ logLevel: 5 });
    API.loadFromJSON(${JSON.stringify({ cmi })});
    errors = []; kept = {}; finished = false;
    API.on("LMSSetValue.*", (key) => API.lastErrorCode === "0" || errors.push(key));
    API.on("LMSCommit", () => (kept = API.renderCMIToJSONObject().cmi));
    API.on("LMSFinish", () => (finished = true));
    </script><iframe src="/player.html" width="1300" height="720"></iframe>`);
  const lab = page.frameLocator("iframe").frameLocator("iframe").locator("descent-lab");
  await lab.evaluate((element) => element.ready);
  return lab;
}

const standing = (page) => page.evaluate("[kept.core?.lesson_status, kept.core?.score.raw]");

async function leave(page) {
  await page.locator("iframe").evaluate((frame) => frame.setAttribute("src", "about:blank"));
  await expect.poll(() => page.evaluate("finished")).toBe(true);
  expect(await page.evaluate("errors")).toEqual([]);
  const { suspend_data, core } = await page.evaluate("kept");
  expect(core.exit).toBe("suspend");
  expect(suspend_data.length).toBeLessThanOrEqual(4096);
  return { suspend_data, core: { entry: "resume", lesson_status: core.lesson_status, score: core.score } };
}

test("a lesson reports its score, resumes and completes", async ({ app, page, site }) => {
  await app.open("?problem=parabola");
  await page.locator("descent-lab").evaluate((element, lesson) => Object.assign(element, { lesson }).ready, lesson);
  expect(await publish({ app, page, site })).toEqual({
    errors: 0,
    version: "1.2",
    title: lesson.title,
    linked: true,
    type: "sco",
    href: "index.html",
  });

  let lab = await launch({ page, site });
  const press = (name) => lab.getByRole("button", { name, exact: true }).click();
  await expect.poll(() => standing(page)).toEqual(["incomplete", "0"]);
  await press("Downhill");
  await expect.poll(() => standing(page)).toEqual(["incomplete", "25"]);
  await press("Next");
  await expect(lab.getByRole("heading", { name: "Guess again" })).toBeVisible();
  const record = await leave(page);

  // Another student at the same computer starts afresh.
  lab = await launch({ page, site });
  await expect(lab.getByRole("button", { name: "Uphill" })).toBeVisible();
  await expect.poll(() => standing(page)).toEqual(["incomplete", "0"]);

  lab = await launch({ page, site }, record);
  await lab.evaluate((element) => element.addEventListener("solved", ({ detail }) => (top.solved = detail)));
  await press("Near");
  await expect.poll(() => standing(page)).toEqual(["incomplete", "50"]);
  await press("Next");
  await lab.getByRole("textbox", { name: "Learning rate" }).fill("0.5");
  await page.keyboard.press("Enter");
  await expect.poll(() => standing(page)).toEqual(["completed", "100"]);
  expect(await page.evaluate("solved")).toMatchObject({ lesson: "steps", step: 2, score: 100, completed: true });

  // Going through it again costs neither the mark nor the completion.
  await press("Start over");
  await expect(lab.getByRole("button", { name: "Uphill" })).toBeVisible();
  expect((await leave(page)).core).toMatchObject({ lesson_status: "completed", score: { raw: "100" } });
});

test("a figure is complete once shown, and says so when nothing records it", async ({ app, page, site }) => {
  await app.open("?problem=ravine");
  await publish({ app, page, site });
  await expectDrawn(await launch({ page, site }));
  await expect.poll(() => standing(page)).toEqual(["completed", ""]);
  await leave(page);

  await page.goto(`${site.origin}/sco/index.html`);
  await expectDrawn(page.locator("descent-lab"));
  await expect(page.getByRole("alert")).toContainText("not recording your progress");
});
