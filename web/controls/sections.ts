/** Where the full lab puts each setting, and how one is found by name. Every option in the catalog gets a place. */
import { catalog } from "../engine/catalog.generated.ts";
import type { GroupName, Option } from "../engine/catalog.ts";
import type { ProblemInfo } from "../engine/types.ts";
import type { Experiment, Run } from "../experiment/experiment.ts";
import { hasData } from "../experiment/orders.ts";
import { kindOf, selectedRun, valueAt } from "../experiment/settings.ts";
import { differences } from "./comparison.ts";
import { groupNames, hasControl, offeredOption, pathsOf, withCompanions } from "./options.ts";

export interface Section {
  title?: string;
  paths: string[];
}

export interface Tab {
  title: string;
  sections: Section[];
}

/** Shown above the tabs, whichever is open. */
export const pinned = "optimizer.rate";

/** What the first tab shows, in this order, of the options that apply. A test function's own options come before. */
const essentials = [
  "model.formula",
  "data.formula",
  "model.hidden",
  "model.activation",
  "batch.size",
  "optimizer.kind",
  "optimizer.formula",
  "optimizer.beta",
  "optimizer.convention",
  "length",
  "data.classes",
  "data.rows",
  "data.noise",
  "data.standardize",
];

const mostTypedWeights = 8;

/** Settings that would change nothing as things stand. The tabs leave them out, and a search still finds them. */
export function idleSettings(experiment: Experiment): string[] {
  const value = (key: string): unknown => valueAt(experiment, selectedRun(experiment), `schedule.${key}`);
  if (value("kind") === "constant") return ["schedule.floor", "schedule.overlap"];
  return value("warmup") ? [] : ["schedule.overlap"];
}

export function tabsOf(experiment: Experiment, info?: ProblemInfo): Tab[] {
  const run = selectedRun(experiment);
  const rows = hasData(experiment);
  const offered = (path: string): boolean =>
    path !== pinned &&
    offeredOption(experiment, info, path) !== undefined &&
    (path !== "model.kind" || rows) &&
    (path !== "start" || (info?.weightCount ?? 0) <= mostTypedWeights);
  const section = (title: string | undefined, ...paths: string[]): Section => ({
    title,
    paths: withCompanions(experiment, paths).filter(offered),
  });
  const of = (group: GroupName): string[] => pathsOf(experiment, run, group);
  const isSeed = (path: string): boolean => path.endsWith(".seed");
  const unseeded = (group: GroupName): string[] => of(group).filter((path) => !isSeed(path));
  const versions = new Set(Object.values(kindOf(experiment, run, "optimizer")?.equations ?? {}).map(String));
  const matters = (path: string): boolean => path !== "optimizer.convention" || versions.size > 1;
  const differing = differences(experiment).map(({ path }) => path);
  const tabs: Record<string, Section[]> = {
    Main: [section(undefined, ...(rows ? [] : of("model")), ...essentials.filter(matters), ...differing)],
    Rule: [section(undefined, ...of("optimizer"))],
    Training: [
      section("Batches", ...unseeded("batch")),
      section("Rate over time", ...of("schedule").filter((path) => !idleSettings(experiment).includes(path))),
      section("Start and stop", ...of("init"), "start", "length", ...of("stop")),
      section("Chance", "seed", ...groupNames.flatMap(of).filter(isSeed)),
    ],
    Dataset: [section(undefined, ...unseeded("data"))],
    [rows ? "Model" : "Function"]: [section(undefined, ...unseeded("model"))],
  };
  return Object.entries(tabs)
    .map(([title, sections]) => ({ title, sections: sections.filter(({ paths }) => paths.length > 0) }))
    .filter(({ sections }) => sections.length > 0);
}

/** A setting that the experiment would have with another kind of rule, schedule, model or data. */
export interface Elsewhere {
  label: string;
  /** The labels of the kinds that have it; none if any problem with data does. */
  kinds: string[];
  /** The control that offers such a kind, if it does not take another problem. */
  chooser?: string;
  /** Another run that has it already. */
  run?: Run;
}

/** Spelling aside: "standardize" finds "Standardise", and "warm up" finds "Warm-up". */
const plain = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("z", "s")
    .replace(/[^\p{L}\p{N}]/gu, "");

/** What other books and libraries call a setting, and the units of a length. */
const otherNames: Record<string, string[]> = {
  "optimizer.rate": ["lr", "step size", "eta", "alpha"],
  "optimizer.kind": ["optimiser", "algorithm", "method"],
  "batch.size": ["mini-batch size"],
  length: ["updates", "epochs", "examples", "iterations", "steps"],
  "model.l1": ["regularisation", "lasso"],
  "model.l2": ["regularisation", "ridge", "weight decay"],
  "model.hidden": ["neurons", "hidden layers", "width", "depth"],
  "data.standardize": ["normalise", "normalisation", "feature scaling"],
  "data.holdOut": ["validation", "test set", "split"],
};

/** Each word of the query must begin a word of some name, and may run on into the next. */
function matches(query: string, path: string, { label, symbol = "", choices = [] }: Option): boolean {
  const names = [label, symbol, path, ...choices.map((choice) => choice.label), ...(otherNames[path] ?? [])];
  const tails = names.flatMap((name) =>
    name.split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u).map((_, i, words) => plain(words.slice(i).join(""))),
  );
  return query.split(/\s+/).every((word) => tails.some((tail) => tail.startsWith(plain(word))));
}

export function findSettings(
  experiment: Experiment,
  info: ProblemInfo | undefined,
  query: string,
): { paths: string[]; elsewhere: Elsewhere[] } {
  const offered = (path: string): Option | undefined => offeredOption(experiment, info, path);
  const placed = tabsOf(experiment, info).flatMap(({ sections }) => sections.flatMap(({ paths }) => paths));
  const here = [...new Set([pinned, ...placed, "start", ...idleSettings(experiment)])];
  const absent = new Map<string, Elsewhere>();
  for (const group of groupNames) {
    const { options, kinds } = catalog.groups[group];
    const chooser = `${group}.kind`;
    const choices = here.includes(chooser) ? (offered(chooser)?.choices ?? []) : [];
    for (const holder of [{ options, kind: "", label: "" }, ...kinds])
      for (const option of holder.options) {
        const path = `${group}.${option.key}`;
        if (!hasControl(path, option) || offered(path)?.label === option.label || !matches(query, path, option))
          continue;
        const entry = absent.get(option.label) ?? { label: option.label, kinds: [] };
        if (holder.label) entry.kinds.push(holder.label);
        if (choices.some(({ value }) => value === holder.kind)) entry.chooser = chooser;
        entry.run ??= experiment.runs.find(
          ({ hidden }, run) =>
            !hidden &&
            offeredOption({ ...experiment, view: { ...experiment.view, run } }, info, path)?.label === option.label,
        );
        absent.set(option.label, entry);
      }
  }
  return {
    paths: here.filter((path) => matches(query, path, offered(path) as Option)),
    elsewhere: [...absent.values()].sort((a, b) => Number(!a.run) - Number(!b.run)),
  };
}
