#pragma once

#include "data/samples.hpp"

namespace descent {

struct Moments {
  double mean = 0;
  double variance = 0;
};

/// A constant column has exactly its value as its mean, and no variance.
Moments momentsOf(std::span<const double> values);
Interval rangeOf(std::span<const double> values);
double magnitudeOf(Interval range);

/// The change of units x̃ = (x − mean) / deviation for each feature, and what it does to the weights that read the
/// features: `units` groups of a bias and one weight a feature.
struct Scaling {
  Numbers mean;
  Numbers deviation;

  /// To zero mean and unit variance over some consecutive rows. A constant feature is only centred.
  static Scaling standardizing(const Samples& samples, const Batch& range);
  static Scaling identity(size_t features) { return {Numbers(features, 0), Numbers(features, 1)}; }

  double apply(size_t feature, double x) const { return (x - mean[feature]) / deviation[feature]; }
  void scaleWeights(double* weights, size_t units = 1) const;
  void unscaleWeights(double* weights, size_t units = 1) const;
  void unscaleGradient(double* gradient, size_t units = 1) const;
};

}  // namespace descent
