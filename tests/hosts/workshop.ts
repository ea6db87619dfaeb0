/** A folder outside the checkout, and programs run in it. */
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { test as base, openSite } from "../browser/site.ts";

/** As in a user's own shell, without what `npm run` adds. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|command|config_local)|INIT_CWD)/.test(name),
  ),
);

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export const test = base.extend({
  workshop: async ({ app: _ }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "descent-lab-"));
    const endings = [];
    await use({
      folder,
      write(name, text) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), text);
      },
      run: (program, ...args) =>
        promisify(execFile)(program, args, { cwd: folder, env, maxBuffer: 1e8 }).then(
          ({ stdout }) => stdout,
          ({ message, stdout }) => Promise.reject(new Error(message + stdout)),
        ),
      /** Starts a server, and returns a function that gives its output so far. */
      start(program, args, more = {}) {
        const child = spawn(program, args, { cwd: folder, env: { ...env, ...more }, detached: true });
        let output = "";
        for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
        endings.push(() => child.exitCode === null && process.kill(-child.pid) && once(child, "exit"));
        return () => output;
      },
      async publish(subfolder) {
        const site = await openSite(join(folder, subfolder));
        site.files.clear();
        endings.push(site.close);
        return site.origin;
      },
    });
    for (const end of endings) await end();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  },
});
