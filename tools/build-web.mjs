import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { root } from "./shell.mjs";

/** @type {import("esbuild").BuildOptions} */
const common = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  target: ["es2022", "safari16.4"],
  charset: "utf8",
  legalComments: "none",
  loader: { ".csv": "text" },
};

/**
 * The two kinds of import that web/modules.d.ts declares.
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
 * @param {string} entry
 * @param {import("esbuild").Format} format
 */
async function bundle(entry, format) {
  const { outputFiles } = await build({
    ...common,
    entryPoints: [entry],
    format,
    write: false,
    plugins: [nestedBundles],
  });
  return outputFiles[0].text;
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
  write("engine.js", await bundle("web/engine/index.ts", "esm"));
  write("table.js", await bundle("web/table/index.ts", "esm"));
  write("descent-lab.js", await bundle("web/embed/index.ts", "iife"));
  const page = await bundle("web/page/main.ts", "iife");
  const template = readFileSync(join(root, "web/page/index.html"), "utf8");
  write(
    "index.html",
    template.replace('<script src="main.ts"></script>', () => `<script>${page}</script>`),
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildWeb();
