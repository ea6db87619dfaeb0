#include "models/affine.hpp"

namespace descent {
namespace {

Traits withOneUnit(Traits traits, size_t features) {
  traits.weightCount = features + 1;
  traits.layers = {features, 1};
  return traits;
}

}  // namespace

Affine::Affine(Traits traits, Samples samples)
    : Model(withOneUnit(std::move(traits), samples.features.size())),
      samples_(std::move(samples)),
      unwantedGradient_(samples_.features.size() + 1) {}

void Affine::scores(const double* weights, const Batch& batch, double* scores) const {
  std::fill_n(scores, batch.size, *weights);
  for (const Column& feature : samples_.features) {
    const double weight = *++weights;
    if (batch.listed) {
      for (size_t i = 0; i < batch.size; ++i) scores[i] += weight * (*feature)[batch.listed[i]];
    } else {
      addScaled({scores, batch.size}, weight, part(feature, batch));
    }
  }
}

void Affine::interleave() const {
  rows_.resize(samples_.rows() * traits().weightCount);
  double* next = rows_.data();
  for (size_t i = 0; i < samples_.rows(); ++i) {
    for (const Column& feature : samples_.features) *next++ = (*feature)[i];
    *next++ = (*samples_.targets)[i];
  }
}

}  // namespace descent
