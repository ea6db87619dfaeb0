#include "models/penalty.hpp"

namespace descent {

Penalty Penalty::read(const Settings& settings, const Traits& traits) {
  if (traits.family == Family::Function) return {};
  Penalty penalty{settings.number("l1"), settings.number("l2"), {}};
  if (penalty.l1 == 0 && penalty.l2 == 0) return penalty;
  size_t next = 0;
  for (size_t layer = 1; layer < traits.layers.size(); ++layer) {
    for (size_t unit = 0; unit < traits.layers[layer]; ++unit) {
      ++next;  // the bias
      for (size_t input = 0; input < traits.layers[layer - 1]; ++input) penalty.weights.push_back(next++);
    }
  }
  while (next < traits.weightCount) penalty.weights.push_back(next++);
  return penalty;
}

double Penalty::at(const double* w, double* gradient) const {
  double sum = 0;
  for (const size_t j : weights) {
    sum += l1 * std::abs(w[j]) + l2 / 2 * w[j] * w[j];
    if (gradient) gradient[j] += (w[j] == 0 ? 0 : std::copysign(l1, w[j])) + l2 * w[j];
  }
  return sum;
}

}  // namespace descent
