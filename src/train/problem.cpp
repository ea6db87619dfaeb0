#include "train/problem.hpp"

#include "train/catalog.hpp"

namespace descent {
namespace {

Dataset readData(const Field& field, const Kind& model, std::uint64_t seed) {
  const bool needed = *model.tasks.begin() != Task::Function;
  if (needed && !field.given()) field.reject(message("given for the model \"{}\"", {model.name}));
  if (!needed && field.given()) field.reject(message("left out for the function \"{}\"", {model.name}));
  return needed ? Dataset(Settings(field, dataGroup), seed) : Dataset();
}

}  // namespace

Problem::Problem(const Field& setup)
    : seed_(readSeed(setup, defaultSeed)),
      modelSettings_(setup["model"], modelGroup),
      data_(readData(setup["data"], modelSettings_.kind(), seed_)),
      model_(modelFor(data_.samples())),
      penalty_(Penalty::read(modelSettings_, traits())) {}

std::unique_ptr<Model> Problem::modelFor(const Samples& samples) const {
  return static_cast<const ModelKind&>(modelSettings_.kind()).make(modelSettings_, samples, data_.source().task);
}

double Problem::loss(const double* weights, double* gradient) const {
  const double loss = dataLoss(weights, gradient);
  return loss + penalty_.at(weights, gradient);
}

double Problem::dataLoss(const double* weights, double* gradient) const {
  if (traits().family == Family::Linear) return quadratic().loss(weights, gradient);
  return model_->loss(weights, samples().training(), gradient);
}

double Problem::heldOutLoss(const double* weights) const {
  if (traits().family != Family::Linear) return model_->loss(weights, samples().heldOut(), nullptr);
  if (!heldOut_) heldOut_.emplace(samples(), samples().heldOut());
  return heldOut_->loss(weights);
}

const Quadratic& Problem::quadratic() const {
  if (!training_) training_.emplace(samples(), samples().training());
  return *training_;
}

const Survey& Problem::survey(const Numbers& weights) const {
  if (weights != surveyed_) survey_ = model_->survey(weights.data(), samples().training(), *samples().targets);
  surveyed_ = weights;
  return survey_;
}

const Spread* Problem::spread() const {
  if (traits().family != Family::Linear || samples().features.size() > Spread::mostFeatures) return nullptr;
  if (!spread_) spread_.emplace(samples(), quadratic());
  return &*spread_;
}

const Numbers& Problem::readWeights(const Field& field) const {
  const Numbers& weights = *field.numbers(anyFinite);
  if (weights.size() != traits().weightCount) {
    field.reject(message("a list of {}, one number for each weight", {traits().weightCount}));
  }
  return weights;
}

}  // namespace descent
