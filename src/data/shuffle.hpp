#pragma once

#include <numeric>
#include <utility>
#include <vector>

#include "data/random.hpp"

namespace descent {

/// A Fisher–Yates shuffle of 0…count−1 that goes only as far as it is read.
class Shuffle {
 public:
  Shuffle(size_t count, Random random) : order_(count), random_(random) { std::iota(order_.begin(), order_.end(), 0U); }

  /// As random as a new shuffle, at no cost, but the result depends on earlier shuffles too.
  void reshuffle(Random random) {
    random_ = random;
    settled_ = 0;
  }

  /// The order, of which the first `count` entries are final.
  const std::uint32_t* first(size_t count) {
    const Random random = random_;
    const size_t size = order_.size();
    std::uint32_t* order = order_.data();
    size_t i = settled_;
    for (; i < count && i + 1 < size; i += 2) {
      const std::uint64_t bits = random.at(i / 2);
      std::swap(order[i], order[i + below(bits, size - i)]);
      std::swap(order[i + 1], order[i + 1 + below(bits >> 32, size - i - 1)]);
    }
    settled_ = i;
    return order;
  }

 private:
  std::vector<std::uint32_t> order_;
  Random random_;
  size_t settled_ = 0;
};

}  // namespace descent
