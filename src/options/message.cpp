#include "options/message.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <stdexcept>

namespace descent {
namespace {

std::string spell(double number) {
  if (std::isnan(number)) return "not a number";
  if (std::isinf(number)) return "infinite";
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.15g", number);
  return digits.data();
}

}  // namespace

std::string message(std::string_view pattern, std::initializer_list<Detail> details) {
  std::string text;
  for (const Detail& detail : details) {
    const size_t gap = pattern.find("{}");
    text += pattern.substr(0, gap);
    text += detail.text.data() ? std::string(detail.text) : spell(detail.number);
    pattern.remove_prefix(gap + 2);
  }
  return text += pattern;
}

void refuse(std::string_view pattern, std::initializer_list<Detail> details) {
  throw std::invalid_argument(message(pattern, details));
}

void enumerate(std::string& list, std::string_view word) {
  if (!list.empty()) list += ", ";
  list += word;
}

}  // namespace descent
