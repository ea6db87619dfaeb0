#include "analysis/noise.hpp"

namespace descent {
namespace {

/// The variance of the mean of `size` rows, as a share of one row's.
double shrinkage(size_t size, size_t rows, bool replacement) {
  const auto s = static_cast<double>(size);
  const auto m = static_cast<double>(rows);
  if (replacement) return 1 / s;
  return size < rows ? (m - s) / (m - 1) / s : 0;
}

double squaredDistance(const Numbers& a, const Numbers& b) {
  double sum = 0;
  for (size_t j = 0; j < a.size(); ++j) sum += (a[j] - b[j]) * (a[j] - b[j]);
  return sum;
}

Numbers rowLosses(const Problem& problem, const Numbers& weights) {
  const Batch rows = problem.samples().training();
  const Numbers& targets = *problem.samples().targets;
  const RowLoss rowLoss = problem.traits().rowLoss;
  Numbers losses(rows.size);
  problem.model().scores(weights.data(), rows, losses.data());
  for (size_t i = 0; i < losses.size(); ++i) losses[i] = lossOf(rowLoss, losses[i], targets[i]);
  return losses;
}

/// For an order that is the same in every epoch.
double meanSquareGap(const Phase& phase, const Numbers& losses) {
  const double mean = momentsOf(losses).mean;
  const size_t batches = phase.sampling.batchesPerEpoch();
  Sampler sampler(phase.sampling, phase.samplingOrigin);
  double squares = 0;
  for (size_t b = 0; b < batches; ++b) {
    const Batch batch = sampler.draw(phase.samplingOrigin + b, 1).batch(0);
    double gap = 0;
    for (size_t i = 0; i < batch.size; ++i) gap += losses[batch.row(i)] - mean;
    gap /= static_cast<double>(batch.size);
    squares += gap * gap;
  }
  return squares / static_cast<double>(batches);
}

void summarize(GradientNoise& noise) {
  const double share = 2 / static_cast<double>(noise.cloud.size());
  for (size_t i = 0; i < noise.cloud.size(); ++i) noise.mean[i % 2] += share * noise.cloud[i];
  for (size_t i = 0; i < noise.cloud.size(); i += 2) {
    const double u = noise.cloud[i] - noise.mean[0];
    const double v = noise.cloud[i + 1] - noise.mean[1];
    addScaled(noise.covariance, share, std::array{u * u, u * v, v * v});
  }
}

}  // namespace

RowGradients RowGradients::at(const Problem& problem, const Numbers& weights) {
  const size_t rows = problem.samples().trainingRows;
  RowGradients result{weights, weights};
  problem.dataLoss(weights.data(), result.mean.data());
  if (const Spread* spread = problem.spread()) {
    result.variance = spread->gradientVariance(weights);
    return result;
  }
  Numbers gradient(weights.size());
  for (size_t row = 0; row < rows; ++row) {
    problem.model().loss(weights.data(), {row, 1}, gradient.data());
    result.variance += squaredDistance(gradient, result.mean);
  }
  result.variance /= static_cast<double>(rows);
  return result;
}

NoiseRequest NoiseRequest::read(const Field& field, const Problem& problem) {
  if (problem.traits().task == Task::Function) refuse("A function has no rows to draw batches from.");
  const bool replacement = field["replacement"].boolean();
  const size_t size = field["size"].count(1, limits::rows);
  return {replacement ? size : std::min(size, problem.samples().trainingRows), replacement,
          field["count"].count(1, limits::cells / 2), Plane::read(field["plane"], problem)};
}

GradientNoise gradientNoise(const Problem& problem, const RowGradients& rows, const NoiseRequest& request) {
  const size_t rowCount = problem.samples().trainingRows;
  // The penalty moves every batch's gradient alike.
  Numbers shift(rows.weights.size());
  problem.penalty().at(rows.weights.data(), shift.data());
  const auto project = [&](Numbers gradient) {
    addScaled(gradient, 1, shift);
    return std::array{dot(gradient, request.plane.u), dot(gradient, request.plane.v)};
  };
  GradientNoise noise{.cloud = {}, .full = project(rows.mean)};
  const Random stream(problem.seed(), Stream::Noise);
  Shuffle shuffle(request.replacement ? 0 : rowCount, stream);
  std::vector<std::uint32_t> drawn(request.replacement ? request.size : 0);
  Numbers gradient = rows.mean;
  for (size_t i = 0; i < request.count; ++i) {
    Random random = stream.fork(i);
    shuffle.reshuffle(random);
    for (std::uint32_t& row : drawn) row = below(random.next(), rowCount);
    if (request.replacement || request.size < rowCount) {
      const Batch batch{0, request.size, request.replacement ? drawn.data() : shuffle.first(request.size)};
      problem.model().loss(rows.weights.data(), batch, gradient.data());
    }
    for (const double along : project(gradient)) noise.cloud.push_back(along);
    noise.measuredVariance += squaredDistance(gradient, rows.mean) / static_cast<double>(request.count);
  }
  noise.predictedVariance = rows.variance * shrinkage(request.size, rowCount, request.replacement);
  summarize(noise);
  return noise;
}

double lossNoise(const Problem& problem, const Phase& phase, const Numbers& weights) {
  const auto& [rows, size, order, seed] = phase.sampling;
  if (phase.sampling.full()) return 0;
  using enum Sampling::Order;
  if (size > 1 && (order == ShuffleOnce || order == InOrder)) {
    return std::sqrt(meanSquareGap(phase, rowLosses(problem, weights)));
  }
  const Spread* spread = problem.spread();
  const double variance = spread ? spread->lossVariance(weights) : problem.survey(weights).lossVariance;
  if (order == Replacement) return std::sqrt(variance * shrinkage(size, rows, true));
  // An epoch's last batch may be short.
  const size_t whole = phase.sampling.batchesPerEpoch() - 1;
  const double sum =
      static_cast<double>(whole) * shrinkage(size, rows, false) + shrinkage(rows - whole * size, rows, false);
  return std::sqrt(variance * sum / static_cast<double>(whole + 1));
}

}  // namespace descent
