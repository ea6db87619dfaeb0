#include "train/run.hpp"

namespace descent {

Run::Run(std::shared_ptr<const Problem> problem, std::shared_ptr<const Plan> plan)
    : problem_(std::move(problem)), plan_(std::move(plan)) {
  // A leg is long enough to spread the cost of setting it up, and short enough to stay in the fastest cache.
  const size_t count = problem_->traits().weightCount;
  const size_t longestLeg = std::clamp<size_t>(2048 / count, 1, 512);
  rates_.resize(longestLeg);
  losses_.resize(longestLeg);
  trail_.resize((longestLeg + 1) * count);
  gradient_.resize(count);
  update_.resize(count);
  reset();
}

void Run::reset() {
  state_ = {.weights = plan_->start(), .memory = plan_->phaseAt(0).rule->initialMemory(gradient_.size())};
  sampled_ = nullptr;
}

const Phase& Run::enterPhase() {
  const Phase& phase = plan_->phaseAt(state_.step);
  if (sampled_ != &phase) sampler_ = std::make_unique<Sampler>(phase.sampling, phase.samplingOrigin);
  sampled_ = &phase;
  if (state_.step == phase.ruleOrigin) state_.memory = phase.rule->initialMemory(gradient_.size());
  return phase;
}

Trace Run::advance(size_t end) {
  const Phase& phase = enterPhase();
  const size_t first = state_.step;
  const Draw draw = sampler_->draw(first, std::min(rates_.size(), std::min(end, phase.end) - first));
  firstBatch_ = draw.batch(0);
  phase.schedule.fill(first, std::span(rates_).first(draw.updates));
  std::ranges::copy(state_.weights, trail_.begin());
  const auto [updates, status] = descend(*problem_, phase, plan_->stop(),
                                         {.draw = draw,
                                          .rates = rates_.data(),
                                          .t = static_cast<double>(first - phase.ruleOrigin + 1),
                                          .memory = state_.memory.data(),
                                          .trail = trail_.data(),
                                          .losses = losses_.data(),
                                          .gradient = gradient_.data(),
                                          .update = update_.data()});
  std::copy_n(&trail_[updates * gradient_.size()], gradient_.size(), state_.weights.begin());
  state_.step += updates;
  state_.status = status;
  if (status == Status::Diverged) state_.cause = causeOfDivergence(losses_[updates]);
  return {first, std::span(losses_).first(updates), trail_.data()};
}

void Run::runTo(size_t end) {
  while (state_.status == Status::Running && state_.step < end) advance(end);
}

const char* Run::causeOfDivergence(double loss) const {
  if (!std::isfinite(loss)) return "The loss grew too large to represent.";
  if (!allFinite(gradient_)) return "The gradient grew too large to represent.";
  return "The weights ran away towards infinity.";
}

Step Run::report(const std::function<void()>& take) {
  if (state_.status != Status::Running) return standstill();
  const Phase& phase = enterPhase();
  Step step{.before = state_, .rule = phase.kind, .allRows = phase.sampling.full()};
  take();
  if (state_.status == Status::Diverged) return standstill();
  step.after = state_;
  step.t = state_.step - phase.ruleOrigin;
  for (size_t i = 0; !step.allRows && i < firstBatch_.size; ++i)
    step.rows.push_back(static_cast<double>(firstBatch_.row(i)));
  step.loss = losses_[0];
  step.rate = rates_[0];
  step.gradient = gradient_;
  step.update = update_;
  return step;
}

Step Run::standstill() const {
  const Phase& phase = plan_->phaseAt(state_.step - (state_.status == Status::Converged ? 1 : 0));
  Step step{.after = state_,
            .rule = phase.kind,
            .t = state_.step - phase.ruleOrigin,
            .rate = phase.schedule.rateAt(state_.step),
            .gradient = Numbers(gradient_.size()),
            .update = Numbers(gradient_.size())};
  // The update that diverged has spoilt the rule's memory.
  if (state_.status == Status::Diverged) step.after.memory = phase.rule->initialMemory(gradient_.size());
  step.before = step.after;
  step.loss = problem_->loss(state_.weights.data(), step.gradient.data());
  return step;
}

}  // namespace descent
