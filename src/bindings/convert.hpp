#pragma once

#include <emscripten/val.h>

#include "options/field.hpp"

// Between JavaScript's values and the core's. Every number leaves through here, and never as NaN: it reads Infinity.
namespace descent {

using emscripten::val;

Value fromJs(const val& value);

/// Marks numbers to be sent as a Float64Array.
struct Typed {
  std::span<const double> numbers;
};

inline val toJs(val value) { return value; }
val toJs(bool flag);
val toJs(double number);
val toJs(size_t count);
val toJs(const char* text);
val toJs(const std::string& text);
val toJs(Interval interval);
val toJs(Task task);
val toJs(std::span<const double> numbers);
val toJs(Typed typed);

template <class T>
val toJs(const std::optional<T>& value) {
  return value ? toJs(*value) : val::null();
}

/// An object under construction.
class Object {
 public:
  template <class T>
  Object& set(const char* key, const T& value) {
    return put(key, toJs(value));
  }
  /// Leaves the key out unless there is a value.
  template <class T>
  Object& setIf(const char* key, const T& value) {
    return value ? set(key, value) : *this;
  }
  operator val() const { return object_; }

 private:
  Object& put(const char* key, const val& value);

  val object_ = val::object();
};

void append(const val& array, const val& item);

template <class Range, class Convert>
val listOf(const Range& items, Convert convert) {
  val array = val::array();
  for (const auto& item : items) append(array, convert(item));
  return array;
}

template <class Range>
val listOf(const Range& items) {
  return listOf(items, [](const auto& item) { return toJs(item); });
}

}  // namespace descent
