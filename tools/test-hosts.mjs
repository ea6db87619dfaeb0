/** `npm run test:hosts -- [Playwright's arguments]`: the checks that need real hosts, other browsers or an install. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { build } from "./build.mjs";
import { announce, root, run } from "./shell.mjs";
import { findConda } from "./toolchain.mjs";

const hosts = ["jupyterlab=4.6", "anywidget=0.11", "quarto=1.9", "mkdocs-material=9.7"];
const prefix = join(root, "build", "hosts");

await build();
if (!existsSync(join(prefix, "bin", "jupyter"))) {
  announce(`Installing JupyterLab, Quarto and MkDocs in ${prefix} (once)`);
  run(findConda(), [
    "create",
    "--yes",
    "--prefix",
    prefix,
    "--override-channels",
    "--channel",
    "conda-forge",
    ...hosts,
  ]);
}
announce("Testing in real hosts and browsers");
const playwright = [join(root, "node_modules", ".bin", "playwright"), "test", "--config", "tests/hosts"];
run(findConda(), ["run", "--prefix", prefix, ...playwright, ...process.argv.slice(2)]);
