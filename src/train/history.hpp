#pragma once

#include <bit>

#include "train/run.hpp"

namespace descent {

/// Cuts the steps into stretches that are single at the start and grow with the step, up to `widest`. Each is a power
/// of two long and starts at a multiple of its length, so doubling `widest` only joins stretches.
struct Spacing {
  /// Stretches between a step and its double. Both members are powers of two.
  size_t perDoubling;
  size_t widest;
  /// For a record too short to be denser at its start, all stretches are `widest` long.
  bool even = false;

  size_t widthAt(size_t step) const {
    if (even) return widest;
    return std::clamp<size_t>(std::bit_floor(step) >> std::countr_zero(perDoubling), 1, widest);
  }
  size_t offsetOf(size_t step) const { return step & (widthAt(step) - 1); }
};

/// The batch losses of a run: each by itself while they fit, then in a fixed number of buckets.
class LossBuckets {
 public:
  struct Bucket {
    size_t step;
    double least;
    double most;
    double sum;
  };

  void record(const Trace& trace);
  const std::vector<Bucket>& buckets() const { return buckets_; }

 private:
  static constexpr size_t capacity = 2048;

  void coarsen();

  Spacing spacing_{32, 1};
  /// The step at which the next bucket starts.
  size_t due_ = 0;
  std::vector<Bucket> buckets_;
};

/// A run's weights at a bounded number of steps: all while they fit, then pairs of neighbours, or for a large
/// model single steps.
class Path {
 public:
  explicit Path(size_t weightCount);

  void record(const Trace& trace);
  /// Records one step, and returns where to write its weights; null if that step is not kept.
  double* keep(size_t step, double loss);
  /// The step kept next after a kept one. The first is step 0.
  size_t after(size_t step) const;
  /// For each kept step, its weights and the batch loss of the update that starts from them.
  const Numbers& weights() const { return weights_; }
  const Numbers& losses() const { return losses_; }

 private:
  void coarsen();

  size_t weightCount_;
  size_t together_;
  size_t capacity_;
  Spacing spacing_;
  size_t due_ = 0;
  Numbers weights_;
  Numbers losses_;
};

/// States at evenly spaced steps, from which any step is a short replay away.
class Checkpoints {
 public:
  Checkpoints(const Problem& problem, const Plan& plan, const State& start);

  /// The step at which the next is due.
  size_t due() const { return states_.size() * stride_; }
  void record(const State& state);
  /// The last at or before a step.
  const State& before(size_t step) const { return states_[std::min(step / stride_, states_.size() - 1)]; }

 private:
  size_t stride_;
  size_t capacity_;
  std::vector<State> states_;
};

}  // namespace descent
