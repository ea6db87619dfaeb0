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

std::optional<StabilityLimit> Study::stabilityLimit(const Rule& rule) {
  const std::optional<double> bound = rule.stableRateTimesCurvature();
  if (!bound) return std::nullopt;
  if (!limitingCurvature_) limitingCurvature_ = limitingCurvature();
  const double rate = *bound / *limitingCurvature_;
  if (!(rate > 0) || std::isinf(rate)) return std::nullopt;
  const Traits& traits = problem_->traits();
  if (traits.quadratic) return StabilityLimit{rate, "exact"};
  return StabilityLimit{rate, traits.family == Family::Logistic ? "safe" : "local"};
}

double Study::limitingCurvature() {
  const auto largestAt = [&](const Numbers& weights) {
    return curvatureAt(*problem_, weights).value_or(Curvature{}).largest;
  };
  // Logistic regression curves most at zero, where every probability is one half.
  const Traits& traits = problem_->traits();
  if (traits.quadratic || traits.family == Family::Logistic) return largestAt(Numbers(traits.weightCount));
  double flattest = INFINITY;
  for (const Minimum& minimum : optimum().minima) {
    if (minimum.loss == optimum().minima[0].loss) flattest = std::min(flattest, largestAt(minimum.weights));
  }
  return flattest;
}

}  // namespace descent
