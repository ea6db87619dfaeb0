#include "train/history.hpp"

namespace descent {
namespace {

/// How many numbers a path, or a run's checkpoints, may hold: 4 MB.
constexpr size_t numberBudget = 1 << 19;

}  // namespace

void LossBuckets::record(const Trace& trace) {
  for (size_t i = 0; i < trace.losses.size();) {
    const size_t step = trace.first + i;
    while (buckets_.size() == capacity && spacing_.offsetOf(step) == 0) coarsen();
    const size_t offset = spacing_.offsetOf(step);
    if (offset == 0) buckets_.push_back({step, trace.losses[i], trace.losses[i], 0});
    Bucket bucket = buckets_.back();
    for (const size_t end = std::min(trace.losses.size(), i + spacing_.widthAt(step) - offset); i < end; ++i) {
      const double loss = trace.losses[i];
      bucket = {bucket.step, std::min(bucket.least, loss), std::max(bucket.most, loss), bucket.sum + loss};
    }
    buckets_.back() = bucket;
  }
}

void LossBuckets::coarsen() {
  spacing_.widest *= 2;
  size_t kept = 0;
  for (const Bucket bucket : buckets_) {
    if (spacing_.offsetOf(bucket.step) == 0) {
      buckets_[kept++] = bucket;
    } else {
      Bucket& joined = buckets_[kept - 1];
      joined = {joined.step, std::min(joined.least, bucket.least), std::max(joined.most, bucket.most),
                joined.sum + bucket.sum};
    }
  }
  buckets_.resize(kept);
}

Path::Path(size_t weightCount)
    : weightCount_(weightCount),
      capacity_(std::clamp<size_t>(std::bit_floor(numberBudget / weightCount), 128, 16384)),
      spacing_{capacity_ / 128, 1} {}

void Path::record(const Trace& trace, bool full) {
  const size_t end = trace.first + trace.losses.size();
  for (size_t step = trace.first; step < end;) {
    while (points_.size() == capacity_ && keeps(step)) coarsen();
    if (!keeps(step)) {
      step += spacing_.widthAt(step) - spacing_.offsetOf(step);
      continue;
    }
    const size_t count = spacing_.widest == 1 ? std::min(end - step, capacity_ - points_.size()) : 1;
    const double* weights = trace.weights + (step - trace.first) * weightCount_;
    weights_.insert(weights_.end(), weights, weights + count * weightCount_);
    points_.resize(points_.size() + count);
    for (Point& point : std::span(points_).last(count)) {
      if (full) point.loss = trace.losses[step - trace.first];
      point.step = step++;
    }
  }
}

void Path::coarsen() {
  spacing_.widest = std::max<size_t>(4, 2 * spacing_.widest);
  size_t kept = 0;
  for (size_t i = 0; i < points_.size(); ++i) {
    if (!keeps(points_[i].step)) continue;
    for (size_t j = 0; j < weightCount_; ++j) weights_[kept * weightCount_ + j] = weights_[i * weightCount_ + j];
    points_[kept++] = points_[i];
  }
  points_.resize(kept);
  weights_.resize(kept * weightCount_);
}

Checkpoints::Checkpoints(const Problem& problem, const Plan& plan, const State& start) : states_{start} {
  // They start about a tenth of a millisecond of work apart.
  constexpr size_t work = 1 << 17;
  constexpr size_t rowsWorthAnUpdate = 16;
  const size_t weightCount = problem.traits().weightCount;
  size_t rows = 0;
  size_t quantities = 0;
  for (const Phase& phase : plan.phases()) {
    rows = std::max(rows, phase.sampling.size);
    quantities = std::max(quantities, phase.kind->quantities.size());
  }
  stride_ = std::bit_ceil(work / weightCount / (rows + rowsWorthAnUpdate));
  capacity_ = std::clamp<size_t>(std::bit_floor(numberBudget / weightCount / (quantities + 1)), 16, 1024);
}

void Checkpoints::record(const State& state) {
  if (state.step != due() || state.status != Status::Running) return;
  if (states_.size() == capacity_) {
    for (size_t i = 1; i < capacity_ / 2; ++i) states_[i] = std::move(states_[2 * i]);
    states_.resize(capacity_ / 2);
    stride_ *= 2;
  }
  states_.push_back(state);
}

}  // namespace descent
