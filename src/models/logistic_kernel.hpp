#pragma once

#include <functional>

#include "models/packed_rows.hpp"

// Logistic regression on a block of rows. With each row multiplied by the sign against its label, the row's loss is
// log(1 + eᵗ) for t = w·row, and its gradient is sigmoid(t)·row.
namespace descent {

inline constexpr size_t blockPacks = SoftplusSum::mostPacks;
inline constexpr size_t blockRows = blockPacks * lanes;
/// The rows that share one logarithm. If their losses overflow, they are all summed again.
inline constexpr size_t stretchRows = 16 * blockRows;

/// Some rows, few enough to stay in the fastest cache between the passes over them.
struct Block {
  const Pack* packs;
  size_t count;
  size_t columns;
  size_t rows;

  static Block at(const PackedRows& rows, const Batch& batch, size_t first) {
    const Batch part = batch.slice(first, blockRows);
    return {rows.read(part), packsFor(part.size), rows.columns(), part.size};
  }

  Block from(size_t column) const { return {packs + column, count, columns, rows}; }
  /// The lanes of pack i that hold a row.
  Pack used(size_t i) const { return firstLanes(rows - i * lanes); }
};

/// Starts or adds to each row's `t` the weighted sum of `few` columns, and stores what `finish` makes of it.
template <size_t few, bool start, class Stored, class Finish = std::identity>
void addColumns(Block block, const double* weights, Stored* t, Finish finish = {}) {
  std::array<Pack, few> w;
  for (size_t j = 0; j < few; ++j) w[j] = Pack(static_cast<float>(weights[j] * std::numbers::log2e));
  const Pack* x = block.packs;
  for (const Stored* end = t + block.count; t != end; ++t, x += block.columns) {
    Pack sum = w[0] * x[0];
    if constexpr (!start) sum += *t;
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

/// The summed loss of a stretch of rows with `few` columns, whose t are all within the reach of Exp2. If that loss is
/// finite, it also adds to the gradient.
template <size_t few>
[[gnu::noinline]] double addBoundedRows(const PackedRows& rows, const Batch& stretch, const double* weights,
                                        double* gradient) {
  std::array<Exp2::Split, blockPacks> t;
  std::array<Pack, blockPacks> e;
  std::array<double, few> totals;
  std::copy_n(gradient, few, totals.begin());
  SoftplusSum loss;
  for (size_t first = 0; first < stretch.size; first += blockRows) {
    if (first > 0 && !loss.makeRoom()) break;
    Block block = Block::at(rows, stretch, first);
    block.columns = few;
    const Exp2 exp2;
    // The processor overlaps more packs in three short loops than in one long one.
    addColumns<few, true>(block, weights, t.data(), [&](Pack x) { return exp2.split(x); });
    std::transform(t.data(), t.data() + block.count, e.data(), [&](Exp2::Split x) { return exp2(x).value(); });
    // A spare lane with e = 0 has no loss and no slope.
    e[block.count - 1] &= block.used(block.count - 1);
    addLanes(totals.data(), sumColumns<few>(block, [&](size_t i) { return loss.addBounded(e[i]); }));
  }
  const double total = loss.total();
  if (std::isfinite(total)) std::ranges::copy(totals, gradient);
  return total;
}

/// Each row's t·log₂e and its tail, for `few` columns followed by any number of fours.
template <size_t few>
[[gnu::noinline]] void scoresAndTails(Block block, const double* weights, Pack* t, Pack* e) {
  addColumns<few, true>(block, weights, t);
  for (size_t j = few; j < block.columns; j += 4) addColumns<4, false>(block.from(j), weights + j, t);
  std::transform(t, t + block.count, e, [exp2 = Exp2()](Pack x) { return exp2.tail(x).value(); });
}

/// As `addBoundedRows`, for one block with any weights and columns.
template <size_t few>
[[gnu::noinline]] double addBlock(Block block, const double* weights, double* gradient) {
  std::array<Pack, blockPacks> t;
  std::array<Pack, blockPacks> e;
  scoresAndTails<few>(block, weights, t.data(), e.data());
  t[block.count - 1] &= block.used(block.count - 1);
  e[block.count - 1] &= block.used(block.count - 1);
  SoftplusSum loss;
  addLanes(gradient, sumColumns<few>(block, [&](size_t i) { return t[i] = loss.add(t[i], e[i]); }));
  for (size_t j = few; j < block.columns; j += 4)
    addLanes(gradient + j, sumColumns<4>(block.from(j), [&](size_t i) { return t[i]; }));
  return loss.total();
}

/// A row's own log(1 + eᵗ), from x = t·log₂e and its tail e, as log(1 + e) = 2·atanh(e / (2 + e)).
class Softplus {
 public:
  Pack operator()(Pack x, Pack e) const {
    const Pack s = e / (series_[0] + e);
    const Pack square = s * s;
    const Pack fourth = square * square;
    const auto& [a, b, c, d, f, g] = series_;
    return xsimd::max(x, Pack(0.0F)) * ln2_ +
           s * (a + square * b + fourth * (c + square * d + fourth * (f + square * g)));
  }

 private:
  std::array<Pack, 6> series_ = constants.atanh;
  Pack ln2_{std::numbers::ln2_v<float>};
};

}  // namespace descent
