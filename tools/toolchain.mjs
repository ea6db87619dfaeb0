import { createHash } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { announce, fail, findProgram, run } from "./shell.mjs";

const packages = [
  "emscripten=4.0.9",
  "eigen=5.0.1",
  "xsimd=14.2.0",
  "catch2=3.16.0",
  "nlohmann_json=3.12.0",
  "clang-tools=21",
  "cmake=4",
  "ninja=1",
];
// Emscripten's package asks for Binaryen 117, on which an -O3 link fails.
const binaryen = "binaryen=121";

/**
 * Installs the pinned toolchain on first use, unless DESCENT_LAB_TOOLCHAIN=system.
 * @returns {{ env: NodeJS.ProcessEnv, prefix: string | null }} The environment to run it in, and its folder.
 */
export function toolchain() {
  if (process.env.DESCENT_LAB_TOOLCHAIN === "system") {
    for (const program of ["emcmake", "cmake", "ninja"]) {
      if (!findProgram(program)) fail(`Install ${program} and put it on PATH, or unset DESCENT_LAB_TOOLCHAIN.`);
    }
    return { env: process.env, prefix: null };
  }
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const version = createHash("sha256")
    .update([...packages, binaryen].join())
    .digest("hex")
    .slice(0, 8);
  const prefix = join(cache, "descent-lab", `toolchain-${version}`);
  const complete = join(prefix, ".complete");
  if (!existsSync(complete)) {
    install(prefix);
    writeFileSync(complete, "");
  }
  const PATH = join(prefix, "bin") + delimiter + process.env.PATH;
  return { env: { ...process.env, PATH, CONDA_PREFIX: prefix }, prefix };
}

export function findConda() {
  return (
    process.env.MAMBA_EXE ??
    findProgram("micromamba", "mamba", "conda") ??
    process.env.CONDA_EXE ??
    fail("Install micromamba, mamba or conda: the build uses it to fetch Emscripten and the C++ libraries.")
  );
}

/** @param {string} prefix */
function install(prefix) {
  const conda = findConda();
  announce(`Installing the C++ toolchain in ${prefix} (once)`);
  rmSync(prefix, { recursive: true, force: true });
  const target = ["--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
  run(conda, ["create", ...target, ...packages]);
  run(conda, ["install", ...target, "--no-deps", binaryen]);
}
