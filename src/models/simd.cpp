#include "models/simd.hpp"

#include <algorithm>
#include <bit>

namespace descent {
namespace {

Constants makeConstants() noexcept {
  Constants made{.one = 1.0F,
                 .signBit = -0.0F,
                 .lowestPower = -60.0F,
                 .rounder = 0x1.8p23F,
                 .exp2 = {0.693146978F, 0.240222420F, 0.0555073376F, 0.00967151798F, 0.00132647423F}};
  std::fill_n(made.bitsThenZeros.begin(), lanes, std::bit_cast<float>(~0U));
  return made;
}

}  // namespace

const Constants constants = makeConstants();

}  // namespace descent
