#include "models/affine.hpp"
#include "models/packed_rows.hpp"
#include "models/penalty.hpp"

namespace descent {
namespace {

constexpr size_t blockPacks = SoftplusSum::mostPacks;

/// Some rows, few enough to stay in the fastest cache between the passes over them.
struct Block {
  const Pack* packs;
  size_t count;
  size_t columns;
};

/// Starts or adds to each row's `t` the weighted sum of `few` columns, and stores what `finish` makes of it.
template <size_t few, bool start, class Finish = std::identity>
void addColumns(Block block, const double* weights, Pack* t, Finish finish = {}) {
  std::array<Pack, few> w;
  for (size_t j = 0; j < few; ++j) w[j] = Pack(static_cast<float>(weights[j] * std::numbers::log2e));
  const Pack* x = block.packs;
  for (const Pack* end = t + block.count; t != end; ++t, x += block.columns) {
    Pack sum = start ? w[0] * x[0] : *t + w[0] * x[0];
    for (size_t j = 1; j < few; ++j) sum += w[j] * x[j];
    *t = finish(sum);
  }
}

/// Σ slope·x for `few` columns, lane by lane.
template <size_t few, class Slope>
std::array<Pack, few> sumColumns(Block block, Slope slopeAt) {
  std::array<Pack, few> sums;
  sums.fill(Pack(0.0F));
  const Pack* x = block.packs;
  for (size_t i = 0; i < block.count; ++i, x += block.columns) {
    const Pack slope = slopeAt(i);
    for (size_t j = 0; j < few; ++j) sums[j] += slope * x[j];
  }
  return sums;
}

template <size_t few>
void addLanes(double* gradient, const std::array<Pack, few>& sums) {
  for (size_t j = 0; j < few; ++j) gradient[j] += xsimd::reduce_add(sums[j]);
}

/// The summed loss of a block with `few` columns, whose t are all within the reach of Exp2. If that loss is finite, it
/// also adds to the gradient.
template <size_t few>
[[gnu::noinline]] double addModestBlock(Block block, size_t rows, const double* weights, double* gradient) {
  std::array<Pack, blockPacks> e;
  block.columns = few;
  addColumns<few, true>(block, weights, e.data(), [exp2 = Exp2()](Pack x) { return exp2(x).value(); });
  // A spare lane with e = 0 has no loss and no slope.
  e[block.count - 1] &= firstLanes(rows - (block.count - 1) * lanes);
  SoftplusSum loss;
  const auto sums = sumColumns<few>(block, [&](size_t i) { return loss.addModest(e[i]); });
  const double total = loss.total();
  if (std::isfinite(total)) addLanes(gradient, sums);
  return total;
}

/// The same for any weights, and for `few` columns followed by any number of fours.
template <size_t few>
[[gnu::noinline]] double addBlock(Block block, size_t rows, const double* weights, double* gradient) {
  std::array<Pack, blockPacks> t;
  std::array<Pack, blockPacks> e;
  const auto from = [=](size_t column) { return Block{block.packs + column, block.count, block.columns}; };
  addColumns<few, true>(block, weights, t.data());
  for (size_t j = few; j < block.columns; j += 4) addColumns<4, false>(from(j), weights + j, t.data());
  std::transform(t.data(), t.data() + block.count, e.data(), [exp2 = Exp2()](Pack x) { return exp2.tail(x).value(); });
  const size_t last = block.count - 1;
  const Pack used = firstLanes(rows - last * lanes);
  t[last] &= used;
  e[last] &= used;

  SoftplusSum loss;
  addLanes(gradient, sumColumns<few>(block, [&](size_t i) { return t[i] = loss.add(t[i], e[i]); }));
  for (size_t j = few; j < block.columns; j += 4)
    addLanes(gradient + j, sumColumns<4>(from(j), [&](size_t i) { return t[i]; }));
  return loss.total();
}

/// With each row multiplied by the sign against its label, the row's loss is log(1 + eᵗ) for t = w·row, and its
/// gradient is sigmoid(t)·row.
class Logistic final : public Affine {
 public:
  explicit Logistic(const Samples& samples)
      : Affine({.family = Family::Logistic, .task = Task::Classes, .rowLoss = RowLoss::CrossEntropy}, samples),
        scaled_(traits().weightCount),
        sums_(traits().weightCount) {}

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
    static constexpr std::array general{addBlock<1>, addBlock<2>, addBlock<3>, addBlock<4>};
    static constexpr std::array quick{addModestBlock<2>, addModestBlock<3>, addModestBlock<4>};
    bool modest = count <= 4 && rows.largestSum(weights) * std::numbers::log2e < Exp2::reach;
    double sum = 0;
    for (size_t first = 0; first < batch.size; first += blockPacks * lanes) {
      const Batch part = batch.slice(first, blockPacks * lanes);
      const Block block{rows.read(part), packsFor(part.size), count};
      const double total = modest ? quick[count - 2](block, part.size, weights, sums_.data()) : 0;
      modest = modest && std::isfinite(total);
      sum += modest ? total : general[(count - 1) % 4](block, part.size, weights, sums_.data());
    }
    const double share = 1 / static_cast<double>(batch.size);
    for (size_t j = 0; j < count; ++j) {
      if (gradient) gradient[j] = sums_[j] * share;
      sums_[j] = 0;
    }
    if (const auto& scaling = rows.scaling(); scaling && gradient) scaling->unscaleGradient(gradient);
    return sum * share;
  }

 private:
  mutable std::optional<PackedRows> rows_;
  mutable Numbers scaled_;
  mutable Numbers sums_;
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
