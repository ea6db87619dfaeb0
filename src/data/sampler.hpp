#pragma once

#include <variant>

#include "data/samples.hpp"
#include "data/scramble.hpp"
#include "data/shuffle.hpp"
#include "options/settings.hpp"

namespace descent {

extern const Group batchGroup;

/// How batches are cut from the training rows.
struct Sampling {
  enum class Order : std::uint8_t { Replacement, Reshuffle, ShuffleOnce, InOrder };

  size_t rows = 0;
  size_t size = 0;
  Order order = Order::InOrder;
  std::uint64_t seed = 0;

  static Sampling read(const Settings& settings, size_t rows, std::uint64_t seed);
  bool operator==(const Sampling&) const = default;

  bool full() const { return order == Order::InOrder && size == rows; }
  /// Whether every epoch has the same batches.
  bool repeats() const { return order == Order::ShuffleOnce || order == Order::InOrder; }
  size_t batchesPerEpoch() const { return (rows + size - 1) / size; }
  /// A function has no rows; one evaluation of it counts as one example.
  double examplesIn(size_t updates) const;
};

/// Consecutive updates' batches.
struct Draw {
  size_t updates = 0;
  Batch rows;
  size_t size = 0;
  /// Zero when every update takes the same rows.
  size_t stride = 0;

  Batch batch(size_t update) const { return rows.slice(update * stride, size); }
};

/// The rows of an update depend only on its number, so a run's checkpoints need not hold a sampler.
class Sampler {
 public:
  /// `origin` is the step at which this sampling takes over, which keeps a branch from repeating earlier draws.
  Sampler(const Sampling& sampling, size_t origin);

  /// Batches for at least one and at most `most` updates from `step` on, valid until the next call.
  Draw draw(size_t step, size_t most);

 private:
  const std::uint32_t* withReplacement(std::uint64_t position, size_t count);
  const std::uint32_t* shuffled(size_t epoch, const Batch& positions);

  Sampling sampling_;
  size_t origin_;
  Random random_;
  std::vector<std::uint32_t> drawn_;
  /// The order of the current epoch.
  std::variant<std::monostate, Shuffle, Scramble> order_;
  size_t epoch_ = 0;
};

}  // namespace descent
