#pragma once

#include "analysis/landscape.hpp"
#include "train/plan.hpp"

// How far a batch's gradient and loss stray from those of all rows.
namespace descent {

/// The rows' own gradients at a point, without penalties.
struct RowGradients {
  Numbers weights;
  Numbers mean;
  /// σ²: their mean squared distance from their mean.
  double variance = 0;

  static RowGradients at(const Problem& problem, const Numbers& weights);
};

struct NoiseRequest {
  Sampling sampling;
  size_t count;
  Plane plane;

  static NoiseRequest read(const Field& field, const Problem& problem);
};

/// Gradients are along the plane's u and v; variances sum over all weights.
struct GradientNoise {
  Numbers cloud;
  std::array<double, 2> full{};
  std::array<double, 2> mean{};
  /// uu, uv, vv
  std::array<double, 3> covariance{};
  double measuredVariance = 0;
  double predictedVariance = 0;
};

GradientNoise gradientNoise(const Problem& problem, const RowGradients& rows, const NoiseRequest& request);

/// The root-mean-square gap between a batch's loss and the full loss, over the batches a phase can draw.
double lossNoise(const Problem& problem, const Phase& phase, const Numbers& weights);

}  // namespace descent
