import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { mnistScript } from "./mnist.mjs";
import { banner, notices } from "./notices.mjs";
import { root } from "./shell.mjs";

/** @type {import("esbuild").BuildOptions} */
const common = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  // Older than the core needs, so that such a browser gets as far as the message that says so.
  target: ["es2022", "safari15"],
  // Bundled libraries must not find a host's RequireJS.
  define: { define: "undefined" },
  metafile: true,
  legalComments: "none",
  // A shadow root cannot load Temml's one font, which has only script capitals.
  loader: { ".csv": "text", ".py": "text", ".woff2": "empty" },
};

/** Every file with code in a bundle. */
const bundled = new Set();

/**
 * The imports of web/modules.d.ts that are bundles of their own.
 * @type {import("esbuild").Plugin}
 */
const nestedBundles = {
  name: "nested-bundles",
  setup(bundler) {
    bundler.onLoad({ filter: /./ }, async ({ path, suffix }) => {
      if (suffix === "?text") return { contents: await bundle(path, "iife"), loader: "text" };
      if (suffix === "?function") return { contents: `export default function(port){${await bundle(path, "iife")}}` };
      return undefined;
    });
  },
};

/**
 * The workbook library reads charts, pivot tables, comments and passwords unasked. The lab uses only cells, so these
 * readers find nothing, which makes the library a third smaller.
 * @type {import("esbuild").Plugin}
 */
const cellsOnly = {
  name: "cells-only",
  setup(bundler) {
    const filter =
      /hucre.dist.xlsx.((chart|pivot|slicer|external-link|doc-props|.*comments)-reader|crypto.agile)\.mjs$/;
    bundler.onLoad({ filter }, ({ path }) => {
      const names = readFileSync(path, "utf8").match(/(?<=^export (async )?function )\w+/gm) ?? [];
      return { contents: names.map((name) => `export const ${name} = () => [];`).join("") };
    });
  },
};

/**
 * What the first screen does not show should not hold it up. Temml fills its tables when it first typesets, and the
 * lessons are read as JSON, which is quicker than reading them as a script.
 * @type {import("esbuild").Plugin}
 */
const quickStart = {
  name: "quick-start",
  setup(bundler) {
    bundler.onResolve({ filter: /^temml$/ }, ({ kind, path }) =>
      kind === "import-statement" ? { path, namespace: "on-first-use" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "on-first-use" }, ({ path }) => ({
      contents: `export default new Proxy({}, { get: (_, name) => require("${path}")[name] });`,
      resolveDir: root,
    }));
    bundler.onLoad({ filter: /\.json$/ }, ({ path }) => {
      const text = JSON.stringify(JSON.parse(readFileSync(path, "utf8")));
      return { contents: `export default JSON.parse(${JSON.stringify(text)});` };
    });
  },
};

/**
 * Escapes what esbuild does not, in patterns and templates. A script in ASCII is right whatever charset its host
 * declares, and browsers hold it in half the memory and parse it sooner.
 * @param {string} code
 */
function inAscii(code) {
  return code.replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * @param {string} entry
 * @param {import("esbuild").Format} format
 */
async function bundle(entry, format) {
  const { outputFiles, metafile } = await build({
    ...common,
    entryPoints: [entry],
    format,
    write: false,
    plugins: [nestedBundles, cellsOnly, quickStart],
  });
  for (const { inputs } of Object.values(metafile?.outputs ?? {}))
    for (const [path, { bytesInOutput }] of Object.entries(inputs)) if (bytesInOutput > 0) bundled.add(path);
  return inAscii(outputFiles[0].text);
}

/**
 * @param {string} name
 * @param {string} text
 */
function write(name, text) {
  writeFileSync(join(root, "dist", name), text);
}

export async function buildWeb() {
  mkdirSync(join(root, "dist"), { recursive: true });
  // It is packed on other threads while the rest is bundled, and a rebuild of the page leaves it alone.
  const mnist = existsSync(join(root, "dist/descent-lab-mnist.js")) ? undefined : mnistScript();
  write("engine.js", banner() + (await bundle("web/engine/index.ts", "esm")));
  write("table.js", banner() + (await bundle("web/table/index.ts", "esm")));
  write("widget.js", banner() + (await bundle("web/app/widget.ts", "esm")));
  write("descent-lab.js", banner() + (await bundle("web/app/script.ts", "iife")));
  const page = await bundle("web/app/main.ts", "iife");
  const template = readFileSync(join(root, "web/app/index.html"), "utf8");
  write(
    "index.html",
    template.replace('<script src="main.ts"></script>', () => `<script data-page="app">${banner()}${page}</script>`),
  );
  if (mnist) write("descent-lab-mnist.js", await mnist);
  write("THIRD-PARTY-NOTICES.txt", notices(bundled));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildWeb();
