#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/json.hpp"

namespace babelci::json {

/// "a string", "a list" and so on, for messages.
std::string_view type_name(const Value& value);

/// A cursor for reading a policy file into types. The first wrong shape is recorded with its
/// path and later reads give defaults, so a reader is straight-line code that checks once:
///
///     Status status;
///     const Node root = Node(value, status).keys({"name", "tags"});
///     Thing thing{root["name"].text(), root["tags"].texts()};
///     TRY(status);
///
/// `null` reads as absent.
class Node {
 public:
  Node(const Value& root, Status& status) : Node(root, "$", status) {}

  /// Demands an object with no keys but these. A key that starts with `$` or `_` is a comment.
  const Node& keys(std::initializer_list<std::string_view> known) const;
  Node operator[](std::string_view key) const;
  /// A list's items. An absent list has none.
  std::vector<Node> items() const;

  bool present() const { return !value_->is_null(); }
  const Value& value() const { return *value_; }
  const std::string& path() const { return path_; }

  /// Demands a string that is not empty.
  std::string text() const;
  std::optional<std::string> optional_text() const;
  /// A list of strings that are not empty. An absent list has none.
  std::vector<std::string> texts() const;
  /// Demands one of `choices`, and gives its index.
  std::size_t choice(std::span<const std::string_view> choices) const;
  bool flag(bool when_absent = false) const;
  std::optional<double> optional_number(double lowest, double highest) const;
  std::optional<std::int64_t> optional_integer(std::int64_t lowest, std::int64_t highest) const;

  /// Records a problem at this place, unless an earlier one was recorded.
  void fail(std::string message, std::string hint = {}) const;

 private:
  Node(const Value& value, std::string path, Status& status)
      : value_(&value), path_(std::move(path)), status_(&status) {}

  void fail_type(std::string_view wanted) const;

  const Value* value_;
  std::string path_;
  Status* status_;
};

/// `Did you mean "x"?`, or else the list of what is known.
std::string suggestion(std::string_view word, std::span<const std::string_view> known);

}  // namespace babelci::json
