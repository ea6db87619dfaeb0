import { loadEngine } from "../../dist/engine.js";

export const engine = await loadEngine();

export const kindsOf = (group) => engine.catalog.groups[group].kinds;
export const choicesOf = (group, key) =>
  engine.catalog.groups[group].options.find((option) => option.key === key).choices.map(({ value }) => value);
export const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));
