// The functions that need no handle.
#include <malloc.h>

#include "bindings/handle.hpp"
#include "train/catalog.hpp"

namespace descent {
namespace {

val describe(const Option& option) {
  constexpr std::array types{"number", "integer", "choice", "boolean", "integers", "numbers", "table"};
  Object js;
  js.set("key", option.key).set("label", option.label).setIf("symbol", option.symbol).set("help", option.help);
  js.set("type", types[static_cast<size_t>(option.type)]).setIf("shape", option.shape);
  js.setIf("default", option.standard).setIf("default", option.standardWord);
  if (option.type == Type::Boolean) js.set("default", false);
  if (!option.standardList.empty()) js.set("default", option.standardList);
  if (option.pytorch || option.keras)
    js.set("conventions", Object().setIf("pytorch", option.pytorch).setIf("keras", option.keras));
  if (option.range.low < option.range.high) js.set("range", option.range);
  if (const auto& slider = option.slider) {
    js.set("slider", Object().set("min", slider->min).set("max", slider->max).set("log", slider->log));
  }
  if (!option.choices.empty()) {
    js.set("choices", listOf(option.choices, [](const Choice& choice) -> val {
             return Object().set("value", choice.value).set("label", choice.label).set("help", choice.help);
           }));
  }
  return js;
}

val describeKind(const Kind* kind) {
  Object js;
  js.set("kind", kind->name).set("label", kind->label).set("help", kind->help).setIf("formula", kind->formula);
  js.set("options", listOf(kind->options, describe));
  if (kind->tasks.size() > 0) js.set("tasks", listOf(kind->tasks));
  js.setIf("prediction", kind->prediction);
  if (kind->derivatives.size() > 0) js.set("derivatives", listOf(kind->derivatives));
  if (!kind->equations[0]) return js;
  js.set("quantities", listOf(kind->quantities, [](const Quantity& quantity) -> val {
           return Object()
               .set("key", quantity.key)
               .set("label", quantity.label)
               .set("symbol", quantity.symbol)
               .set("help", quantity.help);
         }));
  const auto lines = [&](Convention convention) {
    return toJs(kind->equations[static_cast<size_t>(convention)]).call<val>("split", toJs("\n"));
  };
  using enum Convention;
  return js.set("equations",
                Object().set("lecture", lines(Lecture)).set("pytorch", lines(PyTorch)).set("keras", lines(Keras)));
}

val catalog() {
  Object described;
  for (const Group* group : groups) {
    described.set(group->name, Object()
                                   .set("label", group->label)
                                   .set("help", group->help)
                                   .set("options", listOf(group->options, describe))
                                   .set("kinds", listOf(group->kinds, describeKind))
                                   .setIf("defaultKind", group->defaultKind));
  }
  return Object()
      .set("options", listOf(topLevel.options, describe))
      .set("groups", described)
      .set("limits", Object()
                         .set("updates", limits::updates)
                         .set("features", limits::features)
                         .set("rows", limits::rows)
                         .set("cells", limits::cells));
}

val createProblem(const val& arguments) {
  return guard(arguments, [](void* /*self*/, const Field& setup) {
    setup.allowKeys(problemKeys);
    return val(ProblemHandle{std::make_shared<Study>(setup)});
  });
}

val createTrainer(const val& arguments) {
  return guard(arguments, [](void* /*self*/, const Field& setup) {
    setup.allowKeys(setupKeys);
    return makeTrainer(std::make_shared<Study>(setup), setup);
  });
}

size_t bytesInUse() { return mallinfo().uordblks; }

}  // namespace

val guard(const val& arguments, val (*act)(void* self, const Field& named), void* self) {
  const auto error = [](const char* text) { return val::global("Error").new_(toJs(text)); };
  try {
    const Value value = fromJs(arguments);
    return act(self, Field(value, ""));
  } catch (const std::bad_alloc&) {
    return error("There is not enough memory for this. Use fewer rows, or dispose of what is no longer needed.");
  } catch (const std::exception& exception) {
    return error(exception.what());
  }
}

EMSCRIPTEN_BINDINGS(engine) {
  emscripten::function("catalog", catalog);
  emscripten::function("createProblem", createProblem);
  emscripten::function("createTrainer", createTrainer);
  emscripten::function("bytesInUse", bytesInUse);
}

}  // namespace descent
