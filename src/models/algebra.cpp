#include "models/algebra.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

namespace descent {
namespace {

Eigen::Map<const Eigen::VectorXd> mapped(std::span<const double> values) { return {values.data(), std::ssize(values)}; }

}  // namespace

double dot(std::span<const double> a, std::span<const double> b) { return mapped(a).dot(mapped(b)); }

void addScaled(std::span<double> to, double factor, std::span<const double> from) {
  Eigen::Map<Eigen::VectorXd>(to.data(), std::ssize(to)) += factor * mapped(from);
}

Numbers difference(std::span<const double> a, std::span<const double> b) {
  Numbers result(a.begin(), a.end());
  addScaled(result, -1, b);
  return result;
}

bool allFinite(std::span<const double> values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

Spectrum spectrumOf(const Matrix& matrix) {
  const auto size = static_cast<Eigen::Index>(matrix.size);
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(
      Eigen::Map<const Eigen::MatrixXd>(matrix.entries.data(), size, size));
  Spectrum spectrum{Numbers(matrix.size), Matrix(matrix.size)};
  std::copy_n(solver.eigenvalues().data(), size, spectrum.values.begin());
  std::copy_n(solver.eigenvectors().data(), size * size, spectrum.vectors.entries.begin());
  return spectrum;
}

Solution solve(Matrix a, std::span<const double> b) {
  // With a unit diagonal, the rank does not depend on the units of the unknowns.
  Numbers scale(a.size);
  Numbers scaled(a.size);
  for (size_t i = 0; i < a.size; ++i) {
    scale[i] = a(i, i) > 0 ? 1 / std::sqrt(a(i, i)) : 0;
    scaled[i] = scale[i] * b[i];
  }
  for (size_t i = 0; i < a.size; ++i) {
    for (size_t j = 0; j < a.size; ++j) a(i, j) = a(i, j) * scale[i] * scale[j];
  }
  const auto [values, vectors] = spectrumOf(a);
  Solution solution{Numbers(a.size)};
  for (size_t i = 0; i < a.size; ++i) {
    if (values[i] <= 1e-12 * values.back()) continue;
    addScaled(solution.x, dot(vectors.row(i), scaled) / values[i], vectors.row(i));
    ++solution.rank;
  }
  for (size_t i = 0; i < a.size; ++i) solution.x[i] *= scale[i];
  return solution;
}

}  // namespace descent
