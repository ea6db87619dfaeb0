#include "data/source.hpp"

#include <algorithm>

namespace descent {

std::vector<std::string> numberedNames(size_t count) {
  constexpr std::array subscripts{"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
  std::vector<std::string> names(count, "x");
  for (size_t i = 0; count > 1 && i < count; ++i) {
    for (size_t rest = i + 1; rest > 0; rest /= 10) names[i].insert(1, subscripts[rest % 10]);
  }
  return names;
}

void checkSize(size_t rows, size_t features) {
  if (features > limits::features) refuse("data has {} features, but the limit is {}.", {features, limits::features});
  if (rows > limits::rows) refuse("data has {} rows, but the limit is {}.", {rows, limits::rows});
  if (rows * features > limits::cells) {
    refuse("data has {} rows of {} features, but the limit is {} values in all.", {rows, features, limits::cells});
  }
}

bool allLabels(const Numbers& targets) {
  // Without a branch, which random labels would defeat.
  return std::ranges::all_of(targets, [](double y) { return y * (1 - y) == 0; });
}

}  // namespace descent
