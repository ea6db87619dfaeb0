/** Which panels and controls a lab shows, and where the panels go. */
import { controlPath } from "../experiment/control-names.ts";
import { type PanelName, panelNames } from "../experiment/experiment.ts";
import type { Picture } from "../experiment/picture.ts";
import { type Panel, panelFor, places } from "./index.ts";

const listablePanels = [...panelNames, "results"] as const;

/** What is left out is shown in full. */
export interface Layout {
  panels?: readonly (typeof listablePanels)[number][];
  /** Option paths such as "optimizer.rate", and "problem", "runs" or "timeline". */
  controls?: readonly string[];
}

/** Checks names as an embed or a lesson gives them. Throws for an unknown one. */
export function parseLayout(panels?: readonly string[], controls?: readonly string[]): Layout {
  const panel = (name: string): (typeof listablePanels)[number] => {
    const known = listablePanels.find((entry) => entry === name);
    if (!known) throw new Error(`There is no panel "${name}". The panels are ${listablePanels.join(", ")}.`);
    return known;
  };
  return { panels: panels?.map(panel), controls: controls?.map(controlPath) };
}

/** Panels that share a place as tabs. */
export type Slot = Panel[];

/** A function of several weights has no data to show, so its landscape gets the stage's whole height. */
const functionPlaces: Panel["place"][][] = [["weights", "data"], ["time"]];

/** Without the height for two rows, the weights' panels become tabs of the data's. */
const shallowPlaces: Panel["place"][][] = [["data", "weights"], ["time"]];

/** What room is short of: nothing; a second row; a slot for each of more than three panels; or a second slot. */
export type Crowding = "none" | "shallow" | "many" | "all";

/** Rows of slots. Up to three listed panels each get their own slot; more share the usual three. */
export function arrange({ panels }: Layout, picture: Picture, crowding: Crowding = "none"): Slot[][] {
  const shown = (panels ?? panelNames)
    .flatMap((name) => (name === "results" ? [] : (panelFor(name, picture) ?? [])))
    .filter((panel, i, all) => all.findIndex(({ tag }) => tag === panel.tag) === i);
  const ordered = panelNames.flatMap((name) => shown.filter((panel) => panel.name === name));
  const few = panels && shown.length <= 3;
  const tall = picture.info.task === "function" && picture.info.weightCount > 1;
  const gather = (joined: Panel["place"][]): Slot =>
    joined.flatMap((place) => ordered.filter((panel) => panel.place === place));
  const shallow = crowding === "shallow" && !few;
  const joined = tall ? functionPlaces : shallow ? shallowPlaces : places.map((place) => [place]);
  const slots = few ? shown.map((panel) => [panel]) : joined.map(gather).filter((slot) => slot.length > 0);
  const asTabs = (slot: Slot): Slot => slot.map((panel) => ({ ...panel, title: panel.shortTitle }));
  if (shallow) return [slots.map((slot) => (slot.length > 1 ? asTabs(slot) : slot))];
  if (slots.length > 1 && (crowding === "all" || (crowding === "many" && !few))) return [[asTabs(slots.flat())]];
  const stacked = !tall && (!few || slots.some(([{ wide }]) => wide));
  const split = slots.length === 3 ? 2 : stacked ? 1 : 2;
  return [slots.slice(0, split), slots.slice(split)].filter((row) => row.length > 0);
}

/** The slot's panel that was brought to the front last. */
export function frontOf(slot: Slot, tabs: readonly PanelName[]): Panel {
  return tabs.flatMap((tab) => slot.filter(({ name }) => name === tab)).at(-1) ?? slot[0];
}
