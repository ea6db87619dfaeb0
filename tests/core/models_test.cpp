#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "models/plain_network.hpp"
#include "setups.hpp"

namespace descent {
namespace {

using Loss = std::function<double(const Numbers& weights)>;

/// The gap between a gradient and central differences of a loss, relative to the gradient's length or to 1.
double gradientError(const Loss& loss, const Numbers& weights, const Numbers& gradient, double h) {
  Numbers differences(weights.size());
  for (size_t j = 0; j < weights.size(); ++j) {
    Numbers up = weights;
    Numbers down = weights;
    up[j] += h;
    down[j] -= h;
    differences[j] = (loss(up) - loss(down)) / (2 * h);
  }
  return distance(gradient, differences) / std::max(1.0, std::sqrt(dot(gradient, gradient)));
}

void checkAgainstPlainNetwork(const Problem& problem, const Numbers& weights, const Batch& batch) {
  const double tolerance = problem.traits().quadratic ? 1e-13 : 5e-6;
  Numbers expected(weights.size());
  const double plain = plainNetworkLoss(problem.traits(), problem.samples(), weights.data(), batch, expected.data());
  Numbers gradient(weights.size(), NAN);
  const double loss = problem.model().loss(weights.data(), batch, gradient.data());
  CHECK(std::abs(loss / plain - 1) < 10 * tolerance);
  CHECK(loss == problem.model().loss(weights.data(), batch, nullptr));
  CHECK(distance(gradient, expected) < tolerance * std::max(1.0, norm(expected)));
}

constexpr std::array denseModels{"{'kind': 'linear'}",
                                 "{'kind': 'logistic'}",
                                 "{'kind': 'softmax'}",
                                 "{'kind': 'network', 'hidden': [3, 2], 'activation': 'tanh'}",
                                 "{'kind': 'network', 'hidden': [3], 'activation': 'relu', 'task': 'regression'}",
                                 "{'kind': 'network', 'hidden': [2], 'activation': 'sigmoid', 'loss': 'squared'}",
                                 "{'kind': 'network', 'hidden': []}"};

}  // namespace

TEST_CASE("the gradient check tells a right gradient from a wrong one") {
  const Loss loss = [](const Numbers& w) { return w[0] * w[0] * w[1]; };
  CHECK(gradientError(loss, {2, 3}, {12, 4}, 1e-5) < 1e-9);
  CHECK(gradientError(loss, {2, 3}, {12, 4.01}, 1e-5) > 1e-4);
}

TEST_CASE("every model's gradient matches finite differences, penalties included") {
  Random random(1, Stream::Noise);
  for (const Kind* kind : modelGroup.kinds) {
    const std::string_view name = kind->name;
    Value setup = json("{'model': {'kind': '{}'}}", {name});
    if (name == "ravine") setup = setup.with("model.rotation", Value(30.0));
    if (*kind->tasks.begin() != Task::Function) {
      const bool labels = *kind->tasks.begin() == Task::Classes;
      setup = setup.with("data", randomTable(random, 40, name == "wave" || name == "curve" ? 1 : 3, labels));
      setup = setup.with("model.l1", Value(0.02)).with("model.l2", Value(0.1));
    }
    const auto problem = problemOf(setup);
    const bool single = name == "logistic" || name == "softmax" || name == "network";
    for (int trial = 0; trial < 5; ++trial) {
      Numbers weights = normals(random, problem->traits().weightCount, 0.5);
      for (double& weight : weights) weight += std::copysign(0.02, weight);  // clear of the L1 penalty's kink
      Numbers gradient(weights.size());
      problem->loss(weights.data(), gradient.data());
      const Loss loss = [&](const Numbers& w) { return problem->loss(w.data()); };
      CAPTURE(name, trial);
      CHECK(gradientError(loss, weights, gradient, single ? 4e-3 : 1e-5) < (single ? 1e-3 : 1e-7));
    }
  }
}

TEST_CASE("the plain network's gradient matches finite differences") {
  const Value model = json(GENERATE(from_range(denseModels)));
  Random random(6, Stream::Noise);
  const auto problem = problemOf(Value().with("model", model).with("data", randomTable(random, 9, 3, true)));
  const Numbers weights = normals(random, problem->traits().weightCount, 0.7);
  Numbers gradient(weights.size());
  const Loss loss = [&](const Numbers& w) {
    return plainNetworkLoss(problem->traits(), problem->samples(), w.data(), {0, 9}, gradient.data());
  };
  loss(weights);
  CHECK(gradientError(loss, weights, Numbers(gradient), 1e-6) < 1e-8);
}

TEST_CASE("a layout names every weight once, and a penalty takes all but the biases") {
  const auto problem =
      problemOf(json("{'data': {'kind': 'xor'}, 'model': {'kind': 'network', 'hidden': [2], 'l2': 1}}"));
  std::string names(problem->traits().weightCount, '?');
  for (const WeightBlock& block : problem->traits().layout) {
    block.forEach([&](size_t j) { names.at(j) = block.name[0]; });
  }
  CHECK(names == "bWWbWWbWW");
  CHECK(problem->penalty().weights == std::vector<size_t>{1, 2, 4, 5, 7, 8});
}

TEST_CASE("any batch agrees with the plain network, whatever the SIMD remainder") {
  const std::string_view text = GENERATE(from_range(denseModels));
  const Value model = json(text);
  Random random(2, Stream::Noise);
  constexpr size_t rows = 2100;
  std::vector<std::shared_ptr<const Problem>> problems;
  for (size_t features = 1; features <= 9; ++features) {
    problems.push_back(problemOf(Value().with("model", model).with("data", randomTable(random, rows, features, true))));
  }
  std::vector<size_t> sizes(35);
  std::iota(sizes.begin(), sizes.end(), 1);
  sizes.insert(sizes.end(), {2001, 63, 65});
  for (const size_t size : sizes) {
    const Problem& problem = *problems[size == 2001 ? 0 : size % problems.size()];
    const Numbers weights = normals(random, problem.traits().weightCount, 0.7);
    std::vector<std::uint32_t> listed(size);
    for (std::uint32_t& row : listed) row = below(random.next(), rows);
    for (const Batch& batch : {Batch{0, size}, Batch{rows - size, size}, Batch{0, size, listed.data()}}) {
      CAPTURE(text, size, batch.first);
      checkAgainstPlainNetwork(problem, weights, batch);
    }
  }
}

TEST_CASE("single precision survives features that are huge, tiny or mostly offset") {
  Random random(3, Stream::Noise);
  const Value table = randomTable(random, 50, 1, true);
  const Numbers& x = **table["columns"].as<Value::List>()->at(0).as<Column>();
  const char* model = GENERATE("{'kind': 'logistic'}", "{'kind': 'network', 'hidden': []}");
  const Value setup = Value().with("model", json(model)).with("data", table);
  Numbers plain(2);
  const double expected = problemOf(setup)->loss(Numbers{0.3, 1.5}.data(), plain.data());
  for (const auto& [offset, scale] : {std::pair{1.7e9, 100.0}, {0, 1e45}, {0, 1e-45}}) {
    Numbers moved(x.size(), offset);
    addScaled(moved, scale, x);
    const auto problem = problemOf(setup.with("data.columns", Value(Value::List{listOf(moved)})));
    Numbers gradient(2);
    CAPTURE(model, offset, scale);
    CHECK(std::abs(problem->loss(Numbers{0.3 - 1.5 * offset / scale, 1.5 / scale}.data(), gradient.data()) - expected) <
          1e-6);
    CHECK(std::abs((gradient[1] - offset * gradient[0]) / scale - plain[1]) < 1e-6);
  }
}

TEST_CASE("cross-entropy keeps tiny and huge losses") {
  const auto problem =
      problemOf(json("{'data': {'kind': 'table', 'x': [[1], [1], [1], [-1], [-1], [-1]], 'y': [1, 1, 1, 0, 0, 0]}, "
                     "'model': {'kind': 'logistic'}}"));
  for (const size_t size : {1, 6}) {
    CHECK(std::abs(problem->model().loss(Numbers{0, 30}.data(), {0, size}, nullptr) / std::exp(-30) - 1) < 1e-5);
    CHECK(std::abs(problem->model().loss(Numbers{0, -1e6}.data(), {0, size}, nullptr) / 1e6 - 1) < 1e-6);
  }
}

TEST_CASE("a long logistic batch is right whether its losses are tiny, usual, or overflow part of the way") {
  constexpr size_t rows = 60'001;
  const size_t firstWrong = GENERATE(0, 5000, 30'000, 70'000);
  Random random(6, Stream::Noise);
  Numbers x(rows);
  Numbers y(rows);
  for (size_t i = 0; i < rows; ++i) {
    const bool right = below(random.next(), 2) == 0;
    x[i] = (right ? 1 : -1) * (1 + static_cast<double>(i % 97) / 97);
    y[i] = static_cast<double>(right == (i < firstWrong));
  }
  const Value data = json("{'kind': 'table'}").with("columns", Value(Value::List{listOf(x)})).with("y", listOf(y));
  const auto problem = problemOf(json("{'model': {'kind': 'logistic'}}").with("data", data));
  for (const double slope : {0.0, 0.1, 2.0, 20.0}) {
    CAPTURE(firstWrong, slope);
    checkAgainstPlainNetwork(*problem, {0.05, slope}, {0, rows});
  }
}

TEST_CASE("logistic regression's own row statistics equal the general ones") {
  Random random(5, Stream::Noise);
  for (const size_t features : {1, 2, 3, 4, 8}) {
    const auto problem =
        problemOf(json("{'model': {'kind': 'logistic'}}").with("data", randomTable(random, 2003, features, true)));
    for (const double scale : {0.0, 0.5, 40.0}) {
      const Numbers weights = normals(random, features + 1, scale);
      const Batch range{features, 2003 - features};
      const RowStats quick = problem->model().rowStats(weights.data(), range);
      const RowStats general = problem->model().Model::rowStats(weights.data(), range);
      CAPTURE(features, scale);
      CHECK(quick.accuracy == general.accuracy);
      CHECK(std::abs(quick.lossVariance - general.lossVariance) <= 1e-5 * general.lossVariance);
    }
  }
}

TEST_CASE("the softplus table is within 1e-7 of the function") {
  double worst = 0;
  for (int i = -3999; i < 4000; ++i) {
    const double t = i / 100.0;
    worst = std::max({worst, std::abs(quickSoftplus(t).value / softplus(t).value - 1),
                      std::abs(quickSoftplus(t).slope / sigmoid(t) - 1)});
  }
  CHECK(worst < 1e-7);
}

TEST_CASE("linear regression's shortcut equals a pass over the rows") {
  Random random(4, Stream::Noise);
  const auto problem = problemOf(json("{'model': {'kind': 'linear'}}")
                                     .with("data", randomTable(random, 700, 6, false).with("holdOut", Value(0.3))));
  const Numbers weights = normals(random, 7);
  Numbers quick(7);
  Numbers slow(7);
  const double loss = problem->model().loss(weights.data(), problem->samples().training(), slow.data());
  CHECK(std::abs(problem->loss(weights.data(), quick.data()) - loss) < 1e-12);
  CHECK(distance(quick, slow) < 1e-12);
  CHECK(std::abs(problem->heldOutLoss(weights.data()) -
                 problem->model().loss(weights.data(), problem->samples().heldOut(), nullptr)) < 1e-12);
}

}  // namespace descent
