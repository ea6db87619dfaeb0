#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "algebra/pack.hpp"

// Functions of a pack of numbers.
namespace descent {

/// V8 rebuilds a literal vector at every use, even in a loop, but keeps one that was loaded in a register. So these
/// are defined where the compiler cannot see them, and a kernel copies those it needs before its loop.
struct Constants {
  Pack one;
  Pack signBit;
  /// The powers of two beyond which a sigmoid is saturated. Stopping there avoids subnormal numbers, which are slow.
  Pack lowestPower;
  Pack highestPower;
  /// Adding this rounds to a whole number, and leaves that number in the low bits.
  Pack rounder;
  /// For |f| ≤ ½, 2ᶠ is (even + f² + odd·f) / (even + f² − odd·f), with these chosen for the least worst error.
  Pack even;
  Pack odd;
  /// The series of 2·atanh(s)/s in s².
  std::array<Pack, 6> atanh;
  std::array<float, 2 * lanes> bitsThenZeros;
};

extern const Constants constants;

/// All bits set in the first `count` lanes, and none in the rest.
inline Pack firstLanes(size_t count) {
  return Pack::load_unaligned(&constants.bitsThenZeros[lanes - std::min(count, lanes)]);
}

/// A quotient that is left undivided, since what is made of it often has a division of its own.
struct Ratio {
  Pack over;
  Pack under;

  Pack value() const { return over / under; }
};

/// 2ˣ for |x| up to `reach`, with a relative error below 10⁻⁶.
class Exp2 {
 public:
  static constexpr double reach = 100;

  /// x as the nearest whole number, which lies in the low bits, and the rest.
  struct Split {
    Pack whole;
    Pack fraction;
  };

  Split split(Pack x) const {
    const Pack whole = x + k_.rounder;
    return {whole, x - (whole - k_.rounder)};
  }

  Ratio operator()(Split x) const {
    const Pack even = x.fraction * x.fraction + k_.even;
    const Pack odd = x.fraction * k_.odd;
    const auto exponent = xsimd::bitwise_cast<std::int32_t>(x.whole) << 23;
    return {xsimd::bitwise_cast<float>(xsimd::bitwise_cast<std::int32_t>(even + odd) + exponent), even - odd};
  }

  Ratio operator()(Pack x) const { return (*this)(split(x)); }

  /// 2ˣ for any x, as far as a sigmoid can tell.
  Ratio saturating(Pack x) const { return (*this)(xsimd::min(k_.highestPower, xsimd::max(k_.lowestPower, x))); }
  /// 2^−|x|, for any x.
  Ratio tail(Pack x) const { return (*this)(xsimd::max(k_.lowestPower, x | k_.signBit)); }

 private:
  Constants k_ = constants;
};

/// Adds up log(1 + eᵗ) with one logarithm for hundreds of rows, by multiplying the (1 + eᵗ) together. It keeps each
/// product minus one, so that tiny losses are not rounded away.
class SoftplusSum {
 public:
  /// With `add`, a product can double with every other pack, and must stay within a float.
  static constexpr size_t mostPacks = 192;

  /// Takes e = eᵗ and returns sigmoid(t). The total is not finite if the losses are large.
  Pack addBounded(Pack e) {
    const Pack factor = one_ + e;
    // Two products take turns, so that neither waits for its last multiplication.
    excesses_ = {excesses_[1], excesses_[0] * factor + e};
    return e / factor;
  }

  /// The same for any t, as max(t, 0) + log(1 + e^−|t|). Takes x = t·log₂e and its tail.
  Pack add(Pack x, Pack e) {
    addBounded(e);
    const Pack positive = xsimd::bitwise_cast(x > Pack(0.0F));
    linear_ += x & positive;
    return xsimd::max(e, one_ & positive) / (one_ + e);
  }

  /// Moves the products' powers of two into the sum, so that `mostPacks` more fit. False if one has overflowed.
  bool makeRoom() {
    for (Pack& excess : excesses_) {
      const auto exponent = xsimd::bitwise_cast<std::int32_t>(one_ + excess) >> 23;
      const Pack power = xsimd::bitwise_cast<float>(exponent << 23);
      excess = (excess - (power - one_)) / power;
      linear_ += xsimd::to_float(exponent - 127);
    }
    return !xsimd::any(xsimd::isnan(excesses_[0] + excesses_[1]));
  }

  double total() const {
    const auto join = [](double a, double b) { return a + b + a * b; };
    std::array<float, 2 * lanes> excesses;
    for (size_t i = 0; i < 2; ++i) excesses_[i].store_unaligned(&excesses[i * lanes]);
    double sum = std::numbers::ln2 * xsimd::reduce_add(linear_);
    // Eight products fit in a double.
    for (size_t first = 0; first < excesses.size(); first += 8) {
      const auto four = [&](size_t i) {
        return join(join(excesses[i], excesses[i + 1]), join(excesses[i + 2], excesses[i + 3]));
      };
      const double excess = join(four(first), four(first + 4));
      sum += excess < 1e-8 ? excess : std::log(1 + excess);
    }
    return sum;
  }

 private:
  Pack one_ = constants.one;
  std::array<Pack, 2> excesses_{0.0F, 0.0F};
  Pack linear_{0.0F};
};

}  // namespace descent
