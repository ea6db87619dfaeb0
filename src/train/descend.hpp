#pragma once

#include "train/plan.hpp"

namespace descent {

enum class Status : std::uint8_t { Running, Converged, Diverged };

/// Consecutive updates under one phase, whose batches and rates are known beforehand.
struct Leg {
  Draw draw;
  const double* rates;
  /// The rule's count of the first update, and its memory.
  double t;
  double* memory;
  /// The weights before the first update; each update writes its own after them.
  double* trail;
  /// Each update writes its batch's loss.
  double* losses;
  /// Of the last update.
  double* gradient;
  double* update;
};

struct Outcome {
  size_t updates;
  Status status;
};

/// Takes a leg's updates. One that overflows or runs away is not counted, but leaves its loss and gradient.
Outcome descend(const Problem& problem, const Phase& phase, const StopRule& stop, const Leg& leg);

}  // namespace descent
