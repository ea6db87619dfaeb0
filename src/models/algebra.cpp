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
  Spectrum spectrum{Numbers(matrix.size), Matrix(matrix.size)};
  // Eigen's own two stages, called apart: together they would add its blocked matrix products to every download.
  const double scale = std::max(mapped(matrix.entries).cwiseAbs().maxCoeff(), 1e-300);
  const Eigen::Tridiagonalization<Eigen::MatrixXd> reduced(
      Eigen::Map<const Eigen::MatrixXd>(matrix.entries.data(), size, size) / scale);
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  solver.computeFromTridiagonal(reduced.diagonal(), reduced.subDiagonal());
  std::copy_n(solver.eigenvectors().data(), size * size, spectrum.vectors.entries.begin());
  const Eigen::VectorXd factors = reduced.householderCoefficients();
  for (Eigen::Index k = size - 2; k >= 0; --k) {
    const double* column = reduced.packedMatrix().col(k).data();
    Numbers reflector(column + k + 1, column + size);
    reflector[0] = 1;
    for (size_t i = 0; i < matrix.size; ++i) {
      const std::span<double> vector = spectrum.vectors.row(i).last(reflector.size());
      addScaled(vector, -factors[k] * dot(reflector, vector), reflector);
    }
  }
  addScaled(spectrum.values, scale, {solver.eigenvalues().data(), matrix.size});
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
