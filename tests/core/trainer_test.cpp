#include <catch2/catch_test_macros.hpp>

#include "setups.hpp"

namespace descent {
namespace {

Value randomTraining(Random& random) {
  // Matrix rules would take minutes under the sanitizers.
  std::vector<const Kind*> rules(optimizerGroup.kinds.begin(), optimizerGroup.kinds.end());
  std::erase_if(
      rules, [](const Kind* kind) { return kind->name == std::string("newton") || kind->name == std::string("muon"); });
  return json(
      "{'batch': {'size': {}, 'sampling': '{}'}, 'optimizer': {'kind': '{}', 'convention': '{}', 'rate': 0.002, {}},"
      " 'schedule': {'kind': '{}', 'warmup': {}}}",
      {pick(random, std::array{"1", "1", "3", "10", "37", "'all'"}),
       pick(random, std::array{"replacement", "reshuffle", "shuffle-once", "in-order"}),
       random.uniform() < 0.3 ? "sgd" : pick(random, rules)->name,
       pick(random, std::array{"lecture", "pytorch", "keras"}),
       pick(random, std::array{"'sam': 0", "'sam': 0", "'sam': 0.1", "'clip': 0.1", "'average': 0.9"}),
       pick(random, scheduleGroup.kinds)->name, pick(random, std::array{"0", "20"})});
}

/// Any kind of run, half of them branched.
Value randomSetup(Random& random) {
  const Value problem = json(pick(
      random, std::array{"{'data': {'kind': 'half-plane', 'rows': 61}, 'model': {'kind': 'logistic'}}",
                         "{'data': {'kind': 'xor', 'rows': 45, 'squares': true, 'sines': true}, 'model': {'kind': "
                         "'logistic', 'l2': 0.1}}",
                         "{'data': {'kind': 'crickets', 'standardize': true}, 'model': {'kind': 'linear'}}",
                         "{'data': {'kind': 'wave', 'rows': 20}, 'model': {'kind': 'wave'}}",
                         "{'data': {'kind': 'circle', 'rows': 50}, 'model': {'kind': 'network', 'hidden': [5, 4]}}",
                         "{'model': {'kind': 'himmelblau'}}"}));
  Value setup = randomTraining(random).with("data", problem["data"]).with("model", problem["model"]);
  if (random.uniform() < 0.5) return setup;
  return setup.with(
      "earlier",
      Value(Value::List{randomTraining(random).with("until", Value(pick(random, std::array{1.0, 64.0, 101.0})))}));
}

bool same(const Step& a, const Step& b) {
  const auto parts = [](const Step& step) {
    return std::tie(step.before.weights, step.before.memory, step.after.weights, step.after.memory, step.after.step,
                    step.after.examples, step.after.status, step.t, step.rows, step.loss, step.rate, step.gradient,
                    step.update);
  };
  return parts(a) == parts(b);
}

}  // namespace

TEST_CASE("run(n) equals n steps, and replay finds each of them again, bit for bit") {
  Random random(1, Stream::Noise);
  constexpr size_t updates = 300;
  for (int trial = 0; trial < 80; ++trial) {
    CAPTURE(trial);
    const Value setup = randomSetup(random);
    Trainer stepped = trainerOf(setup);
    std::vector<Step> steps{stepped.at(0)};
    while (steps.size() <= updates) steps.push_back(stepped.step());
    REQUIRE(stepped.state().step == updates);

    Trainer whole = trainerOf(setup);
    whole.run(50);
    whole.reset();
    CHECK(whole.run(updates).weights == stepped.state().weights);
    CHECK(whole.state().memory == stepped.state().memory);
    CHECK(whole.history().batchLossMean == stepped.history().batchLossMean);
    CHECK(whole.history().path == stepped.history().path);
    for (const size_t step : {300, 0, 1, 2, 64, 65, 65, 257, 256, 101, 102, 7})
      CHECK(same(whole.at(step), steps[step]));
  }
}

TEST_CASE("history stays bounded, and says only what happened") {
  const Value setup = json(
      "{'data': {'kind': 'wave', 'rows': 30}, 'model': {'kind': 'linear'}, 'batch': {'size': 1},"
      " 'optimizer': {'kind': 'momentum'}, 'schedule': {'kind': 'inverse-time'}}");
  constexpr size_t updates = 100'003;
  Numbers losses;
  Numbers path;
  Trainer trainer = trainerOf(setup);
  Run run(problemOf(setup), std::make_shared<Plan>(trainer.problem(), top(setup)));
  while (run.state().step < updates) {
    const Trace trace = run.advance(updates);
    losses.insert(losses.end(), trace.losses.begin(), trace.losses.end());
    path.insert(path.end(), trace.weights, trace.weights + 2 * trace.losses.size());
  }
  path.insert(path.end(), run.state().weights.begin(), run.state().weights.end());
  const auto weightsAt = [&](double step) { return &path.at(2 * static_cast<size_t>(step)); };

  trainer.run(2048);
  CHECK(std::ranges::equal(trainer.history().batchLossMean, std::span(losses).first(2048)));
  trainer.run(10'000 - 2048);
  CHECK(trainer.history().pathStep.size() == 10'001);
  while (trainer.state().step < updates) trainer.run(std::min<size_t>(777, updates - trainer.state().step));
  const History history = trainer.history();
  CHECK(history.rate.size() <= 2048);
  CHECK(history.step[1] == 1);
  CHECK(history.step.back() == updates);
  size_t wrong = 0;
  for (size_t i = 0; i < history.rate.size(); ++i) {
    const auto bucket =
        std::span(losses).first(static_cast<size_t>(history.step[i + 1])).subspan(static_cast<size_t>(history.step[i]));
    wrong += static_cast<size_t>(history.batchLossMin[i] != rangeOf(bucket).low ||
                                 history.batchLossMax[i] != rangeOf(bucket).high ||
                                 std::abs(history.batchLossMean[i] - momentsOf(bucket).mean) > 1e-12 ||
                                 std::abs(history.rate[i] - 0.05 / (1 + 0.001 * history.step[i])) > 1e-15);
  }
  CHECK(history.pathStep.size() <= 16'385);
  CHECK(history.pathStep[10'001] - history.pathStep[10'000] == 1);
  REQUIRE(history.path.size() == 2 * history.pathStep.size());
  for (size_t i = 0; i < history.pathStep.size(); ++i) {
    wrong += static_cast<size_t>(
        !std::equal(&history.path[2 * i], &history.path[2 * i] + 2, weightsAt(history.pathStep[i])));
  }
  for (const size_t points : {16, 64, 32, 1024}) {
    const LossCurve& curve = trainer.lossCurve(points);
    CHECK(curve.step.size() >= points / 2);
    CHECK(curve.step.size() <= 2 * points);
    CHECK(curve.step.back() == updates);
    for (size_t i = 0; i < curve.step.size(); ++i) {
      wrong += static_cast<size_t>(curve.loss[i] != trainer.problem().loss(weightsAt(curve.step[i])));
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("replay is exact after the checkpoints have been thinned") {
  const Value setup = json(
      "{'data': {'kind': 'xor', 'rows': 8}, 'model': {'kind': 'network', 'hidden': [64, 64]}, 'batch': {'size': 2}, "
      "'optimizer': {'kind': 'adam', 'rate': 0.001}}");
  Trainer whole = trainerOf(setup);
  whole.run(200);
  Trainer partial = trainerOf(setup);
  for (const size_t step : {17, 128, 129, 199}) {
    partial.run(step - 1 - partial.state().step);
    CHECK(same(whole.at(step), partial.step()));
  }
}

TEST_CASE("a branch keeps its rule's memory only under the same rule") {
  const Value plain = json(
      "{'data': {'kind': 'xor'}, 'model': {'kind': 'logistic'}, 'batch': {'size': 7, 'sampling': 'reshuffle'}, "
      "'optimizer': {'kind': 'adam'}}");
  const Value phase = plain.with("data", Value()).with("model", Value()).with("until", Value(30.0));
  const Value branch = plain.with("earlier", Value(Value::List{phase}));
  CHECK(trainerOf(branch).run(100).weights == trainerOf(plain).run(100).weights);

  Trainer faster = trainerOf(branch.with("optimizer.rate", Value(0.1)).with("batch.size", Value(20.0)));
  CHECK(faster.run(30).weights == trainerOf(plain).run(30).weights);
  CHECK(faster.step().t == 31);
  CHECK(faster.plan().examplesAt(32) == 30 * 7 + 2 * 20);
  CHECK(faster.plan().stepAt(249) == 31);
  CHECK(faster.plan().updatesIn(top(json("{'epochs': 1}"))) == 40);

  Trainer other = trainerOf(branch.with("optimizer.convention", json("'keras'")));
  other.run(30);
  const Step step = other.step();
  CHECK(step.t == 1);
  CHECK(step.before.memory == Numbers(15));
}

TEST_CASE("a diverged run stays at its last finite weights") {
  for (const char* text : {"{'model': {'kind': 'beale'}, 'optimizer': {'kind': 'momentum', 'rate': 5}}",
                           "{'data': {'kind': 'line'}, 'model': {'kind': 'linear'}, 'batch': {'size': 1}}",
                           "{'data': {'kind': 'line'}, 'model': {'kind': 'network', 'activation': 'relu'}, "
                           "'optimizer': {'rate': 1e12}}"}) {
    INFO(text);
    Trainer trainer = trainerOf(json(text));
    const State end = trainer.run(100'000);
    REQUIRE(end.status == Status::Diverged);
    CHECK(end.divergence.has_value());
    CHECK(allFinite(end.weights));
    CHECK(allFinite(trainer.history().batchLossMax));
    CHECK(trainer.at(end.step).after.weights == end.weights);
    CHECK(trainer.step().update == Numbers(end.weights.size()));
    CHECK(trainer.run(5).step == end.step);
  }
}

}  // namespace descent
