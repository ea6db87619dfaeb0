#!/usr/bin/env node
/** `npx descent-lab`. With serve.mjs, the only tool that the package carries. */
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { serve } from "./serve.mjs";

const usage = `Usage: descent-lab [--port N] [--help] [--version]

Serves Descent Lab to this computer only. The port is N, or PORT, or 8000 if that is free; 0 picks any.`;

try {
  const { values } = parseArgs({
    options: {
      port: { type: "string", short: "p" },
      help: { type: "boolean", short: "h" },
      version: { type: "boolean" },
    },
  });
  if (values.help) console.log(usage);
  else if (values.version)
    console.log(JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).version);
  else await serve(values.port);
} catch (error) {
  console.error(`${/** @type {Error} */ (error).message}\n\n${usage}`);
  process.exitCode = 1;
}
