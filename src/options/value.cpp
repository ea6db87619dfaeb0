#include "options/value.hpp"

#include "options/message.hpp"

namespace descent {

Column share(Numbers numbers) { return std::make_shared<const Numbers>(std::move(numbers)); }

Value::Value() = default;
Value::Value(Content content) : content_(std::move(content)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value::~Value() = default;

Value& Value::operator=(Value other) noexcept {
  content_ = std::move(other.content_);
  return *this;
}

const Value& Value::operator[](std::string_view key) const {
  static const Value nothing;
  if (const auto* object = as<Object>()) {
    for (const auto& [name, member] : *object) {
      if (name == key) return member;
    }
  }
  return nothing;
}

Value Value::with(std::string_view path, const Value& member) const {
  const size_t dot = path.find('.');
  const std::string_view key = path.substr(0, dot);
  Object members;
  if (const auto* object = as<Object>()) {
    for (const auto& entry : *object) {
      if (entry.first != key) members.push_back(entry);
    }
  }
  members.emplace_back(key, dot == std::string_view::npos ? member : (*this)[key].with(path.substr(dot + 1), member));
  return Value(std::move(members));
}

std::string Value::describe() const {
  constexpr size_t longestText = 60;
  if (const auto* flag = as<bool>()) return *flag ? "true" : "false";
  if (const auto* number = as<double>()) return message("{}", {*number});
  if (const auto* text = as<std::string>())
    return text->size() > longestText ? "a long text" : message("\"{}\"", {*text});
  if (const auto* numbers = as<Column>()) return message("a list of {}", {(*numbers)->size()});
  if (const auto* list = as<List>()) return message("a list of {}", {list->size()});
  return absent() ? "missing" : "an object";
}

}  // namespace descent
