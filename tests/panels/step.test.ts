import { expect, test } from "vitest";
import { loadFormulas } from "../../web/engine/formulas.ts";
import { equationsOf } from "../../web/panels/step/equations.ts";
import { arithmeticOf } from "../../web/panels/step/terms.ts";
import { findings, sufficientFall } from "../../web/panels/step/whole-vector.ts";
import { withOwnWeights } from "../../web/panels/step/wrappers.ts";
import { engine, trained } from "./scene.ts";

await loadFormulas();

const himmelblau = (optimizer, updates = 3) =>
  trained({ model: { kind: "himmelblau" }, start: [1, 2], optimizer, length: { updates } }).scene;

function linesOf(shown, weight) {
  const scene = withOwnWeights(shown);
  return equationsOf(scene, weight, arithmeticOf(scene, weight))[0];
}

/** What a student gets by typing a line's numbers into a calculator. */
function calculate(tex) {
  const formula = `${tex.replaceAll("{\\times}", "\\times").replaceAll("{,}", "")} + 0 * x`;
  return engine.createProblem({ model: { kind: "function", formula } }).evaluate([0]).loss;
}

test("an unrotated ravine's gradient is worked out in x and its condition number", () => {
  const { scene } = trained({ model: { kind: "ravine", condition: 8 }, start: [-4, 1], length: { updates: 1 } });
  const [{ symbols, numbers }] = linesOf(scene, 0);
  expect(symbols).not.toContain("cos");
  expect(calculate(numbers)).toBe(-0.5);
});

const rules = engine.catalog.groups.optimizer.kinds.map(({ kind }) => kind);
const wrappers = [{}, { sam: 0.1 }, { clip: 2, average: 0.9 }, { sam: 0.1, clip: 2, average: 1 }];

test.each(rules)("every worked line of %s gives its result, however it is set, and ends at the weight", (kind) => {
  for (const options of [...wrappers, { convention: "pytorch" }, { convention: "keras" }]) {
    const scene = himmelblau({ kind, rate: 0.01, ...options });
    const lines = linesOf(scene, 1);
    for (const { numbers, result } of lines.filter(({ numbers }) => numbers && !numbers.includes("pmatrix"))) {
      expect(calculate(numbers) / result.value, numbers).toBeCloseTo(1, 3);
    }
    expect(lines.at(-1).result.value).toBeCloseTo(scene.selected.step.weights[1], 12);
  }
});

test.each([
  ["m^2", { kind: "adam" }],
  ["v^2", { kind: "momentum" }],
  ["t^2", { kind: "adam" }],
  ["α^2", { kind: "sgd" }],
  ["w^2", { kind: "formula", formula: "alpha = 2; g = alpha gradient; w = g; weight = weight' - rate w" }],
])("no letter has two meanings on %s with %j", (formula, optimizer) => {
  const { scene } = trained({ model: { kind: "function", formula }, optimizer, length: { updates: 2 } });
  const [, used] = equationsOf(scene, 0, arithmeticOf(scene, 0));
  const letters = used.map(({ symbol, tex = symbol }) => tex.replace("{\\alpha}", "α"));
  expect(letters).toEqual([...new Set(letters)]);
});

test("Muon shows Adam's arithmetic for a bias", () => {
  const { scene } = trained({
    data: { kind: "xor" },
    model: { kind: "network", hidden: [3] },
    optimizer: { kind: "muon" },
    length: { updates: 3 },
  });
  const worked = linesOf(scene, 0).slice(1);
  expect(worked.map(({ result }) => result.symbol)).toEqual(["m", "v", "m̂", "d", "w"]);
  for (const { numbers, result } of worked) expect(calculate(numbers) / result.value).toBeCloseTo(1, 3);
});

test("a search lists what it tried, and Newton says where it is heading", () => {
  const said = (model, optimizer) =>
    findings(trained({ model, start: [3], optimizer, length: { updates: 1 } }).scene.selected.step);
  expect(said({ kind: "parabola" }, { kind: "backtracking", rate: 2 })).toBe(
    "From a loss of 4, the search found 36 at η = 2; 4 at η = 1; 0 at η = 0.5.",
  );
  expect(said({ kind: "function", formula: "-x^2" }, { kind: "newton" })).toContain("heads for that maximum");
  expect(said({ kind: "function", formula: "2x" }, { kind: "newton" })).toContain("singular");
  expect(said({ kind: "parabola" }, { sam: 0.1 })).toBe("");
});

test("a line writes no inverse that does not exist, and no equality that does not hold", () => {
  const symbols = (formula, kind) => {
    const { scene } = trained({ model: { kind: "function", formula }, optimizer: { kind }, length: { updates: 1 } });
    return linesOf(scene, 0).at(-2).symbols;
  };
  expect(symbols("x^2 + y^2", "newton")).toContain("H^{-1}");
  expect(symbols("(x + y)^2", "newton")).toContain("H^{+}");
  // The numbers follow an equals sign, so what stands before it must be the step length.
  expect(symbols("x^2", "backtracking")).toMatch(/α τ\^k$/);
});

test("backtracking works out the fall that it asks for", () => {
  const optimizer = { kind: "backtracking", rate: 2, sufficient: 0.25 };
  const { scene } = trained({ model: { kind: "parabola" }, start: [3], optimizer, length: { updates: 1 } });
  expect(sufficientFall(scene.selected.step, arithmeticOf(scene, 0))).toContain("here 0.25 × 0.5 × 16 = 2.");
});
