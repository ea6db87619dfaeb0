#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

namespace descent {

/// Each use of a seed has its own numbers, so that changing one does not disturb another.
enum class Stream : std::uint8_t { Data, Split, Start, Sampling, Noise };

/// SplitMix64 (Steele, Lea and Flood, 2014). Its n-th number is a function of n, so a replay can start anywhere.
class Random {
 public:
  Random(std::uint64_t seed, Stream stream) : key_(mix(mix(seed) + static_cast<std::uint64_t>(stream) + gamma)) {}

  std::uint64_t at(std::uint64_t position) const { return mix(key_ + position * gamma); }
  /// An independent sequence for each index.
  Random fork(std::uint64_t index) const { return Random(at(index)); }

  /// The same sequence, without its first numbers.
  Random from(std::uint64_t position) const { return Random(key_ + position * gamma); }

  std::uint64_t next() { return mix(key_ + std::exchange(offset_, offset_ + gamma)); }
  /// Strictly between 0 and 1.
  double uniform() { return (static_cast<double>(next() >> 12) + 0.5) * 0x1p-52; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  double angle() { return uniform(0, 2 * std::numbers::pi); }
  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(angle());
  }

 private:
  static constexpr std::uint64_t gamma = 0x9e3779b97f4a7c15;

  explicit Random(std::uint64_t key) : key_(key) {}

  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::uint64_t key_;
  std::uint64_t offset_ = 0;
};

/// Maps the low 32 random bits to 0…count−1.
inline std::uint32_t below(std::uint64_t bits, size_t count) {
  return static_cast<std::uint32_t>(((bits & 0xffffffff) * count) >> 32);
}

}  // namespace descent
