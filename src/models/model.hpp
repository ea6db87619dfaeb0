#pragma once

#include "data/random.hpp"
#include "data/samples.hpp"
#include "models/algebra.hpp"
#include "models/row_loss.hpp"
#include "options/settings.hpp"

namespace descent {

enum class Family : std::uint8_t { Function, Linear, Logistic, Wave, Network };

/// What there is to know about a model without running it.
struct Traits {
  Family family = Family::Function;
  Task task = Task::Function;
  RowLoss rowLoss = RowLoss::Squared;
  size_t weightCount = 0;
  /// Nodes in each layer, from the features to the output; empty if the weights belong to no layers.
  std::vector<size_t> layers = {};
  /// A range of each weight that is worth plotting; empty where that depends on the data.
  std::vector<Interval> view = {};
  /// A function's minima, and a sentence to go with them.
  std::vector<Numbers> minima = {};
  const char* note = nullptr;
  /// Whether the curvature is the same everywhere.
  bool quadratic = false;
  /// Whether there is a curvature everywhere.
  bool smooth = true;
  /// A run has diverged once its weights' sizes would add up to more than this, beyond which the loss may overflow.
  double runaway = 1e30;
};

/// How the rows fare one by one.
struct Survey {
  /// The share of rows whose score is above zero for class 1, or not above it for class 0.
  double accuracy = 0;
  double lossVariance = 0;

  /// From sums over some rows. A gap is a row's loss minus any one number, best close to their mean.
  static Survey of(size_t rows, double right, double gaps, double squaredGaps);
};

/// A loss over some samples, as a function of the weights. Losses are means over a batch, without penalties.
class Model {
 public:
  explicit Model(Traits traits) : traits_(std::move(traits)) {}
  virtual ~Model() = default;

  const Traits& traits() const { return traits_; }

  /// Also writes the gradient, unless `gradient` is null.
  virtual double loss(const double* weights, const Batch& batch, double* gradient) const = 0;
  /// Writes each row's output, before any sigmoid.
  virtual void scores(const double* weights, const Batch& batch, double* scores) const = 0;
  /// Over consecutive rows, given all the targets.
  virtual Survey survey(const double* weights, const Batch& range, const Numbers& targets) const;
  /// Says that these rows are about to be used, `size` at a time.
  virtual void prefetch(const Batch& /*rows*/, size_t /*size*/) const {}
  /// Each hidden unit's output for each row, layer by layer.
  virtual std::vector<Numbers> hiddenOutputs(const double* /*weights*/, const Batch& /*batch*/) const { return {}; }
  virtual Numbers start(Random /*random*/) const { return Numbers(traits_.weightCount); }

 private:
  Traits traits_;
};

struct ModelKind : Kind {
  std::unique_ptr<Model> (*make)(const Settings& settings, const Samples& samples, Task dataTask);
};

extern const ModelKind linearModel, logisticModel, waveModel, networkModel;
extern const ModelKind parabola, cubic, ravine, saddle, plateau, rosenbrock, beale, himmelblau;
extern const Group modelGroup;

/// Refuses targets other than 0 and 1.
void requireLabels(const Samples& samples, const char* who);

}  // namespace descent
