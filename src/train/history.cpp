#include "train/history.hpp"

#include <xsimd/xsimd.hpp>

namespace descent {
namespace {

/// How many numbers a path, or a run's checkpoints, may hold: 4 MB.
constexpr size_t numberBudget = 1 << 19;

/// Neighbouring steps show a zigzag, which is not worth twice the memory and copying in a large model.
constexpr size_t mostForPairs = 1 << 14;

/// How many items of a size to keep: as many as the budget holds, up to `most`. A large model gets `usual` all the
/// same, unless that would pass `ceiling` numbers.
size_t capacityFor(size_t size, size_t usual, size_t most, size_t ceiling) {
  return std::clamp(std::bit_floor(numberBudget / size), std::clamp(std::bit_floor(ceiling / size), usual / 8, usual),
                    most);
}

void append(Numbers& to, std::span<const double> values) {
  // A bulk copy leaves WebAssembly, which costs more than a few numbers do.
  if (values.size() > 32) {
    to.insert(to.end(), values.begin(), values.end());
  } else {
    for (const double value : values) to.push_back(value);
  }
}

}  // namespace

void LossBuckets::record(const Trace& trace) {
  // Only as vectors do min and max compile without branches, which noisy losses would defeat.
  using Twice = xsimd::make_sized_batch_t<double, 2>;
  buckets_.reserve(capacity);
  const double* loss = trace.losses.data();
  const size_t end = trace.first + trace.losses.size();
  for (size_t step = trace.first; step < end;) {
    while (step == due_ && buckets_.size() == capacity) coarsen();
    if (step == due_) {
      buckets_.push_back({step, *loss, *loss, 0});
      due_ += spacing_.widthAt(step);
    }
    Bucket& bucket = buckets_.back();
    Twice least(bucket.least);
    Twice most(bucket.most);
    double sum = bucket.sum;
    for (const size_t stop = std::min(end, due_); step < stop; ++step, ++loss) {
      least = xsimd::min(least, Twice(*loss));
      most = xsimd::max(most, Twice(*loss));
      sum += *loss;
    }
    bucket = {bucket.step, least.first(), most.first(), sum};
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
  due_ = buckets_.back().step + spacing_.widthAt(buckets_.back().step);
}

Path::Path(size_t weightCount)
    : weightCount_(weightCount),
      together_(weightCount > mostForPairs ? 1 : 2),
      capacity_(capacityFor(weightCount, 64 * together_, 16384, 8 * numberBudget)),
      spacing_{capacity_ / 64 / together_, 1, capacity_ < 64} {}

size_t Path::after(size_t step) const {
  const size_t offset = spacing_.offsetOf(step);
  return offset + 1 < together_ ? step + 1 : step - offset + spacing_.widthAt(step);
}

void Path::record(const Trace& trace) {
  losses_.reserve(capacity_);
  weights_.reserve(capacity_ * weightCount_);
  const size_t end = trace.first + trace.losses.size();
  while (due_ < end) {
    if (losses_.size() == capacity_) {
      coarsen();
      continue;
    }
    const size_t neighbours = spacing_.widest == 1 ? end - due_ : together_ - spacing_.offsetOf(due_);
    const size_t count = std::min({neighbours, end - due_, capacity_ - losses_.size()});
    const double* losses = &trace.losses[due_ - trace.first];
    const double* weights = trace.weights + (due_ - trace.first) * weightCount_;
    append(losses_, {losses, count});
    append(weights_, {weights, count * weightCount_});
    due_ = after(due_ + count - 1);
  }
}

double* Path::keep(size_t step, double loss) {
  while (step == due_ && losses_.size() == capacity_) coarsen();
  if (step != due_) return nullptr;
  due_ = after(step);
  losses_.push_back(loss);
  weights_.reserve(capacity_ * weightCount_);
  weights_.resize(losses_.size() * weightCount_);
  return &weights_[weights_.size() - weightCount_];
}

void Path::coarsen() {
  const Spacing wider{spacing_.perDoubling, 2 * std::max(together_, spacing_.widest), spacing_.even};
  size_t kept = 0;
  size_t last = 0;
  for (size_t i = 0, step = 0; i < losses_.size(); ++i, step = after(step)) {
    if (wider.offsetOf(step) >= together_) continue;
    for (size_t j = 0; kept < i && j < weightCount_; ++j)
      weights_[kept * weightCount_ + j] = weights_[i * weightCount_ + j];
    losses_[kept++] = losses_[i];
    last = step;
  }
  losses_.resize(kept);
  weights_.resize(kept * weightCount_);
  spacing_ = wider;
  due_ = after(last);
}

Checkpoints::Checkpoints(const Problem& problem, const Plan& plan, const State& start) : states_{start} {
  const size_t weightCount = problem.traits().weightCount;
  size_t quantities = 0;
  for (const Phase& phase : plan.phases()) quantities = std::max(quantities, phase.rule->quantities().size());
  // They start a few hundredths of a millisecond apart.
  stride_ = std::bit_ceil(static_cast<size_t>(3e4 / plan.updateCost()));
  capacity_ = capacityFor(weightCount * (quantities + 1), 16, 16384, 8 * numberBudget);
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
