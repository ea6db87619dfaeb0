import { built, expect, expectDrawn, rateOf, recipe } from "../browser/site.ts";
import { freePort, test } from "./workshop.ts";

const cells = [
  recipe("Jupyter"),
  'print("rate", lab.experiment["runs"][0]["optimizer"]["rate"], "runs", len(lab.results))',
  recipe("Jupyter", 1),
  'print("weights", lab.results[0]["weights"], "loss", lab.results[0]["loss"])',
];

test("the widget syncs both ways in JupyterLab, and keeps its keys", async ({ page, workshop }) => {
  workshop.write("widget.js", built("widget.js"));
  workshop.write(
    "lecture.ipynb",
    JSON.stringify({
      nbformat: 4,
      nbformat_minor: 4,
      metadata: { kernelspec: { name: "python3", display_name: "Python 3" } },
      cells: cells.map((source) => ({ cell_type: "code", source, metadata: {}, outputs: [], execution_count: null })),
    }),
  );
  const [port, token] = [await freePort(), crypto.randomUUID()];
  const offline = [
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
  ];
  const home = Object.fromEntries(
    ["CONFIG", "DATA", "RUNTIME"].map((name) => [`JUPYTER_${name}_DIR`, `${workshop.folder}/.jupyter`]),
  );
  const log = workshop.start(
    "jupyter",
    ["lab", "--no-browser", "--allow-root", "--ip=127.0.0.1", `--port=${port}`, ...offline],
    { ...home, JUPYTER_TOKEN: token },
  );
  await expect.poll(log).toContain("is running at");

  await page.setViewportSize({ width: 1366, height: 1200 });
  await page.goto(`http://127.0.0.1:${port}/lab/tree/lecture.ipynb?token=${token}`);
  await expect(page.getByText(/Python 3.*Idle/)).toBeVisible();
  const cell = (index) => page.locator(".jp-CodeCell").nth(index);
  const run = async (index) => {
    await cell(index).locator(".jp-InputPrompt").click();
    await page.keyboard.press("Control+Enter");
  };
  const expectPrinted = (index, text) =>
    expect(async () => {
      await run(index);
      await expect(cell(index).locator(".jp-OutputArea")).toContainText(text, { timeout: 2000 });
    }).toPass({ timeout: 60_000 });

  await run(0);
  const lab = page.locator("descent-lab");
  await expectDrawn(lab);
  await rateOf(lab).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.type("1.25\n");
  await expectPrinted(1, "rate 1.25 runs 3");

  // Outside the widget, these would add two cells.
  await lab.getByRole("button", { name: "2D" }).click();
  await page.keyboard.type("bb");
  await expect(page.locator(".jp-Cell")).toHaveCount(cells.length);
  await page.screenshot({ path: test.info().outputPath("jupyter.png") });

  await run(2);
  await expectPrinted(3, "weights [0.6875] loss 0.09765625");
});
