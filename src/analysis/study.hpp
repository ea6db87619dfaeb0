#pragma once

#include "analysis/noise.hpp"
#include "analysis/optimum.hpp"

namespace descent {

struct StabilityLimit {
  double rate;
  /// "exact": full-batch descent diverges above it. "safe": nowhere is the loss too steep for it. "local": the lowest
  /// minimum, or of several the one nearest the start, repels above it.
  const char* kind;
};

/// A problem, with the costly findings about it kept for the next question.
class Study {
 public:
  explicit Study(const Field& setup) : problem_(std::make_shared<const Problem>(setup)) {}

  const std::shared_ptr<const Problem>& problem() const { return problem_; }
  const Optimum& optimum();
  const RowGradients& rowGradients(const Numbers& weights);
  /// For the last phase's rule; absent where theory gives none.
  std::optional<StabilityLimit> stabilityLimit(const Plan& plan);

 private:
  double limitingCurvature(const Numbers& start);

  std::shared_ptr<const Problem> problem_;
  std::optional<Optimum> optimum_;
  std::optional<double> curvatureAtZero_;
  RowGradients rowGradients_;
};

}  // namespace descent
