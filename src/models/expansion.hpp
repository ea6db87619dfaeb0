#pragma once

#include "data/scaling.hpp"
#include "models/model.hpp"

namespace descent {

/// The mean loss of linear or logistic regression to second order about a point, in double precision. Weights and
/// derivatives are those of standardised features, in which nothing cancels.
struct Expansion {
  Numbers point;
  double loss = 0;
  Numbers gradient;
  Matrix hessian;
  /// Whether every row is on its label's side of the boundary.
  bool separates = true;

  static Expansion of(const Samples& samples, const Batch& range, const Scaling& scaling, RowLoss rowLoss,
                      Numbers point, bool withHessian = true);
};

/// A Hessian for standardised features, in the features' own units.
Matrix unscaled(Matrix hessian, const Scaling& scaling);

/// The loss of linear regression, which its expansion gives exactly without another pass over the rows.
class Quadratic {
 public:
  Quadratic(const Samples& samples, const Batch& range);

  /// Also writes the gradient, unless `gradient` is null.
  double loss(const double* weights, double* gradient = nullptr) const;
  const Scaling& scaling() const { return scaling_; }
  /// About the least-squares fit, where small losses would otherwise drown in rounding.
  const Expansion& expansion() const { return expansion_; }

 private:
  Scaling scaling_;
  Expansion expansion_;
  mutable Numbers offset_;
};

}  // namespace descent
