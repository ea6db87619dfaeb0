#pragma once

#include "data/dataset.hpp"
#include "models/penalty.hpp"
#include "models/spread.hpp"

namespace descent {

/// Data and a model: a loss to descend. Runs and analyses share one, on one thread.
class Problem {
 public:
  /// Reads `seed`, `data` and `model`.
  explicit Problem(const Field& setup);

  std::uint64_t seed() const { return seed_; }
  const Dataset& data() const { return data_; }
  const Samples& samples() const { return data_.samples(); }
  const Model& model() const { return *model_; }
  const Traits& traits() const { return model_->traits(); }
  const Penalty& penalty() const { return penalty_; }
  Numbers start(std::uint64_t seed) const { return model_->start(Random(seed, Stream::Start)); }

  /// Over all training rows, with penalties. Also writes the gradient, unless `gradient` is null.
  double loss(const double* weights, double* gradient = nullptr) const;
  /// The same without penalties.
  double dataLoss(const double* weights, double* gradient = nullptr) const;
  /// Without penalties. There must be held-out rows.
  double heldOutLoss(const double* weights) const;
  /// Of the training rows. The last is kept, as accuracy and loss noise are asked for together.
  const Survey& survey(const Numbers& weights) const;
  /// The training loss of linear regression, without penalties.
  const Quadratic& quadratic() const;
  /// Null unless the model is linear regression on few features.
  const Spread* spread() const;
  /// The same model over other rows.
  std::unique_ptr<Model> modelFor(const Samples& samples) const;
  /// Checks a caller's list of weights.
  const Numbers& readWeights(const Field& field) const;

 private:
  std::uint64_t seed_;
  Settings modelSettings_;
  Dataset data_;
  std::unique_ptr<Model> model_;
  Penalty penalty_;
  mutable std::optional<Quadratic> training_;
  mutable std::optional<Quadratic> heldOut_;
  mutable std::optional<Spread> spread_;
  mutable Numbers surveyed_;
  mutable Survey survey_;
};

}  // namespace descent
