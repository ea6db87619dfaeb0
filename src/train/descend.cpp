#include "train/descend.hpp"

#include "models/affine.hpp"
#include "optim/sgd.hpp"

namespace descent {
namespace {

template <class Vector>
[[gnu::always_inline]] inline bool noLongerThan(double limit, const Vector& vector) {
  if (limit < 0) return false;
  double squares = 0;
  for (const double value : vector) squares += value * value;
  return std::sqrt(squares) <= limit;
}

/// Gradient descent itself. `Vector` is a span, or an array so small that it stays in registers.
template <class Vector, class Loss, class Update>
[[gnu::always_inline]] inline Outcome loop(const Leg leg, const StopRule stop, double runaway, Vector& weights,
                                           Vector& gradient, Vector& update, Loss lossAt, Update applyRule) {
  const bool mayStop = stop.gradientNorm >= 0 || stop.stepNorm >= 0;
  double* trail = leg.trail;
  for (size_t i = 0; i < leg.draw.updates; ++i) {
    const double loss = lossAt(weights.data(), leg.draw.batch(i), gradient.data());
    applyRule(i);
    leg.losses[i] = loss;
    trail += weights.size();
    bool bounded = std::isfinite(loss);
    for (size_t j = 0; j < weights.size(); ++j) {
      trail[j] = weights[j] += update[j];
      bounded &= std::abs(weights[j]) <= runaway;
    }
    if (!bounded) return {i, Status::Diverged};
    if (mayStop && (noLongerThan(stop.gradientNorm, gradient) || noLongerThan(stop.stepNorm, update))) {
      return {i + 1, Status::Converged};
    }
  }
  return {leg.draw.updates, Status::Running};
}

/// Plain SGD on a few rows of a few features takes nanoseconds, which calls and trips to memory would double.
template <class Loss, size_t few>
[[gnu::noinline]] Outcome descendInRegisters(const Affine& model, const StopRule& stop, const Leg& leg) {
  using Vector = std::array<double, few + 1>;
  Vector weights;
  Vector gradient{};
  Vector update{};
  for (size_t j = 0; j <= few; ++j) weights[j] = leg.trail[j];
  const auto applyRule = [&, rates = leg.rates](size_t i) {
    Sgd::Memory none;
    for (size_t j = 0; j <= few; ++j) update[j] = Sgd::update(none, {weights[j], gradient[j], rates[i], 0});
  };
  const Outcome outcome =
      loop(leg, stop, model.traits().runaway, weights, gradient, update, model.rowByRow<Loss, few>(), applyRule);
  for (size_t j = 0; j <= few; ++j) {
    leg.gradient[j] = gradient[j];
    leg.update[j] = update[j];
  }
  return outcome;
}

Outcome descendInMemory(const Problem& problem, const Rule& rule, const StopRule& stop, const Leg& leg) {
  const Model& model = problem.model();
  const Penalty* penalty = problem.penalty().weights.empty() ? nullptr : &problem.penalty();
  const size_t count = problem.traits().weightCount;
  std::span weights(leg.weights, count);
  std::span gradient(leg.gradient, count);
  std::span update(leg.update, count);
  const auto lossAt = [&](const double* w, const Batch& batch, double* g) {
    const double loss = model.loss(w, batch, g);
    return penalty ? loss + penalty->at(w, g) : loss;
  };
  const auto applyRule = [&](size_t i) {
    rule.apply(weights, gradient.data(), leg.rates[i], leg.t + static_cast<double>(i), leg.memory, update.data());
  };
  return loop(leg, stop, problem.traits().runaway, weights, gradient, update, lossAt, applyRule);
}

}  // namespace

Outcome descend(const Problem& problem, const Phase& phase, const StopRule& stop, const Leg& leg) {
  const auto* affine = dynamic_cast<const Affine*>(&problem.model());
  const bool plain = affine && phase.sampling.size <= affine->mostRowByRow() && phase.kind == ruleKind<Sgd>() &&
                     problem.penalty().weights.empty();
  return withConstant<fewFeatures>(plain ? problem.samples().features.size() : 0, [&](auto few) {
    if constexpr (few == 0) {
      return descendInMemory(problem, *phase.rule, stop, leg);
    } else {
      return problem.traits().family == Family::Linear ? descendInRegisters<Squared, few>(*affine, stop, leg)
                                                       : descendInRegisters<CrossEntropy, few>(*affine, stop, leg);
    }
  });
}

}  // namespace descent
