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

  size_t widthAt(size_t step) const {
    return std::clamp<size_t>(std::bit_floor(step) >> std::countr_zero(perDoubling), 1, widest);
  }
  size_t offsetOf(size_t step) const { return step & (widthAt(step) - 1); }
};

/// The batch losses of a run, in a fixed number of buckets.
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
  std::vector<Bucket> buckets_;
};

/// A run's weights at a bounded number of steps: all while they fit, then pairs of neighbours.
class Path {
 public:
  struct Point {
    size_t step = 0;
    /// Over all training rows and all held-out rows; not a number until someone has worked them out.
    double loss = NAN;
    double heldOutLoss = NAN;
  };

  explicit Path(size_t weightCount);

  /// `full` says that the trace's losses are over all training rows.
  void record(const Trace& trace, bool full);
  std::span<Point> points() { return points_; }
  /// The weights of every point, one after another.
  const Numbers& weights() const { return weights_; }

 private:
  bool keeps(size_t step) const { return spacing_.offsetOf(step) < 2; }
  void coarsen();

  size_t weightCount_;
  size_t capacity_;
  Spacing spacing_;
  std::vector<Point> points_;
  Numbers weights_;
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
