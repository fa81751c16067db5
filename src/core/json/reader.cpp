#include "core/json/reader.hpp"

#include <algorithm>

#include "core/json/path.hpp"
#include "core/text/text.hpp"

namespace babelci::json {

std::string_view type_name(const Value& value) {
  if (value.string() != nullptr) return "a string";
  if (value.number() != nullptr) return "a number";
  if (value.boolean() != nullptr) return "a boolean";
  if (value.array() != nullptr) return "a list";
  return value.object() != nullptr ? "an object" : "null";
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
  if (const auto meant = text::nearest(word, known)) {
    return text::format("Did you mean \"{}\"?", *meant);
  }
  return text::format("Use one of: {}.", text::join(known, ", "));
}

const Node& Node::keys(std::initializer_list<std::string_view> known) const {
  if (value_->object() == nullptr) {
    fail_type("an object");
    return *this;
  }
  for (const auto& [key, value] : *value_->object()) {
    if (key.starts_with('$') || key.starts_with('_')) continue;
    if (std::find(known.begin(), known.end(), key) != known.end()) continue;
    Node(value, member_path(path_, key), *status_).fail("unknown key", suggestion(key, known));
    break;
  }
  return *this;
}

Node Node::operator[](std::string_view key) const {
  return {(*value_)[key], member_path(path_, key), *status_};
}

std::vector<Node> Node::items() const {
  if (present() && value_->array() == nullptr) fail_type("a list");
  std::vector<Node> nodes;
  nodes.reserve(value_->items().size());
  for (const Value& item : value_->items()) {
    nodes.push_back({item, item_path(path_, nodes.size()), *status_});
  }
  return nodes;
}

std::string Node::text() const {
  if (value_->string() == nullptr) {
    fail_type("a string");
  } else if (value_->text().empty()) {
    fail("must not be empty", "Give it a value, or remove it.");
  }
  return std::string(value_->text());
}

std::optional<std::string> Node::optional_text() const {
  return present() ? std::optional(text()) : std::nullopt;
}

std::vector<std::string> Node::texts() const {
  std::vector<std::string> all;
  for (const Node& item : items()) all.push_back(item.text());
  return all;
}

std::size_t Node::choice(std::span<const std::string_view> choices) const {
  const std::string word = text();
  const auto found = std::find(choices.begin(), choices.end(), word);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  fail(text::format("\"{}\" is not allowed here", text::excerpt(word)), suggestion(word, choices));
  return 0;
}

bool Node::flag(bool when_absent) const {
  if (value_->boolean() != nullptr) return *value_->boolean();
  if (present()) fail_type("true or false");
  return when_absent;
}

std::optional<double> Node::optional_number(double lowest, double highest) const {
  if (!present()) return std::nullopt;
  if (const Number* const number = value_->number()) {
    const double read = number->to_double();
    if (read >= lowest && read <= highest) return read;
  }
  fail(text::format("must be a number from {} to {}", lowest, highest));
  return std::nullopt;
}

std::optional<std::int64_t> Node::optional_integer(std::int64_t lowest,
                                                   std::int64_t highest) const {
  if (!present()) return std::nullopt;
  const auto read = value_->number() != nullptr ? value_->number()->to_integer() : std::nullopt;
  if (read && *read >= lowest && *read <= highest) return read;
  fail(text::format("must be a whole number from {} to {}", lowest, highest));
  return std::nullopt;
}

void Node::fail(std::string message, std::string hint) const {
  if (*status_) *status_ = Error{std::move(message), std::move(hint), path_};
}

void Node::fail_type(std::string_view wanted) const {
  if (present()) {
    fail(text::format("must be {}, but is {}", wanted, type_name(*value_)));
  } else {
    fail(text::format("must be {}, but is missing or null", wanted));
  }
}

}  // namespace babelci::json
