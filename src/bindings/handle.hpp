#pragma once

#include <emscripten/bind.h>

#include "analysis/study.hpp"
#include "bindings/convert.hpp"
#include "train/trainer.hpp"

namespace descent {

/// What JavaScript holds of a problem.
struct ProblemHandle {
  std::shared_ptr<Study> study;

  const Problem& problem() const { return *study->problem(); }
};

struct TrainerHandle {
  std::shared_ptr<Study> study;
  std::shared_ptr<Trainer> trainer;
};

val makeTrainer(const std::shared_ptr<Study>& study, const Field& setup);
const char* nameOf(Status status);

/// Calls `act` with the caller's arguments, an object whose keys name them in error messages. An exception comes back
/// as an Error for JavaScript to throw: one that unwound through JavaScript would leave the C++ stack pointer behind.
val guard(const val& arguments, val (*act)(void* self, const Field& named), void* self = nullptr);

/// A method for Embind. A std::function for each would add kilobytes to the module.
template <class Handle, val (*act)(Handle& self, const Field& arguments)>
val guarded(Handle& self, const val& arguments) {
  return guard(
      arguments, [](void* handle, const Field& named) { return act(*static_cast<Handle*>(handle), named); }, &self);
}

}  // namespace descent
