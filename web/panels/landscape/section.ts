/** Which plane through weight space a landscape shows, and the runs' paths in it. */

import type { PathsRequest } from "../../engine/jobs/paths.ts";
import { planeOfWeights, project } from "../../engine/plane.ts";
import { same } from "../../engine/same.ts";
import type { Interval, Plane, Weights } from "../../engine/types.ts";
import { count } from "../../experiment/format.ts";
import { weightLabel, weightName } from "../../experiment/names.ts";
import { ranAway, type ShownRun } from "../../experiment/picture.ts";
import { Memo } from "../../plots/memo.ts";
import type { Point } from "../../plots/surface.ts";
import type { Ask } from "../../ui/query.ts";
import { pickPair } from "../pairs.ts";
import { runAt, type Scene } from "../scene.ts";
import { frameRuns, type Trail, trailOf } from "./geometry.ts";

export interface Section {
  plane: Plane;
  axes: string[];
  /** Which plane this is, when there are more than two weights. */
  caption: string;
  /** The ranges that fit the runs. */
  window: readonly Interval[];
  /** By the run's style. They may be of the runs just before the latest edit. */
  trails: Map<number, Trail>;
}

type Choice = Pick<Section, "axes" | "caption"> & { plane: PathsRequest["plane"] };

function ofWeights({ info, selected, view }: Scene): Choice {
  const pair = pickPair(view.plane ?? [0, 1], info.weightCount);
  const fled = ranAway(selected);
  const others = `Other weights as at the ${fled ? "start" : "end"} of ${selected.run.name}. Paths are projected.`;
  return {
    plane: planeOfWeights(pair, fled ? selected.start : selected.progress.weights),
    axes: pair.map((weight) => weightLabel(weightName(info, weight))),
    caption: info.weightCount > 2 ? others : "",
  };
}

/** The plane through the selected run's start and end that is nearest to all the paths, unless the view holds one. */
function fitted({ info, runs, selected, view: { section } }: Scene): Choice {
  const held = section && Object.values(section).every(({ length }) => length === info.weightCount);
  const behaved = runs.filter((run) => !ranAway(run));
  const nearest = behaved.length > 0 ? behaved.map((run) => runAt(run)) : runs.map((run) => runAt(run, 2));
  const end = ranAway(selected) ? undefined : selected.progress.weights;
  return {
    plane: held ? section : { origin: selected.start, end, nearest },
    axes: ["along the paths", "across the paths"],
    caption: `A slice through the ${count(info.weightCount)} weights, fitted to the paths.`,
  };
}

/** Keeps a landscape's section up with the runs, and still while the scene holds. */
export class Sections {
  private last?: Section & { key: string };
  private readonly section = new Memo<Section & { key: string }>();
  /** What each question was asked for. */
  private readonly asked = new WeakMap<object, { choice: Choice; runs: ShownRun[]; key: string }>();
  private readonly request = new Memo<PathsRequest>();

  gather(scene: Scene, ask: Ask, minima: Weights[]): Section | undefined {
    const { info, view, hold } = scene;
    const key = `${scene.shape}${view.plane}`;
    const held = hold && this.last?.key === key ? this.last : undefined;
    const byWeights = Boolean(view.plane) || info.weightCount <= 2;
    const inputs = [key, scene.paths, scene.selected.run, view.section, held?.plane];
    const request = this.request.get(inputs, () => {
      const choice = held ?? (byWeights ? ofWeights(scene) : fitted(scene));
      const request = { runs: scene.runs.map((run) => runAt(run)), plane: choice.plane };
      this.asked.set(request, { choice, runs: scene.runs, key });
      return request;
    });
    const answer = ask("paths", request);
    const asked = answer && this.asked.get(same(answer.request, request) ? request : answer.request);
    if (!answer || !asked) return undefined;
    if (asked.key !== key) return this.last;
    // An answer to a question from before the hold must not move the plane.
    if (held && !same(held.plane, answer.value.plane)) return held;
    const section = this.section.get([answer, asked, hold, minima.length, minima[0], scene.trace], () => {
      const { runs, choice } = asked;
      const { plane, paths } = answer.value;
      const trails = paths.map(trailOf);
      const landmarks = (!byWeights ? [] : info.view ? minima : minima.slice(0, 1)).map((at) => project(plane, at));
      const frame = (marks: Point[]): Interval[] => frameRuns(runs, trails, marks, byWeights ? info.view : null);
      const own = frame(landmarks);
      // A log is followed for as far again as the runs reach.
      const logged = (scene.trace?.path ?? [])
        .map(({ weights }) => project(plane, weights))
        .filter((point) => own.every(([low, high], axis) => Math.abs(point[axis] - (low + high) / 2) < high - low));
      const [a, b] = logged.length > 0 ? frame([...landmarks, ...logged]) : own;
      const extra = byWeights ? 0 : Math.max(0, 0.2 * (a[1] - a[0]) - (b[1] - b[0])) / 2;
      return {
        axes: choice.axes,
        caption: choice.caption,
        plane: held?.plane ?? plane,
        window: held?.window ?? [a, [b[0] - extra, b[1] + extra]],
        trails: new Map(runs.map(({ run }, i) => [run.style, trails[i]])),
        key,
      };
    });
    this.last = section;
    return section;
  }
}
