#include "analysis/curvature.hpp"
#include "analysis/predictions.hpp"
#include "analysis/sweep.hpp"
#include "bindings/handle.hpp"
#include "train/catalog.hpp"

namespace descent {
namespace {

using Self = ProblemHandle;

struct SweepHandle {
  std::shared_ptr<Sweep> sweep;
};

const Numbers& weightsIn(const Self& self, const Field& arguments) {
  return self.problem().readWeights(arguments["weights"]);
}

const Source& sourceOf(const Self& self) {
  if (self.problem().traits().task == Task::Function) refuse("A function has no data.");
  return self.problem().data().source();
}

std::vector<size_t> rowsIn(const Self& self, const Field& arguments) {
  if (arguments["rows"].numbers(anyFinite)->empty()) return {};
  return arguments["rows"].counts(0, sourceOf(self).targets->size() - 1);
}

val info(Self& self, const Field& /*arguments*/) {
  const Problem& problem = self.problem();
  const Traits& traits = problem.traits();
  const Source& source = problem.data().source();
  const auto named = [](const std::string& name, const Column& column) -> val {
    return Object().set("name", name).set("range", rangeOf(*column));
  };
  const auto& scaling = problem.data().scaling();
  size_t input = 0;
  return Object()
      .set("task", traits.task)
      .set("weightCount", traits.weightCount)
      .set("start", problem.start(problem.seed()))
      .set("trainingRows", problem.samples().trainingRows)
      .set("heldOutRows", problem.samples().heldOut().size)
      .set("inputs", listOf(source.inputs, [&](const Column& column) { return named(source.names[input++], column); }))
      .set("target", source.targets ? named(source.targetName, source.targets) : val::null())
      .set("classes", traits.task == Task::Classes ? listOf(source.classes) : val::null())
      .set("features", listOf(problem.data().featureNames()))
      .set("scaling", scaling ? Object().set("mean", scaling->mean).set("deviation", scaling->deviation) : val::null())
      .set("layers", listOf(traits.layers))
      .set("truth", source.truth.empty() ? val::null() : toJs(source.truth))
      .set("view", traits.view.empty() ? val::null() : listOf(traits.view));
}

val column(Self& self, const Field& arguments) {
  const std::vector<Column>& inputs = sourceOf(self).inputs;
  return toJs(Typed{*inputs[arguments["input"].count(0, inputs.size() - 1)]});
}

val targets(Self& self, const Field& /*arguments*/) {
  const Column& targets = self.problem().samples().targets;
  return toJs(targets ? Typed{*targets} : Typed{});
}

val createTrainer(Self& self, const Field& setup) {
  setup.allowKeys(runKeys);
  return makeTrainer(self.study, setup);
}

Object describe(const Score& score) {
  return Object().set("loss", score.loss).set("accuracy", score.accuracy).set("r2", score.r2);
}

val evaluation(Self& self, const Field& arguments) {
  const auto [training, heldOut, originalWeights] = evaluate(self.problem(), weightsIn(self, arguments));
  return describe(training)
      .set("heldOut", heldOut ? describe(*heldOut) : val::null())
      .set("originalWeights", originalWeights);
}

val gradient(Self& self, const Field& arguments) {
  const Numbers& weights = weightsIn(self, arguments);
  Numbers gradient(weights.size());
  self.problem().loss(weights.data(), gradient.data());
  return toJs(gradient);
}

val gridOfLosses(Self& self, const Field& arguments) {
  const Plane plane = Plane::read(arguments["plane"], self.problem());
  return toJs(Typed{lossGrid(self.problem(), plane, readAxis(arguments["a"]), readAxis(arguments["b"]))});
}

val fittedPlane(Self& self, const Field& arguments) {
  const Numbers& origin = self.problem().readWeights(arguments["origin"]);
  Numbers points;
  for (const Field& path : arguments["paths"].items()) {
    const Numbers& weights = *path.numbers(anyFinite);
    if (weights.size() % origin.size() != 0)
      path.reject(message("a list of whole weight vectors, each of {}", {origin.size()}));
    points.insert(points.end(), weights.begin(), weights.end());
  }
  const auto [plane, explained] = fitPlane(origin, std::move(points));
  return Object().set("origin", plane.origin).set("u", plane.u).set("v", plane.v).set("explained", explained);
}

val predictGrid(Self& self, const Field& arguments) {
  const Samples grid = readInputGrid(arguments["grid"], self.problem());
  return toJs(Typed{predict(*self.problem().modelFor(grid), weightsIn(self, arguments), grid.training())});
}

val gridsOfUnits(Self& self, const Field& arguments) {
  return listOf(
      unitGrids(self.problem(), weightsIn(self, arguments), arguments["grid"]), [](const std::vector<Numbers>& layer) {
        return listOf(layer, [](const Numbers& node) { return val::global("Float32Array").new_(toJs(Typed{node})); });
      });
}

val predictRows(Self& self, const Field& arguments) {
  const std::vector<size_t> rows = rowsIn(self, arguments);
  const std::vector<std::uint32_t> listed(rows.begin(), rows.end());
  return toJs(Typed{predict(self.problem().model(), weightsIn(self, arguments), {0, listed.size(), listed.data()})});
}

val inspectRows(Self& self, const Field& arguments) {
  const Numbers& weights = weightsIn(self, arguments);
  return listOf(rowsIn(self, arguments), [&](size_t row) -> val {
    const RowDetail detail = inspectRow(self.problem(), weights, row);
    return Object()
        .set("features", detail.features)
        .set("target", detail.target)
        .set("prediction", detail.prediction)
        .set("loss", detail.loss)
        .set("gradient", detail.gradient);
  });
}

val optimum(Self& self, const Field& /*arguments*/) {
  const auto& [minima, note] = self.study->optimum();
  const auto describeMinimum = [](const Minimum& minimum) -> val {
    return Object().set("weights", minimum.weights).set("loss", minimum.loss);
  };
  return Object().set("minima", listOf(minima, describeMinimum)).set("note", note);
}

val curvature(Self& self, const Field& arguments) {
  const auto found = curvatureAt(self.problem(), weightsIn(self, arguments));
  if (!found) return val::null();
  return Object()
      .set("largest", found->largest)
      .set("smallest", found->smallest)
      .set("condition", found->condition)
      .set("stableRate", found->stableRate);
}

val noiseOfGradient(Self& self, const Field& arguments) {
  const NoiseRequest request = NoiseRequest::read(arguments["request"], self.problem());
  const GradientNoise noise =
      gradientNoise(self.problem(), self.study->rowGradients(weightsIn(self, arguments)), request);
  return Object()
      .set("cloud", Typed{noise.cloud})
      .set("full", noise.full)
      .set("mean", noise.mean)
      .set("covariance", noise.covariance)
      .set("measuredVariance", noise.measuredVariance)
      .set("predictedVariance", noise.predictedVariance);
}

val createSweep(Self& self, const Field& arguments) {
  return val(SweepHandle{
      std::make_shared<Sweep>(self.study->problem(), Field(arguments["run"].value(), ""), arguments["request"])});
}

val advance(SweepHandle& self, const Field& arguments) {
  const val cells =
      listOf(self.sweep->advance(arguments["examples"].number({1, INFINITY})), [](const SweepCell& cell) -> val {
        return Object()
            .set("cell", cell.cell)
            .set("status", nameOf(cell.state.status))
            .set("step", cell.state.step)
            .set("weights", cell.state.weights)
            .set("loss", cell.loss)
            .set("heldOutLoss", cell.heldOutLoss)
            .set("losses", cell.losses);
      });
  return Object().set("cells", cells).set("done", self.sweep->done());
}

}  // namespace

EMSCRIPTEN_BINDINGS(problem) {
  emscripten::class_<Self>("Problem")
      .function("info", guarded<Self, info>)
      .function("column", guarded<Self, column>)
      .function("targets", guarded<Self, targets>)
      .function("createTrainer", guarded<Self, createTrainer>)
      .function("evaluate", guarded<Self, evaluation>)
      .function("gradient", guarded<Self, gradient>)
      .function("lossGrid", guarded<Self, gridOfLosses>)
      .function("fitPlane", guarded<Self, fittedPlane>)
      .function("predictGrid", guarded<Self, predictGrid>)
      .function("unitGrids", guarded<Self, gridsOfUnits>)
      .function("predictRows", guarded<Self, predictRows>)
      .function("inspectRows", guarded<Self, inspectRows>)
      .function("optimum", guarded<Self, optimum>)
      .function("curvature", guarded<Self, curvature>)
      .function("gradientNoise", guarded<Self, noiseOfGradient>)
      .function("createSweep", guarded<Self, createSweep>);
  emscripten::class_<SweepHandle>("Sweep").function("advance", guarded<SweepHandle, advance>);
}

}  // namespace descent
