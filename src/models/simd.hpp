#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>
#include <xsimd/xsimd.hpp>

// Arithmetic on several rows at once, one in each lane: four in WebAssembly, eight with AVX.
namespace descent {

/// No wider: small batches would leave most lanes empty, and xsimd's haddp mixes up the lanes of AVX-512.
using Pack = xsimd::make_sized_batch_t<float, std::min<size_t>(xsimd::batch<float>::size, 8)>;
using Packs = std::vector<Pack>;
inline constexpr size_t lanes = Pack::size;

inline size_t packsFor(size_t rows) { return (rows + lanes - 1) / lanes; }

/// V8 rebuilds a literal vector at every use, even in a loop, but keeps one that was loaded in a register. So these
/// are defined where the compiler cannot see them, and a kernel copies those it needs before its loop.
struct Constants {
  Pack one;
  Pack signBit;
  /// The power of two below which a sigmoid is saturated. Stopping there avoids subnormal numbers, which are slow.
  Pack lowestPower;
  /// Adding this rounds to a whole number, and leaves that number in the low bits.
  Pack rounder;
  /// A minimax polynomial for (2ᶠ − 1)/f with |f| ≤ ½, lowest power first.
  std::array<Pack, 5> exp2;
  std::array<float, 2 * lanes> bitsThenZeros;
};

extern const Constants constants;

/// All bits set in the first `count` lanes, and none in the rest.
inline Pack firstLanes(size_t count) {
  return Pack::load_unaligned(&constants.bitsThenZeros[lanes - std::min(count, lanes)]);
}

/// 2^−|x|, with a relative error of about 10⁻⁷.
class Tail {
 public:
  Pack operator()(Pack x) const {
    const Pack power = xsimd::max(k_.lowestPower, x | k_.signBit);
    const Pack whole = power + k_.rounder;
    const Pack f = power - (whole - k_.rounder);
    const auto& [a, b, c, d, e] = k_.exp2;
    const Pack fraction = k_.one + f * (a + f * (b + f * (c + f * (d + f * e))));
    const auto exponent = xsimd::bitwise_cast<std::int32_t>(whole) << 23;
    return xsimd::bitwise_cast<float>(xsimd::bitwise_cast<std::int32_t>(fraction) + exponent);
  }

 private:
  Constants k_ = constants;
};

/// sigmoid(t), from anything with the sign of t and from e = exp(−|t|).
inline Pack sigmoid(Pack t, Pack e, Pack one) {
  return xsimd::max(e, one & xsimd::bitwise_cast(t > Pack(0.0F))) / (one + e);
}

/// Adds up log(1 + eᵗ) = max(t, 0) + log(1 + e^−|t|) with one logarithm for hundreds of rows, by multiplying the
/// (1 + e^−|t|) together. It keeps the product minus one, so that tiny losses are not rounded away.
class SoftplusSum {
 public:
  /// A lane's product can double with each pack, and must stay within a float.
  static constexpr size_t mostPacks = 120;

  /// Takes x = t·log₂e and its tail, and returns sigmoid(t).
  Pack add(Pack x, Pack e) {
    excess_ = excess_ * (one_ + e) + e;
    linear_ += x & xsimd::bitwise_cast(x > Pack(0.0F));
    return sigmoid(x, e, one_);
  }

  double total() const {
    std::array<float, lanes> excesses;
    excess_.store_unaligned(excesses.data());
    double sum = std::numbers::ln2 * xsimd::reduce_add(linear_);
    // The product of four lanes fits in a double.
    for (size_t first = 0; first < lanes; first += 4) {
      double excess = excesses[first];
      for (size_t k = 1; k < 4; ++k) excess += excesses[first + k] * (1 + excess);
      sum += std::log1p(excess);
    }
    return sum;
  }

 private:
  Pack one_ = constants.one;
  Pack excess_{0.0F};
  Pack linear_{0.0F};
};

}  // namespace descent
