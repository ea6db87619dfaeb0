#pragma once

#include "models/simd.hpp"

// A network's forward and backward passes over `n` packs of rows. A node's values for them lie side by side.
namespace descent {

/// In the order of the option's choices.
enum class Activation : std::uint8_t { Tanh, Relu, Sigmoid };

inline Pack sigmoid(Pack z) {
  const Pack x = z * -std::numbers::log2e_v<float>;
  return 1.0F / (1.0F + exp2(xsimd::min(xsimd::max(x, Pack(-saturation)), Pack(saturation))));
}

inline void activate(Activation activation, std::span<Pack> nodes) {
  if (activation == Activation::Tanh) {
    for (Pack& z : nodes) {
      const Pack e = tail(z * (2 * std::numbers::log2e_v<float>));
      z = (1.0F - e) / (1.0F + e) | (z & Pack(-0.0F));
    }
  } else if (activation == Activation::Relu) {
    for (Pack& z : nodes) z = xsimd::max(z, Pack(0.0F));
  } else {
    for (Pack& z : nodes) z = sigmoid(z);
  }
}

/// Carries the loss's slope from an activation's output `a` back to its input.
inline Pack slopeBefore(Activation activation, Pack a, Pack slope) {
  if (activation == Activation::Tanh) return slope * (1.0F - a * a);
  if (activation == Activation::Relu) return slope & xsimd::bitwise_cast(a > Pack(0.0F));
  return slope * (a * (1.0F - a));
}

/// Where a layer lies in the lists of nodes and of weights.
struct Layer {
  size_t inputs;
  size_t units;
  size_t firstInput;
  size_t firstWeight;

  size_t firstUnit() const { return firstInput + inputs; }
};

/// z = b + w·a for each unit.
template <size_t n>
void forward(const Layer layer, const float* weights, Pack* nodes) {
  const float* w = weights + layer.firstWeight;
  Pack* out = nodes + layer.firstUnit() * n;
  for (size_t unit = 0; unit < layer.units; ++unit, out += n) {
    std::array<Pack, n> z;
    z.fill(Pack(*w++));
    const Pack* a = nodes + layer.firstInput * n;
    for (size_t input = 0; input < layer.inputs; ++input, a += n) {
      const Pack weight(*w++);
      for (size_t k = 0; k < n; ++k) z[k] += weight * a[k];
    }
    for (size_t k = 0; k < n; ++k) out[k] = z[k];
  }
}

/// ∂L/∂w = ∂L/∂z · a, added lane by lane.
template <size_t n>
void addWeightSlopes(const Layer layer, const Pack* nodes, const Pack* slopes, Pack* gradient) {
  Pack* g = gradient + layer.firstWeight;
  for (size_t unit = 0; unit < layer.units; ++unit) {
    std::array<Pack, n> slope;
    for (size_t k = 0; k < n; ++k) slope[k] = slopes[(layer.firstUnit() + unit) * n + k];
    Pack bias = *g;
    for (size_t k = 0; k < n; ++k) bias += slope[k];
    *g++ = bias;
    const Pack* a = nodes + layer.firstInput * n;
    for (size_t input = 0; input < layer.inputs; ++input, a += n) {
      Pack sum = *g;
      for (size_t k = 0; k < n; ++k) sum += slope[k] * a[k];
      *g++ = sum;
    }
  }
}

/// ∂L/∂a = Σ w · ∂L/∂z for each input, then back through that input's activation.
template <size_t n>
void backward(const Layer layer, Activation activation, const float* weights, const Pack* nodes, Pack* slopes) {
  for (size_t input = 0; input < layer.inputs; ++input) {
    std::array<Pack, n> sum;
    sum.fill(Pack(0.0F));
    const float* w = weights + layer.firstWeight + 1 + input;
    const Pack* slope = slopes + layer.firstUnit() * n;
    for (size_t unit = 0; unit < layer.units; ++unit, slope += n) {
      const Pack weight(w[unit * (layer.inputs + 1)]);
      for (size_t k = 0; k < n; ++k) sum[k] += weight * slope[k];
    }
    const size_t node = (layer.firstInput + input) * n;
    for (size_t k = 0; k < n; ++k) slopes[node + k] = slopeBefore(activation, nodes[node + k], sum[k]);
  }
}

}  // namespace descent
