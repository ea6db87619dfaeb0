/** What every suite is given: a Chromium, and the project served to it on loopback. */
import { once } from "node:events";
import { createServer } from "node:http";
import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { build } from "esbuild";
import sirv from "sirv";
import { chromiumPath } from "../../tools/browser.mjs";
import { root } from "../../tools/shell.mjs";

export async function openBench() {
  const server = createServer(sirv(root, { dev: true })).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  return {
    browser,
    /** The built page is at `${origin}/dist/index.html`. */
    origin,
    machine: `Chromium ${browser.version()} on ${cpus()[0].model}, ${cpus().length} cores`,

    /** Calls the default export of a module in browser/, in a fresh page so that no case tunes the JIT for another. */
    async inPage(module, argument) {
      const { outputFiles } = await build({
        entryPoints: [`${root}tests/bench/browser/${module}.mjs`],
        bundle: true,
        format: "esm",
        external: ["/dist/*"],
        write: false,
      });
      const page = await browser.newPage();
      try {
        await page.route(`${origin}/`, (route) => route.fulfill({ contentType: "text/html", body: "" }));
        await page.route(`${origin}/case.js`, (route) =>
          route.fulfill({ contentType: "text/javascript", body: outputFiles[0].text }),
        );
        await page.goto(origin);
        return await page.evaluate(async (argument) => (await import("/case.js")).default(argument), argument);
      } finally {
        await page.close();
      }
    },

    async close() {
      await browser.close();
      server.close();
    },
  };
}
