/** What the loss chart can show beside the full loss, and the key to it. */

import { max } from "d3-array";
import { usesBatches } from "../../experiment/batches.ts";
import type { OverlayName } from "../../experiment/experiment.ts";
import { count, counted, short } from "../../experiment/format.ts";
import { speckle } from "../../plots/marks.ts";
import type { Point, Surface } from "../../plots/surface.ts";
import type { KeyEntry } from "../../plots/text.ts";
import { isSampled, measuredRows, type Scene } from "../scene.ts";
import { heldOutDash, type LossScene, speckles } from "./curves.ts";
import { averagingWindow, epochEnds } from "./series.ts";

export const overlays: Record<OverlayName, { label: string; help: string }> = {
  batch: { label: "Batch losses", help: "Each batch's own loss, measured just before its update." },
  average: {
    label: "Averages",
    help: "The batches' losses averaged over windows of updates, as training scripts print them.",
  },
  heldOut: { label: "Held-out curve", help: "The loss on rows that training never sees." },
  epochs: {
    label: "Epoch marks",
    help: "Marks each time the selected run has drawn as many rows for its batches as there are.",
  },
  rate: { label: "Rate curve", help: "The learning rate of each update, after its schedule." },
};

export function availableOverlays(scene: Scene): OverlayName[] {
  const batches = scene.runs.some((run) => usesBatches(run, scene));
  const applies = {
    batch: batches,
    average: batches,
    heldOut: scene.info.heldOutRows > 0,
    epochs: batches,
    rate: true,
  };
  return (Object.keys(overlays) as OverlayName[]).filter((name) => applies[name]);
}

/** `top` is the highest loss on the axis. */
export function keyOf(surface: Surface, scene: LossScene, top: number, plain: boolean): KeyEntry[] {
  const { runs, selected, info } = scene;
  const colour = surface.theme.muted;
  const haze = ([x, y]: Point): void => {
    const specks = Array.from(
      { length: 24 },
      (_, i): Point => [x - 5 + 10 * ((i * 0.755) % 1), y - 5 + 10 * ((i * 0.57) % 1)],
    );
    speckle(surface, specks, surface.theme.ink);
  };
  const entries: Partial<Record<OverlayName, () => KeyEntry>> = {
    batch: () => {
      const peak = plain ? 0 : (max(runs, ({ history }) => max(history.batchLossMax)) ?? 0);
      const specks = !plain && runs.length > 1 && runs.some(speckles);
      const merged = !plain && runs.some(({ history, progress }) => history.batchLossMin.length < progress.step);
      const name = merged ? "batch highs and lows" : "each batch's loss";
      return {
        name: `${name}${peak > top ? `, up to ${short(peak, 2)}` : ""}`,
        sample: specks ? haze : { colour, alpha: 0.45 },
      };
    },
    average: () => {
      const windows = runs.filter((run) => usesBatches(run, scene)).map((run) => count(averagingWindow(run)));
      return { name: `mean of ${[...new Set(windows)].join(" or ")} batches`, sample: { colour, width: 1.3 } };
    },
    heldOut: () => ({ name: "held-out loss", sample: { colour, width: 1.6, dash: heldOutDash } }),
    epochs: () => {
      const { every } = epochEnds(selected, "updates", info.trainingRows);
      return { name: `every ${counted(every, "epoch")} of ${selected.run.name}`, sample: { colour, dash: [1, 3] } };
    },
  };
  const shown = scene.overlays.flatMap((name) => entries[name]?.() ?? []);
  const full = { name: `loss over ${measuredRows(scene)}`, sample: { colour, width: 2.8 } };
  return shown.length > 0 || isSampled(scene) ? [full, ...shown] : [];
}
