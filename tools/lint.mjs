import { fileURLToPath } from "node:url";
import { build } from "./build.mjs";
import { announce, runPackage } from "./shell.mjs";

/** Needs a build first, because types and C++ checks read generated files. */
export async function lint() {
  const { lintCore } = await import("./build-core.mjs");
  announce("Linting the TypeScript, CSS and scripts");
  runPackage("biome", ["ci", "--error-on-warnings"]);
  runPackage("tsc", []);
  lintCore();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await build();
  await lint();
}
