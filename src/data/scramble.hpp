#pragma once

#include <array>

#include "data/random.hpp"

namespace descent {

/// A random order of 0…count−1 that is computed where it is read, since shuffling a list too long for the cache costs
/// as much as training on it. It is a Feistel network of four rounds (Luby and Rackoff, 1988): lay the numbers out in
/// a grid, then by turns mix each line and rotate each column, each by its own random amount.
class Scramble {
 public:
  /// `read` may write this many entries more than it was asked for.
  static constexpr size_t slack = 16;

  Scramble(size_t count, Random random) : count_(count) {
    for (std::uint32_t& key : keys_) key = static_cast<std::uint32_t>(random.next()) | 1;
  }

  /// Writes `count` entries, from the one at position `first`.
  void read(size_t first, size_t count, std::uint32_t* entries) const;

 private:
  size_t count_;
  std::array<std::uint32_t, 4> keys_{};
};

}  // namespace descent
