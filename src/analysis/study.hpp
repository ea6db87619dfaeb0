#pragma once

#include "analysis/noise.hpp"
#include "analysis/optimum.hpp"

namespace descent {

struct StabilityLimit {
  double rate;
  /// "exact": full-batch descent diverges above it. "safe": nowhere is the loss too steep for it. "local": the lowest
  /// minima repel above it.
  const char* kind;
};

/// A problem, with the costly findings about it kept for the next question.
class Study {
 public:
  explicit Study(const Field& setup) : problem_(std::make_shared<const Problem>(setup)) {}

  const std::shared_ptr<const Problem>& problem() const { return problem_; }
  const Optimum& optimum();
  const RowGradients& rowGradients(const Numbers& weights);
  /// Absent where theory gives none.
  std::optional<StabilityLimit> stabilityLimit(const Rule& rule);

 private:
  double limitingCurvature();

  std::shared_ptr<const Problem> problem_;
  std::optional<Optimum> optimum_;
  std::optional<double> limitingCurvature_;
  RowGradients rowGradients_;
};

}  // namespace descent
