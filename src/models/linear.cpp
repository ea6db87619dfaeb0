#include "models/affine.hpp"
#include "models/penalty.hpp"

namespace descent {
namespace {

class Linear final : public Affine {
 public:
  explicit Linear(const Samples& samples)
      : Affine({.family = Family::Linear, .task = Task::Regression, .quadratic = true, .runaway = 1e100}, samples) {}

  double loss(const double* weights, const Batch& batch, double* gradient) const override {
    return lossRowByRow<Squared>(weights, batch, gradient);
  }
};

std::unique_ptr<Model> makeLinear(const Settings& /*settings*/, const Samples& samples, Task /*dataTask*/) {
  return std::make_unique<Linear>(samples);
}

}  // namespace

constexpr ModelKind linearModel{{.name = "linear",
                                 .label = "Linear regression",
                                 .help = "Predicts a number as a bias plus a weighted sum of the features.",
                                 .formula = "½(ŷ − y)²",
                                 .tasks = {Task::Regression},
                                 .prediction = "w₀ + w·x",
                                 .derivatives = {"ŷ − y", "(ŷ − y)·x"},
                                 .options = {l1Option, l2Option}},
                                makeLinear};

}  // namespace descent
