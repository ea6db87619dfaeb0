#include "models/packed_rows.hpp"

namespace descent {
namespace {

using Quad = xsimd::make_sized_batch_t<float, 4>;

/// Centres a feature that is mostly offset, such as a year, and rescales one of extreme size. Other features are left
/// alone, so that a zero stays exactly zero.
std::optional<Scaling> scalingForFloats(const Samples& samples) {
  Scaling scaling = Scaling::identity(samples.features.size());
  bool needed = false;
  for (size_t j = 0; j < samples.features.size(); ++j) {
    const Interval range = rangeOf(part(samples.features[j], samples.training()));
    double size = magnitudeOf(range);
    if (const double width = range.high - range.low; width < size / 8) {
      scaling.mean[j] = range.low + width / 2;
      size = width;
    }
    if (size > 1e6 || (size > 0 && size < 1e-6)) scaling.deviation[j] = size;
    needed = needed || scaling.mean[j] != 0 || scaling.deviation[j] != 1;
  }
  return needed ? std::optional(scaling) : std::nullopt;
}

}  // namespace

PackedRows::PackedRows(const Samples& samples, Form form, size_t mostPacks)
    : columns_(samples.features.size() + 1),
      scaling_(scalingForFloats(samples)),
      rows_(samples.rows() * stride_),
      largest_(columns_),
      gathered_(mostPacks * columns_ + 3) {
  const size_t rows = samples.rows();
  for (size_t i = 0; i < rows; ++i) {
    const double target = (*samples.targets)[i];
    const double sign = form == Form::Signed ? 1 - 2 * target : 1;
    float* row = &rows_[i * stride_];
    row[0] = static_cast<float>(form == Form::Signed ? sign : target);
    for (size_t j = 0; j + 1 < columns_; ++j) {
      const double x = (*samples.features[j])[i];
      row[j + 1] = static_cast<float>(sign * (scaling_ ? scaling_->apply(j, x) : x));
    }
    for (size_t j = 0; j < columns_; ++j) largest_[j] = std::max(largest_[j], std::abs(row[j]));
  }
  packs_.resize(packsFor(rows) * columns_);
  for (size_t first = 0; first < rows; first += mostPacks * lanes) {
    const Batch block = Batch{0, rows}.slice(first, mostPacks * lanes);
    std::copy_n(gather(block), packsFor(block.size) * columns_, &packs_[first / lanes * columns_]);
  }
}

const Pack* PackedRows::gather(const Batch& batch) const {
  const size_t columns = columns_;
  const float* rows = rows_.data();
  auto* gathered = reinterpret_cast<float*>(gathered_.data());
  // Four rows by four columns at a time. Padding columns spill into the next pack, which is written afterwards.
  const auto transpose = [=](size_t i, size_t stride, auto rowAt) __attribute__((always_inline)) {
    const std::array from{rows + rowAt(i) * stride, rows + rowAt(i + 1) * stride, rows + rowAt(i + 2) * stride,
                          rows + rowAt(i + 3) * stride};
    float* to = gathered + i / lanes * lanes * columns + i % lanes;
    size_t j = 0;
    do {
      std::array<Quad, 4> square;
      for (size_t k = 0; k < 4; ++k) square[k] = Quad::load_unaligned(from[k] + j);
      xsimd::transpose(square.data(), square.data() + 4);
      for (size_t k = 0; k < 4; ++k) square[k].store_aligned(to + (j + k) * lanes);
      j += 4;
    } while (j < stride);
  };
  const Batch own = batch;
  size_t i = 0;
  if (own.listed) {
    const auto listed = [=](size_t k) { return own.listed[k]; };
    // With a constant stride, the usual case has no inner loop.
    for (const bool narrow = stride_ == 4; narrow && i + 4 <= own.size; i += 4) transpose(i, 4, listed);
    for (; i + 4 <= own.size; i += 4) transpose(i, stride_, listed);
  }
  for (; i < packsFor(own.size) * lanes; i += 4)
    transpose(i, stride_, [=](size_t k) { return own.row(std::min(k, own.size - 1)); });
  return gathered_.data();
}

}  // namespace descent
