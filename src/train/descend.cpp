#include "train/descend.hpp"

#include <xsimd/xsimd.hpp>

#include "models/affine.hpp"
#include "optim/sgd.hpp"

namespace descent {
namespace {

[[gnu::noinline]] bool noLongerThan(double limit, std::span<const double> vector) {
  return limit >= 0 && std::sqrt(dot(vector, vector)) <= limit;
}

/// Adds the update to the weights and writes them to the trail. False if their sizes add up to more than `runaway`.
template <size_t count>
[[gnu::always_inline]] inline bool move(std::array<double, count>& weights, const std::array<double, count>& update,
                                        double* trail, double runaway) {
  double size = 0;
  for (size_t j = 0; j < count; ++j) size += std::abs(trail[j] = weights[j] += update[j]);
  return size <= runaway;
}

bool move(std::span<double> weights, std::span<double> update, double* trail, double runaway) {
  using Doubles = xsimd::batch<double>;
  Doubles sizes(0.0);
  size_t j = 0;
  for (; j + Doubles::size <= weights.size(); j += Doubles::size) {
    const Doubles moved = Doubles::load_unaligned(&weights[j]) + Doubles::load_unaligned(&update[j]);
    moved.store_unaligned(&weights[j]);
    moved.store_unaligned(trail + j);
    sizes += xsimd::abs(moved);
  }
  double size = xsimd::reduce_add(sizes);
  for (; j < weights.size(); ++j) size += std::abs(trail[j] = weights[j] += update[j]);
  return size <= runaway;
}

/// Gradient descent itself. `Vector` is a span, or an array so small that it stays in registers.
template <class Vector, class Loss, class Update, class Converged>
[[gnu::always_inline]] inline Outcome loop(const Leg leg, double runaway, Vector& weights, Vector& gradient,
                                           Vector& update, Loss lossAt, Update applyRule, Converged converged) {
  double* trail = leg.trail;
  for (size_t i = 0; i < leg.draw.updates; ++i) {
    const double loss = lossAt(weights.data(), i, gradient.data());
    applyRule(i);
    leg.losses[i] = loss;
    trail += weights.size();
    // A loss that is not finite makes the bound not a number, which no weights are within.
    if (!move(weights, update, trail, runaway + 0 * loss)) [[unlikely]]
      return {i, Status::Diverged};
    if (converged()) [[unlikely]]
      return {i + 1, Status::Converged};
  }
  return {leg.draw.updates, Status::Running};
}

/// What a leg's updates have in common.
struct Job {
  const Leg& leg;
  const Rule& rule;
  const StopRule& stop;
  double runaway;

  void applyRule(size_t i, size_t count) const {
    rule.apply({leg.trail + i * count, count}, leg.gradient, leg.rates[i], leg.t + static_cast<double>(i), leg.memory,
               leg.update);
  }
  bool mayStop() const { return stop.gradientNorm >= 0 || stop.stepNorm >= 0; }
  bool converged(size_t count) const {
    return noLongerThan(stop.gradientNorm, {leg.gradient, count}) || noLongerThan(stop.stepNorm, {leg.update, count});
  }
};

/// An update on a few rows of a few features takes nanoseconds, which calls and trips to memory would double. With
/// `lean`, the batch is one row, the rule is plain SGD and there is no stop rule, so the loop makes no call.
template <bool lean, class Loss, size_t few>
[[gnu::noinline]] Outcome descendInRegisters(RowByRow<Loss, few> model, const Job& job, bool sgd) {
  constexpr size_t count = few + 1;
  const Leg& leg = job.leg;
  std::array<double, count> weights;
  std::array<double, count> gradient{};
  std::array<double, count> update{};
  for (size_t j = 0; j < count; ++j) weights[j] = leg.trail[j];
  const auto store = [&] {
    for (size_t j = 0; j < count; ++j) std::tie(leg.gradient[j], leg.update[j]) = std::pair(gradient[j], update[j]);
  };
  const auto lossAt = [model, draw = leg.draw](const double* w, size_t i, double* g) {
    return model(w, lean ? Batch{draw.rows.row(i), 1} : draw.batch(i), g);
  };
  const auto applyRule = [&, rates = leg.rates](size_t i) {
    if (lean || sgd) {
      Sgd::Memory none;
      for (size_t j = 0; j < count; ++j) update[j] = Sgd::update(none, {weights[j], gradient[j], rates[i], 0});
    } else {
      store();
      job.applyRule(i, count);
      for (size_t j = 0; j < count; ++j) update[j] = leg.update[j];
    }
  };
  const auto converged = [&, mayStop = !lean && job.mayStop()] {
    if (mayStop) store();
    return mayStop && job.converged(count);
  };
  const Outcome outcome = loop(leg, job.runaway, weights, gradient, update, lossAt, applyRule, converged);
  store();
  return outcome;
}

Outcome descendInMemory(const Problem& problem, const Job& job) {
  const Leg& leg = job.leg;
  const Model& model = problem.model();
  const Penalty* penalty = problem.penalty().weights.empty() ? nullptr : &problem.penalty();
  const size_t count = problem.traits().weightCount;
  std::span weights(leg.weights, count);
  std::span gradient(leg.gradient, count);
  std::span update(leg.update, count);
  const auto lossAt = [&](const double* w, size_t i, double* g) {
    const double loss = model.loss(w, leg.draw.batch(i), g);
    return penalty ? loss + penalty->at(w, g) : loss;
  };
  const auto applyRule = [&](size_t i) { job.applyRule(i, count); };
  const auto converged = [&, mayStop = job.mayStop()] { return mayStop && job.converged(count); };
  return loop(leg, job.runaway, weights, gradient, update, lossAt, applyRule, converged);
}

}  // namespace

Outcome descend(const Problem& problem, const Phase& phase, const StopRule& stop, const Leg& leg) {
  const Job job{leg, *phase.rule, stop, problem.traits().runaway};
  const auto* affine = dynamic_cast<const Affine*>(&problem.model());
  const bool small = affine && phase.sampling.size <= affine->mostRowByRow() && problem.penalty().weights.empty();
  if (small) affine->prefetch(leg.draw.rows);
  const bool sgd = phase.kind == ruleKind<Sgd>();
  const bool lean = sgd && leg.draw.stride == 1 && !job.mayStop();
  const auto inRegisters = [&](auto model) {
    return lean ? descendInRegisters<true>(model, job, sgd) : descendInRegisters<false>(model, job, sgd);
  };
  return withConstant<fewFeatures>(small ? problem.samples().features.size() : 0, [&](auto few) {
    if constexpr (few == 0) {
      return descendInMemory(problem, job);
    } else {
      return problem.traits().family == Family::Linear ? inRegisters(affine->rowByRow<Squared, few>())
                                                       : inRegisters(affine->rowByRow<CrossEntropy, few>());
    }
  });
}

}  // namespace descent
