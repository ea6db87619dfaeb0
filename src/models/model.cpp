#include "models/model.hpp"

#include "data/source.hpp"

namespace descent {

constexpr std::array<const Kind*, 12> kinds{&linearModel, &logisticModel, &waveModel, &networkModel,
                                            &parabola,    &cubic,         &ravine,    &saddle,
                                            &plateau,     &rosenbrock,    &beale,     &himmelblau};

constexpr Group modelGroup{.name = "model",
                           .label = "Model",
                           .help = "What to fit to the data, or a function to descend without any.",
                           .kinds = kinds};

Survey Survey::of(size_t rows, double right, double gaps, double squaredGaps) {
  const auto count = static_cast<double>(rows);
  return {right / count, std::max((squaredGaps - gaps * gaps / count) / count, 0.0)};
}

Survey Model::survey(const double* weights, const Batch& range, const Numbers& targets) const {
  std::array<double, 1024> z{};
  scores(weights, range.slice(0, 1), z.data());
  const RowLoss rowLoss = traits_.rowLoss;
  const double firstLoss = lossOf(rowLoss, z[0], targets[range.first]);
  size_t right = 0;
  double gaps = 0;
  double squaredGaps = 0;
  for (size_t first = 0; first < range.size; first += z.size()) {
    const Batch block = range.slice(first, z.size());
    scores(weights, block, z.data());
    for (size_t i = 0; i < block.size; ++i) {
      const double y = targets[block.first + i];
      const double gap = lossOf(rowLoss, z[i], y) - firstLoss;
      right += static_cast<size_t>((z[i] > 0) == (y > 0));
      gaps += gap;
      squaredGaps += gap * gap;
    }
  }
  return Survey::of(range.size, static_cast<double>(right), gaps, squaredGaps);
}

void requireLabels(const Samples& samples, const char* who) {
  if (!allLabels(*samples.targets)) refuse("{} tells two classes apart, so every target must be 0 or 1.", {who});
}

}  // namespace descent
