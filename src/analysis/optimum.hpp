#pragma once

#include "train/problem.hpp"

namespace descent {

struct Minimum {
  Numbers weights;
  double loss;
};

struct Optimum {
  /// Lowest first; empty when there is none or none is known.
  std::vector<Minimum> minima;
  /// A sentence to show with them, or null.
  const char* note = nullptr;
};

Optimum findOptimum(const Problem& problem);

}  // namespace descent
