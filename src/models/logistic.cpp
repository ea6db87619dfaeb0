#include "models/affine.hpp"
#include "models/packed_rows.hpp"
#include "models/penalty.hpp"

namespace descent {
namespace {

constexpr size_t blockPacks = SoftplusSum::mostPacks;
constexpr size_t columnsAtOnce = 4;

/// Some rows, few enough to stay in the fastest cache between the passes over them.
struct Block {
  const Pack* packs;
  size_t count;
  size_t columns;
};

/// Adds the weighted sum of `few` columns to each row's `t`, or starts it.
template <size_t few, bool start>
void addColumns(Block block, const Pack* weights, Pack* __restrict t) {
  std::array<Pack, few> w;
  std::copy_n(weights, few, w.begin());
  const Pack* x = block.packs;
  for (size_t i = 0; i < block.count; ++i, x += block.columns) {
    Pack sum = start ? w[0] * x[0] : t[i] + w[0] * x[0];
    for (size_t j = 1; j < few; ++j) sum += w[j] * x[j];
    t[i] = sum;
  }
}

/// Adds Σ slope·x to the gradient, for `few` columns.
template <size_t few>
void addGradient(Block block, const Pack* slopes, double* gradient) {
  std::array<Pack, few> sums;
  sums.fill(Pack(0.0F));
  const Pack* x = block.packs;
  for (size_t i = 0; i < block.count; ++i, x += block.columns) {
    for (size_t j = 0; j < few; ++j) sums[j] += slopes[i] * x[j];
  }
  for (size_t j = 0; j < few; ++j) gradient[j] += xsimd::reduce_add(sums[j]);
}

/// Calls `use(few, first, block)` for each group of a block's columns.
template <class Use>
void forColumnGroups(Block block, Use use) {
  for (size_t first = 0; first < block.columns; first += columnsAtOnce) {
    withConstant<columnsAtOnce>(std::min(columnsAtOnce, block.columns - first), [&](auto few) {
      if constexpr (few > 0) use(few, first, Block{block.packs + first, block.count, block.columns});
    });
  }
}

/// With each row multiplied by the sign against its label, the row's loss is log(1 + eᵗ) for t = w·row, and its
/// gradient is sigmoid(t)·row.
class Logistic final : public Affine {
 public:
  explicit Logistic(const Samples& samples)
      : Affine({.family = Family::Logistic, .task = Task::Classes, .rowLoss = RowLoss::CrossEntropy}, samples),
        scaled_(traits().weightCount),
        weights_(traits().weightCount) {}

  size_t mostRowByRow() const override { return 4; }

  double loss(const double* weights, const Batch& batch, double* gradient) const override {
    if (batch.size <= mostRowByRow()) return lossRowByRow<CrossEntropy>(weights, batch, gradient);
    if (!rows_) rows_.emplace(samples(), PackedRows::Form::Signed, blockPacks);
    const PackedRows& rows = *rows_;
    const size_t count = rows.columns();
    if (const auto& scaling = rows.scaling()) {
      std::copy_n(weights, count, scaled_.begin());
      scaling->scaleWeights(scaled_.data());
      weights = scaled_.data();
    }
    for (size_t j = 0; j < count; ++j) {
      weights_[j] = Pack(static_cast<float>(weights[j] * std::numbers::log2e));
      if (gradient) gradient[j] = 0;
    }
    double sum = 0;
    for (size_t first = 0; first < batch.size; first += blockPacks * lanes) {
      const Batch part = batch.slice(first, blockPacks * lanes);
      sum += addBlock({rows.read(part), packsFor(part.size), count}, part.size, gradient);
    }
    const double share = 1 / static_cast<double>(batch.size);
    if (gradient) {
      for (size_t j = 0; j < count; ++j) gradient[j] *= share;
      if (const auto& scaling = rows.scaling()) scaling->unscaleGradient(gradient);
    }
    return sum * share;
  }

 private:
  /// Several short loops beat one long one: the processor overlaps more of their iterations.
  double addBlock(Block block, size_t rows, double* gradient) const {
    std::array<Pack, blockPacks> t;
    std::array<Pack, blockPacks> e;
    forColumnGroups(block, [&](auto few, size_t first, Block group) {
      if (first == 0) {
        addColumns<few, true>(group, weights_.data(), t.data());
      } else {
        addColumns<few, false>(group, &weights_[first], t.data());
      }
    });
    for (size_t i = 0; i < block.count; ++i) e[i] = tail(t[i]);
    const size_t last = block.count - 1;
    const Pack used = xsimd::bitwise_cast(firstLanes(rows - last * lanes));
    t[last] &= used;
    e[last] &= used;

    SoftplusSum loss;
    for (size_t i = 0; i < block.count; ++i) t[i] = loss.add(t[i], e[i]);
    if (gradient) {
      forColumnGroups(
          block, [&](auto few, size_t first, Block group) { addGradient<few>(group, t.data(), gradient + first); });
    }
    return loss.total();
  }

  mutable std::optional<PackedRows> rows_;
  mutable Numbers scaled_;
  mutable Packs weights_;
};

std::unique_ptr<Model> make(const Settings& /*settings*/, const Samples& samples, Task /*dataTask*/) {
  requireLabels(samples, "model.kind \"logistic\"");
  return std::make_unique<Logistic>(samples);
}

}  // namespace

constexpr ModelKind logisticModel{{.name = "logistic",
                                   .label = "Logistic regression",
                                   .help = "Turns a weighted sum of the features into the probability of class 1.",
                                   .formula = "−y·log p − (1 − y)·log(1 − p), p = σ(b + w·x)",
                                   .tasks = {Task::Classes},
                                   .options = {l1Option, l2Option}},
                                  make};

}  // namespace descent
