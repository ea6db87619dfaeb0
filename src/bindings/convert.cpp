#include "bindings/convert.hpp"

#include <emscripten/em_js.h>

#include <algorithm>
#include <cmath>

// Loops over long lists stay on JavaScript's side.
// clang-format off
EM_JS_DEPS(convert, "$Emval");
EM_JS(bool, holdsNumbers, (emscripten::EM_VAL handle), {
  const list = Emval.toValue(handle);
  return list.every((item) => typeof item === "number");
});
EM_JS(void, copyNumbers, (emscripten::EM_VAL handle, double* to), {
  HEAPF64.set(Emval.toValue(handle), to >>> 3);
});
EM_JS(emscripten::EM_VAL, copyOut, (const double* from, size_t count, bool typed), {
  const list = typed ? new Float64Array(count) : new Array(count);
  for (let i = 0, at = from >>> 3; i < count; i++) {
    const number = HEAPF64[at + i];
    list[i] = Number.isNaN(number) ? Infinity : number;
  }
  return Emval.toHandle(list);
});
// clang-format on

namespace descent {
namespace {

/// No setup nests this deep; an object that contains itself does.
constexpr int deepest = 8;

Value read(const val& value, int depth);

Value readList(const val& list, int depth) {
  const auto length = list["length"].as<size_t>();
  if (length > limits::cells) refuse("A list has {} entries, but the limit is {}.", {length, limits::cells});
  if (holdsNumbers(list.as_handle())) {
    Numbers numbers(length);
    copyNumbers(list.as_handle(), numbers.data());
    return Value(share(std::move(numbers)));
  }
  Value::List items(length);
  for (size_t i = 0; i < length; ++i) items[i] = read(list[i], depth + 1);
  return Value(std::move(items));
}

Value read(const val& value, int depth) {
  static const val objects = val::global("Object");
  static const val typedArray = objects.call<val>("getPrototypeOf", val::global("Float64Array"));
  if (depth > deepest) refuse("The setup is nested more than {} levels deep.", {size_t{deepest}});
  if (value.isUndefined() || value.isNull()) return {};
  if (value.isNumber()) return Value(value.as<double>());
  if (value.isString()) return Value(value.as<std::string>());
  if (value.isTrue() || value.isFalse()) return Value(value.isTrue());
  if (value.isArray() || value.instanceof(typedArray)) return readList(value, depth);
  if (const auto type = value.typeOf().as<std::string>(); type != "object") return Value("a " + type);
  const val keys = objects.call<val>("keys", value);
  Value::Object members(keys["length"].as<size_t>());
  for (size_t i = 0; i < members.size(); ++i) {
    const val key = keys[i];
    members[i] = {key.as<std::string>(), read(value[key], depth + 1)};
  }
  return Value(std::move(members));
}

}  // namespace

Value fromJs(const val& value) { return read(value, 0); }

val toJs(bool flag) { return val(flag); }
val toJs(double number) { return val(std::isnan(number) ? double{INFINITY} : number); }
val toJs(size_t count) { return toJs(static_cast<double>(count)); }
val toJs(const char* text) { return text ? val::u8string(text) : val::null(); }
val toJs(const std::string& text) { return val(text); }
val toJs(Interval interval) { return toJs(std::array{interval.low, interval.high}); }
val toJs(Task task) { return toJs(std::array{"function", "regression", "classes"}[static_cast<size_t>(task)]); }
val toJs(std::span<const double> numbers) {
  return val::take_ownership(copyOut(numbers.data(), numbers.size(), false));
}
val toJs(Typed typed) { return val::take_ownership(copyOut(typed.numbers.data(), typed.numbers.size(), true)); }

Object& Object::put(const char* key, const val& value) {
  object_.set(key, value);
  return *this;
}

void append(const val& array, const val& item) { array.call<void>("push", item); }

}  // namespace descent
