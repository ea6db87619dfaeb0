#pragma once

#include <cmath>
#include <numbers>
#include <xsimd/xsimd.hpp>

// Arithmetic on several rows at once, one in each lane: four in WebAssembly, eight with AVX.
namespace descent {

using Pack = xsimd::batch<float>;
using Packs = std::vector<Pack>;
inline constexpr size_t lanes = Pack::size;

inline size_t packsFor(size_t rows) { return (rows + lanes - 1) / lanes; }

/// True in the first `count` lanes.
inline Pack::batch_bool_type firstLanes(size_t count) {
  static constexpr std::array<float, 16> index{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return Pack::load_unaligned(index.data()) < Pack(static_cast<float>(count));
}

/// A power of two beyond which a sigmoid is saturated. Stopping there also avoids subnormal numbers, which are slow.
inline constexpr float saturation = 60;

/// 2ˣ for |x| up to 126, within 2·10⁻⁷ of it: a minimax polynomial for the fraction, added to the exponent's bits.
inline Pack exp2(Pack x) {
  const Pack shifted = x + 0x1.8p23F;
  const Pack f = x - (shifted - 0x1.8p23F);
  const Pack p =
      1.0F + f * (0.693146978F + f * (0.240222420F + f * (0.0555073376F + f * (0.00967151798F + f * 0.00132647423F))));
  return xsimd::bitwise_cast<float>(xsimd::bitwise_cast<std::int32_t>(p) +
                                    (xsimd::bitwise_cast<std::int32_t>(shifted) << 23));
}

/// 2^−|x|
inline Pack tail(Pack x) { return exp2(xsimd::max(x | Pack(-0.0F), Pack(-saturation))); }

/// Adds up log(1 + eᵗ) = max(t, 0) + log(1 + e^−|t|) with one logarithm for hundreds of rows, by multiplying the
/// (1 + e^−|t|) together. It keeps the product minus one, so that tiny losses are not rounded away.
class SoftplusSum {
 public:
  /// A lane's product can double with each pack, and must stay within a float.
  static constexpr size_t mostPacks = 64;

  /// Takes x = t·log₂e and its `tail`, and returns sigmoid(t).
  Pack add(Pack x, Pack e) {
    const Pack factor = 1.0F + e;
    const auto positive = x > Pack(0.0F);
    excess_ = excess_ * factor + e;
    linear_ += x & xsimd::bitwise_cast(positive);
    return xsimd::max(e, Pack(1.0F) & xsimd::bitwise_cast(positive)) / factor;
  }

  double total() const {
    std::array<float, lanes> excesses{};
    excess_.store_unaligned(excesses.data());
    double excess = 0;
    for (const double lane : excesses) excess += lane + lane * excess;
    return std::numbers::ln2 * xsimd::reduce_add(linear_) + std::log1p(excess);
  }

 private:
  Pack excess_{0.0F};
  Pack linear_{0.0F};
};

}  // namespace descent
