#include "train/descend.hpp"

#include <xsimd/xsimd.hpp>

#include "models/affine.hpp"
#include "optim/sgd.hpp"

namespace descent {
namespace {

[[gnu::noinline]] bool noLongerThan(double limit, std::span<const double> vector) {
  return limit >= 0 && std::sqrt(dot(vector, vector)) <= limit;
}

/// The parts of a leg's update number i, each reading and writing the leg's memory. There are `count` weights.
struct Job {
  const Leg& leg;
  const Model& model;
  /// Null if there is none.
  const Penalty* penalty;
  const Rule& rule;
  bool sgd;
  const StopRule& stop;

  double loss(size_t i, size_t count) const {
    const double* weights = leg.trail + i * count;
    const double loss = model.loss(weights, leg.draw.batch(i), leg.gradient);
    return penalty ? loss + penalty->at(weights, leg.gradient) : loss;
  }
  void applyRule(size_t i, size_t count) const {
    const double t = leg.t + static_cast<double>(i);
    rule.apply({leg.trail + i * count, count}, leg.gradient, leg.rates[i], t, leg.memory, leg.update);
  }
  bool mayStop() const { return stop.gradientNorm >= 0 || stop.stepNorm >= 0; }
  bool converged(size_t count) const {
    return noLongerThan(stop.gradientNorm, {leg.gradient, count}) || noLongerThan(stop.stepNorm, {leg.update, count});
  }
};

/// Gradient descent itself. `moveWeights` adds the update, writes the new weights and returns the sum of their sizes.
[[gnu::always_inline]] inline Outcome loop(const Job& job, size_t count, auto lossAndGradient, auto applyRule,
                                           auto moveWeights, auto converged) {
  const Leg leg = job.leg;
  const double runaway = job.model.traits().runaway;
  for (size_t i = 0; i < leg.draw.updates; ++i) {
    const double loss = leg.losses[i] = lossAndGradient(i);
    applyRule(i);
    const double size = moveWeights(leg.trail + (i + 1) * count);
    // Zero times a loss that has overflowed is not a number, which fails the comparison.
    if (!(size + 0 * loss <= runaway)) [[unlikely]]
      return {i, Status::Diverged};
    if (converged()) [[unlikely]]
      return {i + 1, Status::Converged};
  }
  return {leg.draw.updates, Status::Running};
}

/// A number at a time: a wider read of numbers just written one by one would stall.
template <size_t count>
[[gnu::always_inline]] inline void copy(const double* from, double* to) {
  for (size_t j = 0; j < count; ++j) to[j] = from[j];
}

/// An update of a few weights takes nanoseconds, which calls and trips to memory would double. `loss` is the model's
/// to inline, or else null. With `lean` the batch is one row, the rule is plain SGD and there is no stop rule, so the
/// loop makes no call.
template <size_t count, bool lean, class Loss>
[[gnu::noinline]] Outcome descendInRegisters(const Job& job, Loss loss) {
  const Leg& leg = job.leg;
  std::array<double, count> weights;
  std::array<double, count> gradient{};
  std::array<double, count> update{};
  copy<count>(leg.trail, weights.data());
  const auto store = [&] {
    copy<count>(gradient.data(), leg.gradient);
    copy<count>(update.data(), leg.update);
  };
  const Draw draw = leg.draw;
  const auto lossAt = [&](size_t i) {
    if constexpr (std::is_null_pointer_v<Loss>) {
      const double value = job.loss(i, count);
      copy<count>(leg.gradient, gradient.data());
      return value;
    } else {
      return loss(weights.data(), lean ? Batch{draw.rows.row(i), 1} : draw.batch(i), gradient.data());
    }
  };
  const auto applyRule = [&, rates = leg.rates, sgd = lean || job.sgd](size_t i) {
    if (sgd) {
      Sgd::Memory none;
      for (size_t j = 0; j < count; ++j) update[j] = Sgd::update(none, {weights[j], gradient[j], rates[i], 0});
    } else {
      store();
      job.applyRule(i, count);
      copy<count>(leg.update, update.data());
    }
  };
  const auto moveWeights = [&](double* trail) {
    double size = 0;
    for (size_t j = 0; j < count; ++j) size += std::abs(trail[j] = weights[j] += update[j]);
    return size;
  };
  const auto converged = [&, mayStop = !lean && job.mayStop()] {
    if (mayStop) store();
    return mayStop && job.converged(count);
  };
  const Outcome outcome = loop(job, count, lossAt, applyRule, moveWeights, converged);
  store();
  return outcome;
}

Outcome descendInMemory(const Job& job, size_t count) {
  const auto moveWeights = [count, update = job.leg.update](double* trail) {
    using Doubles = xsimd::batch<double>;
    const double* before = trail - count;
    Doubles sizes(0.0);
    size_t j = 0;
    for (; j + Doubles::size <= count; j += Doubles::size) {
      const Doubles moved = Doubles::load_unaligned(before + j) + Doubles::load_unaligned(update + j);
      moved.store_unaligned(trail + j);
      sizes += xsimd::abs(moved);
    }
    double size = xsimd::reduce_add(sizes);
    for (; j < count; ++j) size += std::abs(trail[j] = before[j] + update[j]);
    return size;
  };
  return loop(
      job, count, [&](size_t i) { return job.loss(i, count); }, [&](size_t i) { job.applyRule(i, count); }, moveWeights,
      [&, mayStop = job.mayStop()] { return mayStop && job.converged(count); });
}

}  // namespace

Outcome descend(const Problem& problem, const Phase& phase, const StopRule& stop, const Leg& leg) {
  const Penalty* penalty = problem.penalty().weights.empty() ? nullptr : &problem.penalty();
  const Job job{leg, problem.model(), penalty, *phase.rule, phase.kind == ruleKind<Sgd>(), stop};
  const auto* affine = dynamic_cast<const Affine*>(&problem.model());
  const bool rowByRow = affine != nullptr && phase.sampling.size <= affine->mostRowByRow();
  if (leg.draw.updates > 1) job.model.prefetch(leg.draw.rows, leg.draw.size);
  return withConstant<fewFeatures + 1>(problem.traits().weightCount, [&](auto count) {
    if constexpr (count > 1) {
      const auto inlining = [&](auto loss) {
        const bool lean = job.sgd && leg.draw.stride == 1 && !job.mayStop();
        return lean ? descendInRegisters<count, true>(job, loss) : descendInRegisters<count, false>(job, loss);
      };
      if (rowByRow && !penalty) {
        return problem.traits().family == Family::Linear ? inlining(affine->rowByRow<Squared, count - 1>())
                                                         : inlining(affine->rowByRow<CrossEntropy, count - 1>());
      }
    }
    if constexpr (count > 0) {
      return descendInRegisters<count, false>(job, nullptr);
    } else {
      return descendInMemory(job, problem.traits().weightCount);
    }
  });
}

}  // namespace descent
