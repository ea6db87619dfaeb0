/** Where an update's gradient comes from. */
import { html, nothing } from "lit";
import { type TexStyle, texOf, texOfDerivative } from "../../engine/formulas.ts";
import type { ProblemInfo } from "../../engine/types.ts";
import { simplestFormula } from "../../experiment/built-in-formulas.ts";
import { short } from "../../experiment/format.ts";
import { weightName, weightNames } from "../../experiment/names.ts";
import { kindOf, valueAt } from "../../experiment/settings.ts";
import { texText } from "../../ui/math.ts";
import type { Content } from "../../ui/part.ts";
import type { Scene } from "../scene.ts";
import { classOfWeight } from "./softmax.ts";
import { decadesBetween, placeOf } from "./terms.ts";
import { nameTex, numberTex } from "./tex.ts";

const mostWeightsListed = 8;
const longestNameShown = 20;

interface Gradient {
  symbols: string;
  numbers: string | null;
}

const setting = ({ experiment, selected }: Scene, key: string) => valueAt(experiment, selected.run, `model.${key}`);
const modelOf = ({ experiment, selected }: Scene) => kindOf(experiment, selected.run, "model");

const builtIn = (scene: Scene): ReturnType<typeof simplestFormula> =>
  simplestFormula(scene.experiment, scene.selected.run, modelOf(scene));

/** A function, or a row's loss, under the course's conventions. */
export function lossFormula(scene: Scene): string | undefined {
  const { task, loss, lossFactor } = scene.info;
  const stated = modelOf(scene)?.formula;
  if (task === "function") return stated ? builtIn(scene).text : String(setting(scene, "formula"));
  if (loss === "softmax") return "−ln p(y)";
  return loss === "cross-entropy" ? stated : `${lossFactor === 1 ? "½" : ""}(ŷ − y)²`;
}

function ofFunction(scene: Scene, weight: number): Gradient {
  const { info, selected } = scene;
  const symbols = info.blocks.map(({ name }) => name);
  const text = lossFormula(scene) ?? "";
  const slope = (style?: TexStyle): string | null => texOfDerivative("function", text, symbols[weight], style);
  const exact = slope();
  const named = exact ?? `\\frac{\\partial f}{\\partial ${nameTex(symbols[weight])}}`;
  if (Number(setting(scene, "noise")) > 0) return { symbols: `${named} + ${texText("noise")}`, numbers: null };
  // With earlier lines, the derivative has names whose values are not known here.
  if (!exact || texOf(text).length > 1) return { symbols: named, numbers: null };
  // A small slope is usually the difference of larger terms, which then need more digits to give it.
  const { loss, gradient, before } = selected.step;
  const digits = 7 + Math.max(0, Math.min(6, decadesBetween(Math.max(1, Math.abs(loss)), gradient[weight])));
  const known = [...symbols.map((symbol, i) => ({ symbol, value: before[i] })), ...builtIn(scene).constants];
  const values = known.map(({ symbol, value }) => [texOf(symbol)[0].uses[0] ?? symbol, numberTex(value, digits)]);
  return { symbols: exact, numbers: slope({ names: Object.fromEntries(values), crosses: true }) };
}

/** What a weight multiplies: a feature, or the output of a unit in the layer before its own. */
function inputTex({ features }: ProblemInfo, layer: number, column: number): string {
  if (layer > 1) return texText(`[unit ${layer - 1}.${column + 1}]`);
  const name = features[column] ?? "x";
  if (name.length <= longestNameShown && !/^x[₀-₉]*$/.test(name)) return texText(`[${name}]`);
  return features.length > 1 ? `x_{${column + 1}}` : "x";
}

/** One row's slope. */
function ofRow(scene: Scene, weight: number): string {
  const { block, column } = placeOf(scene.info, weight);
  const symbol = nameTex(weightName(scene.info, weight).symbol);
  const twice = scene.info.lossFactor === 1 ? "" : "2";
  const typed = setting(scene, "formula");
  if (typeof typed === "string") {
    const slope = texOfDerivative("curve", typed, block.name) ?? `\\frac{\\partial ŷ}{\\partial ${symbol}}`;
    return slope === "1" ? `${twice}(ŷ - y)` : `${twice}(ŷ - y) \\cdot [${slope}]`;
  }
  const label = classOfWeight(scene.info, weight);
  const x = inputTex(scene.info, block.layer, column);
  if (label !== undefined) return `(p_{${label}} - y_{${label}})${block.bias ? "" : `\\,${x}`}`;
  const { derivatives = [] } = modelOf(scene) ?? {};
  const stated = block.bias ? derivatives[0] : derivatives.at(-1);
  if (!stated)
    return `\\frac{\\partial\\,\\text{loss}}{\\partial ${symbol}}\\text{, }\\allowbreak\\text{by back-propagation}`;
  const [{ tex }] = texOf(stated, { names: block.layer > 0 ? { x } : {} });
  return twice + (block.bias ? `(${tex})` : tex);
}

/** The gradient's formula, and where they are known also its parts as numbers. */
export function gradientTex(scene: Scene, weight: number): Gradient {
  const { info, selected } = scene;
  if (info.task === "function") return ofFunction(scene, weight);
  const rows = `${texText(`${info.reduction} of `)}${ofRow(scene, weight)}`;
  const symbol = nameTex(weightName(info, weight).symbol);
  const before = selected.step.before[weight];
  const penalties = [
    { tex: `\\text{L2} \\times ${symbol}`, strength: Number(setting(scene, "l2") ?? 0), factor: before },
    {
      tex: `\\text{L1} \\times \\operatorname{sign}(${symbol})`,
      strength: Number(setting(scene, "l1") ?? 0),
      factor: Math.sign(before),
    },
  ].filter(({ strength }) => strength > 0 && !placeOf(info, weight).block.bias);
  if (penalties.length === 0) return { symbols: rows, numbers: null };
  const added = penalties.map(({ strength, factor }) => `${numberTex(strength, 10)} \\times ${numberTex(factor, 7)}`);
  const fromRows = penalties.reduce((rest, each) => rest - each.strength * each.factor, selected.step.gradient[weight]);
  return {
    symbols: [rows, ...penalties.map(({ tex }) => tex)].join(" + "),
    numbers: [numberTex(fromRows, 7), ...added].join(" + "),
  };
}

/** All the weights before the update, with which the batch's predictions can be worked out. */
export function givens(scene: Scene): Content {
  const { selected, info } = scene;
  if (selected.step.step === 0 || info.weightCount > mostWeightsListed || info.outputs > 1) return nothing;
  const typed = info.task === "function" ? undefined : setting(scene, "formula");
  const prediction = String(modelOf(scene)?.prediction ?? typed ?? "");
  const weights = weightNames(info).map(
    ({ symbol }, i) => `${symbol}\u00a0=\u00a0${short(selected.step.before[i], 7)}`,
  );
  const predicted = prediction && `, and ${prediction.includes("=") ? "" : "ŷ = "}${prediction}`;
  return html`<span class="givens">Before it, ${weights.join(", ")}${predicted}.</span>`;
}
