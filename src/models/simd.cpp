#include "models/simd.hpp"

#include <algorithm>
#include <bit>

namespace descent {
namespace {

Constants makeConstants() noexcept {
  Constants made{.one = 1.0F,
                 .signBit = -0.0F,
                 .lowestPower = -60.0F,
                 .highestPower = 60.0F,
                 .rounder = 0x1.8p23F,
                 .even = 25.0389996F,
                 .odd = 8.67780209F,
                 .atanh = {2.0F, 2.0F / 3, 2.0F / 5, 2.0F / 7, 2.0F / 9, 2.0F / 11}};
  std::fill_n(made.bitsThenZeros.begin(), lanes, std::bit_cast<float>(~0U));
  return made;
}

}  // namespace

const Constants constants = makeConstants();

}  // namespace descent
