#include "models/affine.hpp"
#include "models/convex.hpp"
#include "models/logistic_kernel.hpp"
#include "models/loss_scale.hpp"
#include "models/packed_rows.hpp"

namespace descent {
namespace {

class Logistic final : public Affine {
 public:
  explicit Logistic(const Samples& samples)
      : Affine({.task = Task::Classes, .rowLoss = RowLoss::CrossEntropy, .sharpestAtZero = true}, samples),
        scaled_(traits().weightCount),
        sums_(traits().weightCount) {}

  double loss(const double* weights, const Batch& batch, double* gradient) const override {
    if (batch.size <= mostRowByRow) return lossRowByRow<CrossEntropy>(weights, batch, gradient);
    const PackedRows& rows = packed();
    const size_t count = rows.columns();
    const double* given = std::exchange(weights, rows.inOwnUnits(weights, scaled_));
    const double largestScore = rows.largestSum(weights);
    // In single precision these would overflow, and two that cancel would leave no number at all.
    if (!(largestScore < 1e35)) return lossRowByRow<CrossEntropy>(given, batch, gradient);
    static constexpr std::array general{addBlock<1>, addBlock<2>, addBlock<3>, addBlock<4>};
    static constexpr std::array quick{addBoundedRows<2>, addBoundedRows<3>, addBoundedRows<4>};
    bool bounded = count <= 4 && largestScore * std::numbers::log2e < Exp2::reach;
    double sum = 0;
    for (size_t start = 0; start < batch.size; start += stretchRows) {
      const Batch stretch = batch.slice(start, stretchRows);
      const double total = bounded ? quick[count - 2](rows, stretch, weights, sums_.data()) : 0;
      bounded = bounded && std::isfinite(total);
      if (bounded) sum += total;
      for (size_t first = 0; !bounded && first < stretch.size; first += blockRows)
        sum += general[(count - 1) % 4](Block::at(rows, stretch, first), weights, sums_.data());
    }
    const double share = 1 / static_cast<double>(batch.size);
    for (size_t j = 0; j < count; ++j) {
      if (gradient) gradient[j] = sums_[j] * share;
      sums_[j] = 0;
    }
    if (const auto& scaling = rows.scaling(); scaling && gradient) scaling->unscaleGradient(gradient);
    return sum * share;
  }

  void prefetch(const Batch& rows, size_t size) const override {
    if (size <= mostRowByRow) {
      Affine::prefetch(rows, size);
    } else {
      packed().prefetch(rows);
    }
  }

  std::optional<AffineRows> affineRows(size_t batchSize) const override {
    return batchSize <= mostRowByRow ? Affine::affineRows(batchSize) : std::nullopt;
  }

  Optimum optimum(const Penalty& penalty, const Source& source) const override {
    return maximumLikelihood(*this, penalty, source);
  }

  RowStats rowStats(const double* weights, const Batch& range) const override {
    const double* scaled = packed().inOwnUnits(weights, scaled_);
    // Single precision would overflow in the squares.
    if (!(packed().largestSum(scaled) < 1e15)) return Model::rowStats(weights, range);
    static constexpr std::array kernels{scoresAndTails<1>, scoresAndTails<2>, scoresAndTails<3>, scoresAndTails<4>};
    std::array<Pack, blockPacks> t;
    // Each row's tail, and then its loss.
    std::array<Pack, blockPacks> losses;
    std::array<double, 3> totals{};
    const Softplus softplus;
    const Pack one = constants.one;
    const Pack tiny = one * std::numeric_limits<float>::min();
    Pack firstLoss(0.0F);
    for (size_t first = 0; first < range.size; first += blockRows) {
      const Block block = Block::at(packed(), range, first);
      kernels[(block.columns - 1) % 4](block, scaled, t.data(), losses.data());
      for (size_t i = 0; i < block.count; ++i) losses[i] = softplus(t[i], losses[i]);
      if (first == 0) firstLoss = Pack(losses[0].first());
      std::array<Pack, 3> sums{0.0F, 0.0F, 0.0F};
      auto& [right, gaps, squaredGaps] = sums;
      for (size_t i = 0; i < block.count; ++i) {
        const Pack used = block.used(i);
        const Pack gap = (losses[i] - firstLoss) & used;
        // On the boundary, the rows of class 0 are right: their sign is positive.
        right += one & used & xsimd::bitwise_cast(t[i] < block.packs[i * block.columns] * tiny);
        gaps += gap;
        squaredGaps += gap * gap;
      }
      addLanes(totals.data(), sums);
    }
    return RowStats::of(range.size, totals[0], totals[1], totals[2]);
  }

 private:
  /// Smaller batches would leave most SIMD lanes empty.
  static constexpr size_t mostRowByRow = 4;

  const PackedRows& packed() const {
    if (!rows_) rows_ = std::make_unique<PackedRows>(samples(), PackedRows::Form::Signed, blockPacks);
    return *rows_;
  }

  mutable std::unique_ptr<PackedRows> rows_;
  // Room to work in, so that a step allocates nothing.
  mutable Numbers scaled_;
  mutable Numbers sums_;
};

std::unique_ptr<Model> makeLogistic(const Settings& settings, const Samples& samples, Task /*dataTask*/) {
  requireLabels(samples, settings["kind"]);
  return std::make_unique<Logistic>(samples);
}

}  // namespace

constexpr ModelKind logisticModel{{.name = "logistic",
                                   .label = "Logistic regression",
                                   .help = "Turns a weighted sum of the features into the probability of class 1.",
                                   .formula = "−y·log(ŷ) − (1 − y)·log(1 − ŷ)",
                                   .tasks = {Task::Classes},
                                   .prediction = "σ(w₀ + w·x)",
                                   .derivatives = {"ŷ − y", "(ŷ − y)·x"},
                                   .options = {l1Option, l2Option, reductionOption}},
                                  makeLogistic};

}  // namespace descent
