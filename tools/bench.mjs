/** `npm run bench -- [--all] [--no-build] [suite…]`. Each file in tests/bench/suites is a suite. */
import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { build } from "./build.mjs";
import { announce, fail } from "./shell.mjs";

const folder = new URL("../tests/bench/", import.meta.url);
const suites = readdirSync(new URL("suites", folder)).map((file) => file.replace(".mjs", ""));
const { values, positionals } = parseArgs({
  options: { all: { type: "boolean" }, "no-build": { type: "boolean" } },
  allowPositionals: true,
});
const chosen = new Set(values.all ? ["training", ...suites] : positionals.length > 0 ? positionals : ["training"]);
for (const name of chosen)
  if (!suites.includes(name)) fail(`There is no suite "${name}". Choose from ${suites.join(", ")}.`);

if (!values["no-build"]) await build();
const { openBench } = await import(new URL("bench.mjs", folder).href);
const bench = await openBench();
try {
  console.log(bench.machine);
  for (const name of chosen) {
    const { title, run } = await import(new URL(`suites/${name}.mjs`, folder).href);
    announce(title);
    await run(bench);
  }
} finally {
  await bench.close();
}
