/** Builds for `npm pack` and for an install from git. A plain `npm install` in the checkout stays quick. */
import { resolve } from "node:path";
import { build } from "./build.mjs";
import { root } from "./shell.mjs";

const { npm_command: command = "", npm_config_local_prefix: project = "" } = process.env;
if (!["install", "ci"].includes(command) || resolve(project) !== resolve(root)) await build();
