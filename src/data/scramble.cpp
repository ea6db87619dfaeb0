#include "data/scramble.hpp"

#include <bit>
#include <xsimd/xsimd.hpp>

namespace descent {

void Scramble::read(size_t first, size_t count, std::uint32_t* entries) const {
  using Words = xsimd::batch<std::uint32_t>;
  const auto word = [](size_t value) { return Words(static_cast<std::uint32_t>(value)); };
  const int bits = (std::bit_width(count_) + 1) / 2;
  const Words lines = word(((count_ - 1) >> bits) + 1);
  const Words columnMask = word((1U << bits) - 1);
  const Words last = word(count_ - 1);
  const std::array<Words, 4> keys{keys_[0], keys_[1], keys_[2], keys_[3]};
  // Sixteen random bits for each line or column, other ones in each round.
  const auto amount = [&](Words x, size_t round) {
    const Words product = x * keys[round] + keys[(round + 1) % 4];
    return ((product ^ (product >> 15)) * keys[(round + 2) % 4]) >> 16;
  };
  const auto twoRounds = [&](Words number, size_t round) {
    const Words line = number >> bits;
    const Words column = (number ^ amount(line, round)) & columnMask;
    const Words rotated = line + ((amount(column, round + 1) * lines) >> 16);
    return (xsimd::min(rotated, rotated - lines) << bits) + column;
  };

  // In two short loops, as the processor overlaps more of their iterations.
  constexpr std::array<std::uint32_t, slack> ramp{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const Words stride = word(Words::size);
  Words position = word(first) + Words::load_unaligned(ramp.data());
  for (size_t i = 0; i < count; i += Words::size, position += stride) {
    twoRounds(xsimd::min(position, last), 0).store_unaligned(entries + i);
  }
  for (size_t i = 0; i < count; i += Words::size) {
    Words numbers = twoRounds(Words::load_unaligned(entries + i), 2);
    // The grid's last line has a few spare places. A number that lands in one goes round again.
    while (xsimd::any(numbers > last))
      numbers = xsimd::select(numbers > last, twoRounds(twoRounds(numbers, 0), 2), numbers);
    numbers.store_unaligned(entries + i);
  }
}

}  // namespace descent
