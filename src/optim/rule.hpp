#pragma once

#include "options/settings.hpp"

namespace descent {

/// Whose version of a rule to follow. They differ in more than their defaults.
enum class Convention : std::uint8_t { Lecture, PyTorch, Keras };

/// What a rule knows when it updates one weight.
struct Situation {
  double weight;
  double gradient;
  /// The learning rate, after the schedule.
  double rate;
  /// The number of this update, from 1.
  double t;
};

/// An update rule applied to a whole weight vector. Its memory lives with the run, as one array a quantity.
class Rule {
 public:
  virtual ~Rule() = default;

  virtual Numbers initialMemory(size_t weightCount) const = 0;
  /// Writes what to add to each weight.
  virtual void apply(std::span<const double> weights, const double* gradient, double rate, double t, double* memory,
                     double* update) const = 0;
  /// On a quadratic of curvature λ the rule converges exactly when rate·λ is below this; absent if no such bound holds.
  virtual std::optional<double> stableRateTimesCurvature() const = 0;
};

struct RuleKind : Kind {
  std::unique_ptr<Rule> (*make)(const Settings& settings);
};

/// A rule's entry in the catalog. The rule's own file instantiates it.
template <class Formula>
const Kind* ruleKind();

extern const Group optimizerGroup;

}  // namespace descent
