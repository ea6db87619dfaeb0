#include "data/scaling.hpp"

#include <cmath>

namespace descent {

Moments momentsOf(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  double offset = 0;
  for (const double value : values) offset += value - values[0];
  const double mean = values[0] + offset / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, squares / count};
}

Interval rangeOf(std::span<const double> values) {
  Interval range{values[0], values[0]};
  for (const double value : values) {
    range = {std::min(range.low, value), std::max(range.high, value)};
  }
  return range;
}

double magnitudeOf(Interval range) { return std::max(-range.low, range.high); }

Scaling Scaling::standardizing(const Samples& samples, const Batch& range) {
  Scaling scaling;
  for (const Column& feature : samples.features) {
    const Moments moments = momentsOf(part(feature, range));
    scaling.mean.push_back(moments.mean);
    scaling.deviation.push_back(moments.variance > 0 ? std::sqrt(moments.variance) : 1);
  }
  return scaling;
}

void Scaling::scaleWeights(double* weights, size_t units) const {
  for (; units > 0; --units, weights += mean.size() + 1) {
    for (size_t j = 0; j < mean.size(); ++j) {
      weights[0] += weights[j + 1] * mean[j];
      weights[j + 1] *= deviation[j];
    }
  }
}

void Scaling::unscaleWeights(double* weights, size_t units) const {
  for (; units > 0; --units, weights += mean.size() + 1) {
    for (size_t j = 0; j < mean.size(); ++j) {
      weights[j + 1] /= deviation[j];
      weights[0] -= weights[j + 1] * mean[j];
    }
  }
}

void Scaling::unscaleGradient(double* gradient, size_t units) const {
  for (; units > 0; --units, gradient += mean.size() + 1) {
    for (size_t j = 0; j < mean.size(); ++j) gradient[j + 1] = gradient[j + 1] * deviation[j] + gradient[0] * mean[j];
  }
}

}  // namespace descent
