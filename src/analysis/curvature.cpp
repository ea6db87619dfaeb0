#include "analysis/curvature.hpp"

namespace descent {
namespace {

constexpr double affordableWork = 5e7;

/// Central differences of the gradient over five points, exact for a gradient of degree four.
Matrix differenced(const Problem& problem, const Numbers& weights, double h) {
  Matrix hessian(weights.size());
  Numbers gradient(weights.size());
  for (size_t j = 0; j < weights.size(); ++j) {
    Numbers moved = weights;
    for (const auto [steps, factor] : {Sloped{1, 8}, {-1, -8}, {2, -1}, {-2, 1}}) {
      moved[j] = weights[j] + steps * h;
      problem.dataLoss(moved.data(), gradient.data());
      addScaled(hessian.row(j), factor, gradient);
    }
  }
  for (double& entry : hessian.entries) entry /= 12 * h;
  return hessian;
}

std::optional<Matrix> hessianAt(const Problem& problem, const Numbers& weights) {
  const Traits& traits = problem.traits();
  const Samples& samples = problem.samples();
  if (traits.family == Family::Linear) {
    return unscaled(problem.quadratic().expansion().hessian, problem.quadratic().scaling());
  }
  if (!traits.smooth || !hessianIsAffordable(problem)) return std::nullopt;
  if (traits.family == Family::Logistic) {
    const Scaling none = Scaling::identity(samples.features.size());
    return Expansion::of(samples, samples.training(), none, traits.rowLoss, weights).hessian;
  }
  // A function's differences are most exact about zero, and a quadratic's Hessian is the same there.
  if (traits.quadratic) return differenced(problem, Numbers(weights.size()), 1);
  if (traits.family == Family::Function)
    return differenced(problem, weights, 0x1p-12 * std::max(1.0, magnitudeOf(rangeOf(weights))));
  // A step must be small next to the features' effect, and large next to a network's single precision.
  double reach = 1;
  for (const Column& feature : samples.features) reach = std::max(reach, magnitudeOf(rangeOf(*feature)));
  return differenced(problem, weights, (traits.family == Family::Network ? 0x1p-5 : 0x1p-10) / reach);
}

}  // namespace

bool hessianIsAffordable(const Problem& problem) {
  const auto weights = static_cast<double>(problem.traits().weightCount);
  const auto rows = static_cast<double>(problem.samples().trainingRows);
  return weights <= limits::features + 1 && rows * (weights * weights / 2 + 40) <= affordableWork;
}

std::optional<Curvature> curvatureAt(const Problem& problem, const Numbers& weights) {
  std::optional<Matrix> hessian = hessianAt(problem, weights);
  if (!hessian || !allFinite(hessian->entries)) return std::nullopt;
  for (const size_t j : problem.penalty().weights) (*hessian)(j, j) += problem.penalty().l2;
  const Numbers values = spectrumOf(*hessian).values;
  Curvature curvature{values.back(), values.front()};
  const double rounding = (problem.traits().family == Family::Network ? 1e-4 : 1e-14) * std::abs(curvature.largest);
  if (std::abs(curvature.smallest) < rounding) curvature.smallest = 0;
  if (curvature.smallest > 0) curvature.condition = curvature.largest / curvature.smallest;
  if (curvature.largest > 0) curvature.stableRate = 2 / curvature.largest;
  return curvature;
}

}  // namespace descent
