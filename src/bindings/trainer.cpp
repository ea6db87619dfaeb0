#include "bindings/handle.hpp"

namespace descent {
namespace {

using Self = TrainerHandle;

Object progressOf(const Trainer& trainer, const State& state) {
  return Object()
      .set("status", nameOf(state.status))
      .set("step", state.step)
      .set("examples", trainer.plan().examplesAt(state.step))
      .set("weights", state.weights)
      .set("cause", state.cause);
}

val describe(const Trainer& trainer, const Step& step) {
  Object quantities;
  Object previous;
  const size_t count = step.gradient.size();
  size_t first = 0;
  for (const Quantity& quantity : step.rule->quantities) {
    quantities.set(quantity.key, std::span(step.after.memory).subspan(first, count));
    if (quantity.carried) previous.set(quantity.key, std::span(step.before.memory).subspan(first, count));
    first += count;
  }
  return progressOf(trainer, step.after)
      .set("rows", step.allRows ? toJs("all") : toJs(step.rows))
      .set("loss", step.loss)
      .set("gradient", step.gradient)
      .set("rate", step.rate)
      .set("update", step.update)
      .set("before", step.before.weights)
      .set("quantities", quantities)
      .set("previous", previous)
      .set("t", step.t);
}

val step(Self& self, const Field& /*arguments*/) { return describe(*self.trainer, self.trainer->step()); }

val run(Self& self, const Field& arguments) {
  return progressOf(*self.trainer, self.trainer->run(arguments["updates"].count(0, limits::updates)));
}

val loss(Self& self, const Field& /*arguments*/) { return toJs(self.trainer->loss()); }

size_t stepReached(const Self& self, const Field& arguments) {
  return arguments["step"].count(0, self.trainer->state().step);
}

val at(Self& self, const Field& arguments) {
  return describe(*self.trainer, self.trainer->at(stepReached(self, arguments)));
}

val history(Self& self, const Field& /*arguments*/) {
  const History history = self.trainer->history();
  return Object()
      .set("step", Typed{history.step})
      .set("examples", Typed{history.examples})
      .set("batchLossMin", Typed{history.batchLossMin})
      .set("batchLossMax", Typed{history.batchLossMax})
      .set("batchLossMean", Typed{history.batchLossMean})
      .set("rate", Typed{history.rate})
      .set("pathStep", Typed{history.pathStep})
      .set("path", Typed{history.path});
}

val lossCurve(Self& self, const Field& arguments) {
  const LossCurve& curve = self.trainer->lossCurve(arguments["points"].count(1, limits::updates));
  return Object()
      .set("step", Typed{curve.step})
      .set("examples", Typed{curve.examples})
      .set("loss", Typed{curve.loss})
      .set("heldOutLoss", curve.heldOutLoss.empty() ? val::null() : toJs(Typed{curve.heldOutLoss}));
}

val noiseOfLoss(Self& self, const Field& arguments) {
  Trainer& trainer = *self.trainer;
  const size_t step = stepReached(self, arguments);
  return toJs(lossNoise(trainer.problem(), trainer.plan().phaseAt(step), trainer.at(step).after.weights));
}

val updatesIn(Self& self, const Field& arguments) { return toJs(self.trainer->plan().updatesIn(arguments["length"])); }

val examplesAt(Self& self, const Field& arguments) {
  return toJs(self.trainer->plan().examplesAt(arguments["step"].count(0, limits::updates)));
}

val stepAt(Self& self, const Field& arguments) {
  return toJs(self.trainer->plan().stepAt(arguments["examples"].number({0, 1e100})));
}

val stabilityLimit(Self& self, const Field& /*arguments*/) {
  const auto limit = self.study->stabilityLimit(self.trainer->plan());
  return limit ? Object().set("rate", limit->rate).set("kind", limit->kind) : val::null();
}

val reset(Self& self, const Field& /*arguments*/) {
  (*self.trainer).reset();
  return val::undefined();
}

}  // namespace

const char* nameOf(Status status) {
  return std::array{"running", "converged", "diverged"}[static_cast<size_t>(status)];
}

val makeTrainer(const std::shared_ptr<Study>& study, const Field& setup) {
  return val(TrainerHandle{study, std::make_shared<Trainer>(study->problem(), setup)});
}

EMSCRIPTEN_BINDINGS(trainer) {
  emscripten::class_<Self>("Trainer")
      .function("step", guarded<Self, step>)
      .function("run", guarded<Self, run>)
      .function("loss", guarded<Self, loss>)
      .function("at", guarded<Self, at>)
      .function("history", guarded<Self, history>)
      .function("lossCurve", guarded<Self, lossCurve>)
      .function("lossNoise", guarded<Self, noiseOfLoss>)
      .function("updatesIn", guarded<Self, updatesIn>)
      .function("examplesAt", guarded<Self, examplesAt>)
      .function("stepAt", guarded<Self, stepAt>)
      .function("stabilityLimit", guarded<Self, stabilityLimit>)
      .function("reset", guarded<Self, reset>);
}

}  // namespace descent
