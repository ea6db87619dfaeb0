#include "analysis/optimum.hpp"

#include <numeric>

#include "analysis/curvature.hpp"

namespace descent {
namespace {

constexpr const char* tooCostly = "There is too much data to solve for the optimum while you wait.";
constexpr const char* notUnique =
    "Many weights fit equally well, because a feature is constant or follows from the others. This is one of them.";
constexpr const char* notFound = "The optimum could not be pinned down, because the features are nearly dependent.";
constexpr const char* separable =
    "A straight boundary separates the classes, so there is no optimum: the loss falls for ever as the weights grow.";
constexpr const char* partlySeparable =
    "A straight boundary splits off rows of one class alone, so there is no optimum: some weights grow for ever.";
constexpr const char* oneClass = "Every row has the same class, so there is no optimum: the bias grows for ever.";

/// The minimum of an expansion plus the penalty. Absent if it is not found.
std::optional<Solution> minimize(Expansion expansion, const Penalty& penalty, const Scaling& scaling) {
  auto& [point, loss, gradient, hessian, separates] = expansion;
  for (const size_t j : penalty.weights) {
    const double l2 = penalty.l2 / std::pow(scaling.deviation[j - 1], 2);
    hessian(j, j) += l2;
    gradient[j] += l2 * point[j];
  }
  Solution solution = solve(hessian, gradient);
  if (penalty.l1 == 0) return Solution{difference(point, solution.x), solution.rank};

  // With an L1 penalty, one weight at a time has an exact minimum (Friedman, Hastie and Tibshirani, 2010).
  const size_t mostSweeps = 20'000'000 / (point.size() * (point.size() + 20));
  for (size_t sweep = 0; sweep < mostSweeps; ++sweep) {
    double moved = 0;
    for (size_t j = 0; j < point.size(); ++j) {
      const double pull = hessian(j, j) * point[j] - gradient[j];
      const double excess = std::abs(pull) - (j == 0 ? 0 : penalty.l1 / scaling.deviation[j - 1]);
      const double best = excess > 0 && hessian(j, j) > 0 ? std::copysign(excess, pull) / hessian(j, j) : 0;
      addScaled(gradient, best - point[j], hessian.row(j));
      moved = std::max(moved, std::abs(best - point[j]));
      point[j] = best;
    }
    if (moved <= 1e-13 * magnitudeOf(rangeOf(point))) return Solution{point, solution.rank};
  }
  return std::nullopt;
}

Optimum found(const Problem& problem, Solution solution, const Scaling& scaling) {
  scaling.unscaleWeights(solution.x.data());
  const bool many = solution.rank < solution.x.size() && problem.penalty().l1 == 0;
  return {{{solution.x, problem.loss(solution.x.data())}}, many ? notUnique : nullptr};
}

Optimum leastSquares(const Problem& problem) {
  const Quadratic& quadratic = problem.quadratic();
  const auto solution = minimize(quadratic.expansion(), problem.penalty(), quadratic.scaling());
  return solution ? found(problem, *solution, quadratic.scaling()) : Optimum{{}, notFound};
}

/// Whether the line that generated the data gets every row right, which saves a search.
bool truthSeparates(const Problem& problem) {
  const Source& source = problem.data().source();
  if (source.truth.empty()) return false;
  for (size_t i = 0; i < problem.samples().trainingRows; ++i) {
    double z = source.truth[0];
    for (size_t j = 0; j < source.inputs.size(); ++j) z += source.truth[j + 1] * (*source.inputs[j])[i];
    if (z * (2 * (*source.targets)[i] - 1) <= 0) return false;
  }
  return true;
}

/// Newton's method, halving any step that raises the loss.
Optimum maximumLikelihood(const Problem& problem) {
  const Samples& samples = problem.samples();
  const bool penalized = !problem.penalty().weights.empty();
  if (problem.data().targetVariance(samples.training()) == 0) return {{}, oneClass};
  if (!penalized && truthSeparates(problem)) return {{}, separable};
  if (!hessianIsAffordable(problem)) return {{}, tooCostly};

  const Scaling scaling = Scaling::standardizing(samples, samples.training());
  Solution best{Numbers(problem.traits().weightCount)};
  Numbers trial = best.x;
  double lowest = INFINITY;
  for (int pass = 0; pass < 60; ++pass) {
    const Expansion expansion = Expansion::of(samples, samples.training(), scaling, RowLoss::CrossEntropy, trial);
    if (!penalized && expansion.separates) return {{}, separable};
    Numbers weights = trial;
    scaling.unscaleWeights(weights.data());
    const double loss = expansion.loss + problem.penalty().at(weights.data());
    if (!(loss <= lowest * (1 + 1e-12))) {
      addScaled(trial, -0.5, difference(trial, best.x));
      continue;
    }
    const auto next = minimize(expansion, problem.penalty(), scaling);
    if (!next) return {{}, notFound};
    // A direction loses its curvature when all the rows that it affects are saturated.
    if (!penalized && next->rank < best.rank) break;
    if (magnitudeOf(rangeOf(difference(next->x, trial))) < 1e-7 * std::max(1.0, magnitudeOf(rangeOf(trial)))) {
      return found(problem, *next, scaling);
    }
    best = {trial, next->rank};
    lowest = loss;
    trial = next->x;
  }
  return {{}, penalized ? notFound : partlySeparable};
}

/// Bisects wherever the slope of a one-weight model turns from falling to rising.
Optimum scanView(const Problem& problem) {
  if (problem.samples().trainingRows > 20'000) return {{}, tooCostly};
  const auto falls = [&](double weight) {
    double slope = 0;
    problem.loss(&weight, &slope);
    return slope < 0;
  };
  constexpr int intervals = 140;
  const Interval view = problem.traits().view[0];
  const auto place = [&](int i) { return std::lerp(view.low, view.high, static_cast<double>(i) / intervals); };
  Optimum optimum{{}, "These are the minima that a scan of the range shown finds; there are more beyond it."};
  bool falling = falls(view.low);
  for (int i = 1; i <= intervals; ++i) {
    if (!std::exchange(falling, falls(place(i))) || falling) continue;
    Interval bracket{place(i - 1), place(i)};
    for (int halving = 0; halving < 40; ++halving) {
      const double middle = std::midpoint(bracket.low, bracket.high);
      (falls(middle) ? bracket.low : bracket.high) = middle;
    }
    const double loss = problem.loss(&bracket.high);
    optimum.minima.insert(std::ranges::upper_bound(optimum.minima, loss, {}, &Minimum::loss), {{bracket.high}, loss});
  }
  return optimum;
}

}  // namespace

Optimum findOptimum(const Problem& problem) {
  switch (problem.traits().family) {
    case Family::Linear:
      return leastSquares(problem);
    case Family::Logistic:
      return maximumLikelihood(problem);
    case Family::Wave:
      return scanView(problem);
    case Family::Network:
      return {{}, "A network's loss has many minima, and no formula gives the lowest."};
    case Family::Function:
      break;
  }
  Optimum optimum{{}, problem.traits().note};
  for (const Numbers& weights : problem.traits().minima) {
    // Minima that are given to the last digit still miss zero by rounding.
    const double loss = problem.loss(weights.data());
    optimum.minima.push_back({weights, loss < 1e-25 ? 0 : loss});
  }
  return optimum;
}

}  // namespace descent
