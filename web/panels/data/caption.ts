/** What is written under the data: the selected run's equation, the best one, and whose data it is. */
import { range, sum } from "d3-array";
import type { ProblemInfo } from "../../engine/types.ts";
import type { Experiment } from "../../experiment/experiment.ts";
import { short } from "../../experiment/format.ts";
import { penaltiesOf, weightNames } from "../../experiment/names.ts";
import { isBlank, tableOf } from "../../experiment/orders.ts";
import { failureOf } from "../../experiment/picture.ts";
import { optionAt } from "../../experiment/settings.ts";
import { leastPlotHeight, type Surface } from "../../plots/surface.ts";
import { paragraph } from "../../plots/text.ts";
import type { Scene } from "../scene.ts";
import { equation } from "./equation.ts";
import type { DataFigure } from "./figure.ts";

const widestWeight = -0.00888888;
const mostWritten = 2000;

const isTypedModel = (experiment: Experiment): boolean =>
  optionAt(experiment, experiment.runs[0], "model.formula") !== undefined;

/** A typed model's weights, which cannot be turned back into the data's units. */
function namedWeights(info: ProblemInfo, weights: readonly number[], most?: number): string {
  const named = weightNames(info, most && most + 2).map(
    ({ symbol }, i) => `${symbol}\u00a0=\u00a0${short(weights[i], most ? 4 : 6)}`,
  );
  const scaled = [info.scaling && "inputs", info.targetScaling && "target"].filter((part) => part !== null);
  const units = scaled.length > 0 ? ` (standardised ${scaled.join(" and ")})` : "";
  return `${named.join(", ")}${named.length < info.weightCount ? ", …" : ""}${units}`;
}

/** A model's equation, or one for each class's score. */
function scoreEquations(info: ProblemInfo, weights: readonly number[], most?: number): string {
  if (info.outputs === 1) return equation(info, weights, most);
  const size = weights.length / info.outputs;
  const own = (label: number): string => equation(info, weights.slice(label * size, (label + 1) * size), most, label);
  return range(info.outputs).map(own).join("; ");
}

/** False where the results table's weights already are the equation, or the model has none. */
export function needsEquation({ experiment, info }: Scene): boolean {
  const converted = tableOf(experiment) || info.scaling || info.targetScaling;
  const writable = info.affine && info.weightCount <= mostWritten;
  return (isTypedModel(experiment) || (writable && Boolean(converted))) && !isBlank(experiment);
}

/** The selected run's equation, then the exact best fit if there is one. `weights` stands in for both. */
export function equations(figure: DataFigure, most?: number, weights?: number[]): string[] {
  // A score for each class is too much for a caption, so they are given with the numbers alone.
  if (!needsEquation(figure) || (most && figure.info.outputs > 1)) return [];
  const { experiment, info, selected, best } = figure;
  const penalties = penaltiesOf(experiment, selected.run);
  const written = (whose: string, values: readonly number[]): string =>
    [`${whose}: ${(info.affine ? scoreEquations : namedWeights)(info, weights ?? values, most)}`, ...penalties].join(
      ", ",
    );
  const fitted = selected.evaluation.originalWeights ?? selected.step.weights;
  // The digits of weights that have run away mean nothing.
  const own = written(selected.run.name, failureOf(selected) ? fitted.map((w) => Number(w.toPrecision(3))) : fitted);
  return best ? [own, written(info.affine ? "Exact best fit" : "Best fit found", best)] : [own];
}

export function layOutCaption(surface: Surface, figure: DataFigure): { height: number; draw: () => void } {
  const widest = Array<number>(needsEquation(figure) ? figure.info.weightCount : 0).fill(widestWeight);
  const roomsFor = (terms: number): number[] =>
    equations(figure, terms, widest).map((words) => paragraph(surface, words).height);
  // The plot keeps most of the height.
  const choices = surface.width < 420 ? [2] : [4, 3, 2];
  const mostTerms = choices.find((terms) => sum(roomsFor(terms)) < 0.35 * surface.height) ?? 1;
  const rooms = roomsFor(mostTerms);
  const written = surface.height - sum(rooms) < leastPlotHeight ? [] : equations(figure, mostTerms);
  const lines = written.map((words, i) => {
    const { height, draw } = paragraph(surface, words, i === 0 ? { colour: surface.theme.ink } : {});
    // Room for the widest numbers, so that the axes hold still as the weights change.
    return { height: Math.max(height, rooms[i]), draw };
  });
  lines.push(paragraph(surface, tableOf(figure.experiment)?.credit ?? ""));
  const height = sum(lines, (line) => line.height);
  const draw = (): void => {
    let top = surface.height - height;
    for (const line of lines) {
      line.draw(top);
      top += line.height;
    }
  };
  return { height, draw };
}
