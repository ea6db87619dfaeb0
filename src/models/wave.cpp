#include "models/penalty.hpp"

namespace descent {
namespace {

/// ŷ = sin(ωx). Its loss has many local minima.
class Wave final : public Model {
 public:
  explicit Wave(Samples samples)
      : Model({.family = Family::Wave, .task = Task::Regression, .weightCount = 1, .view = {{0, 7}}}),
        samples_(std::move(samples)) {}

  double loss(const double* weights, const Batch& batch, double* gradient) const override {
    const Numbers& x = *samples_.features[0];
    const Numbers& y = *samples_.targets;
    Sloped sum{};
    for (size_t i = 0; i < batch.size; ++i) {
      const size_t row = batch.row(i);
      const double angle = weights[0] * x[row];
      const Sloped error = Squared::at(std::sin(angle), y[row]);
      sum.value += error.value;
      if (gradient) sum.slope += error.slope * std::cos(angle) * x[row];
    }
    const auto count = static_cast<double>(batch.size);
    if (gradient) gradient[0] = sum.slope / count;
    return sum.value / count;
  }

  void scores(const double* weights, const Batch& batch, double* scores) const override {
    for (size_t i = 0; i < batch.size; ++i) scores[i] = std::sin(weights[0] * (*samples_.features[0])[batch.row(i)]);
  }

  /// At zero the wave is flat and shows nothing.
  Numbers start(Random /*random*/) const override { return {4}; }

 private:
  Samples samples_;
};

std::unique_ptr<Model> makeWave(const Settings& /*settings*/, const Samples& samples, Task /*dataTask*/) {
  if (samples.features.size() != 1) {
    refuse("model.kind is \"wave\", which takes one feature, but the data has {}.", {samples.features.size()});
  }
  return std::make_unique<Wave>(samples);
}

}  // namespace

constexpr ModelKind waveModel{{.name = "wave",
                               .label = "Wave fit",
                               .help = "Fits the frequency of a sine wave, a loss with many local minima.",
                               .formula = "½(ŷ − y)²",
                               .tasks = {Task::Regression},
                               .prediction = "sin(ω·x)",
                               .derivatives = {"(ŷ − y)·x·cos(ω·x)"},
                               .options = {l1Option, l2Option}},
                              makeWave};

}  // namespace descent
