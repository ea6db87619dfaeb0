#include "bindings/convert.hpp"

#include <emscripten/em_js.h>

#include <algorithm>
#include <cmath>
#include <map>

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
EM_JS(void, copyBytes, (emscripten::EM_VAL handle, std::uint8_t* to), {
  HEAPU8.set(Emval.toValue(handle), to >>> 0);
});
EM_JS(emscripten::EM_VAL, copyOut, (const double* from, size_t count, bool typed), {
  const numbers = HEAPF64.subarray(from >>> 3, (from >>> 3) + count);
  if (typed && !numbers.includes(NaN)) return Emval.toHandle(numbers.slice());
  const list = typed ? new Float64Array(count) : new Array(count);
  for (let i = 0; i < count; i++) list[i] = Number.isNaN(numbers[i]) ? Infinity : numbers[i];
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
  if (length > limits::cells) refuse("list-too-long", "", {{"count", length}, {"limit", limits::cells}});
  if (holdsNumbers(list.as_handle())) {
    Numbers numbers(length);
    copyNumbers(list.as_handle(), numbers.data());
    return Value(share(std::move(numbers)));
  }
  Value::List items(length);
  for (size_t i = 0; i < length; ++i) items[i] = read(list[i], depth + 1);
  return Value(std::move(items));
}

/// As doubles, MNIST would take 440 MB.
Value readPixels(const val& list) {
  const auto length = list["length"].as<size_t>();
  if (length > limits::pixels) refuse("list-too-long", "", {{"count", length}, {"limit", limits::pixels}});
  std::vector<std::uint8_t> bytes(length);
  copyBytes(list.as_handle(), bytes.data());
  return Value(share(std::move(bytes)));
}

Value read(const val& value, int depth) {
  static const val objects = val::global("Object");
  static const val typedArray = objects.call<val>("getPrototypeOf", val::global("Float64Array"));
  if (depth > deepest) refuse("nested-too-deep", "", {{"limit", size_t{deepest}}});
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
    auto& [name, member] = members[i];
    name = key.as<std::string>();
    const bool bytes = name == "pixels" && value[key].instanceof(val::global("Uint8Array"));
    member = bytes ? readPixels(value[key]) : read(value[key], depth + 1);
  }
  return Value(std::move(members));
}

std::map<std::string, std::string>& interfaces() {
  static std::map<std::string, std::string> byName;
  return byName;
}

std::string comment(const char* doc) { return doc ? message("/** {} */\n", {doc}) : ""; }

}  // namespace

Value fromJs(const val& value) { return read(value, 0); }

val Js<val>::from(const val& value) { return value; }
val Js<Object>::from(const Object& value) { return value; }
val Js<bool>::from(const bool& value) { return val(value); }
val Js<double>::from(const double& value) { return val(std::isnan(value) ? double{INFINITY} : value); }
val Js<size_t>::from(const size_t& value) { return toJs(static_cast<double>(value)); }
val Js<const char*>::from(const char* const& value) { return value ? val::u8string(value) : val::null(); }
val Js<std::string>::from(const std::string& value) { return val(value); }
val Js<Interval>::from(const Interval& value) { return toJs(std::array{value.low, value.high}); }
val Js<Column>::from(const Column& value) { return toJs(value ? Typed{*value} : Typed{}); }
val Js<Floats>::from(const Floats& value) { return val::global("Float32Array").new_(toJs(Typed{value.numbers})); }

val Js<std::span<const double>>::from(const std::span<const double>& value) {
  return val::take_ownership(copyOut(value.data(), value.size(), false));
}

val Js<Typed>::from(const Typed& value) {
  return val::take_ownership(copyOut(value.numbers.data(), value.numbers.size(), true));
}

val Js<NamedLists>::from(const NamedLists& value) {
  Object object;
  for (const auto& [name, numbers] : value) object.set(name, numbers);
  return object;
}

val Js<Value>::from(const Value& value) {
  if (const auto* flag = value.as<bool>()) return toJs(*flag);
  if (const auto* number = value.as<double>()) return toJs(*number);
  if (const auto* text = value.as<std::string>()) return toJs(*text);
  if (const auto* numbers = value.as<Column>()) return toJs(**numbers);
  if (const auto* list = value.as<Value::List>()) return listOf(*list);
  if (value.absent()) return val::null();
  Object object;
  for (const auto& [key, member] : *value.as<Value::Object>()) object.set(key.c_str(), member);
  return object;
}

std::string Object::declare(void (*describe)(Object& blank)) {
  Object blank;
  blank.declaring_ = true;
  describe(blank);
  interfaces()[blank.name_] =
      comment(blank.doc_) + message("export interface {} {\n{}}\n\n", {blank.name_, blank.members_});
  return blank.name_;
}

std::string Object::declarations() {
  std::string all;
  for (const auto& [name, declaration] : interfaces()) all += declaration;
  return all;
}

Object& Object::named(const char* name, const char* doc) {
  name_ = name;
  doc_ = doc;
  return *this;
}

Object& Object::declareMember(const char* key, std::string (*type)(), const char* doc) {
  members_ += message("{}{}  {}: {};\n", {doc ? "  " : "", comment(doc), key, type()});
  return *this;
}

Object& Object::put(const char* key, const val& value) {
  object_.set(key, value);
  return *this;
}

void append(const val& array, const val& item) { array.call<void>("push", item); }

}  // namespace descent
