#include "analysis/study.hpp"

#include "analysis/curvature.hpp"

namespace descent {

const Optimum& Study::optimum() {
  if (!optimum_) optimum_ = findOptimum(*problem_);
  return *optimum_;
}

const RowGradients& Study::rowGradients(const Numbers& weights) {
  if (rowGradients_.weights != weights) rowGradients_ = RowGradients::at(*problem_, weights);
  return rowGradients_;
}

std::optional<StabilityLimit> Study::stabilityLimit(const Plan& plan) {
  const std::optional<double> bound = plan.phases().back().rule->stableRateTimesCurvature();
  if (!bound) return std::nullopt;
  const double rate = *bound / limitingCurvature(plan.start());
  if (!(rate > 0) || std::isinf(rate)) return std::nullopt;
  const Traits& traits = problem_->traits();
  if (traits.quadratic) return StabilityLimit{rate, "exact"};
  return StabilityLimit{rate, traits.family == Family::Logistic ? "safe" : "local"};
}

double Study::limitingCurvature(const Numbers& start) {
  const auto largestAt = [&](const Numbers& weights) {
    return curvatureAt(*problem_, weights).value_or(Curvature{}).largest;
  };
  // Logistic regression curves most at zero, where every probability is one half.
  const Traits& traits = problem_->traits();
  if (traits.quadratic || traits.family == Family::Logistic) {
    if (!curvatureAtZero_) curvatureAtZero_ = largestAt(Numbers(traits.weightCount));
    return *curvatureAtZero_;
  }
  const auto lowestThenNearest = [&](const Minimum& minimum) {
    const Numbers gap = difference(minimum.weights, start);
    return std::pair(minimum.loss, dot(gap, gap));
  };
  const std::vector<Minimum>& minima = optimum().minima;
  return minima.empty() ? 0 : largestAt(std::ranges::min_element(minima, {}, lowestThenNearest)->weights);
}

}  // namespace descent
