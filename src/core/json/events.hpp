#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/json.hpp"

namespace babelci::json {

/// Receives a document as a stream, so that a large one never becomes a tree. Views last only
/// for the call.
class Handler {
 public:
  virtual ~Handler() = default;
  virtual void null() = 0;
  virtual void boolean(bool flag) = 0;
  virtual void number(std::string_view canonical_spelling) = 0;
  virtual void string(std::string_view text) = 0;
  virtual void start_object() = 0;
  virtual void key(std::string_view name) = 0;
  virtual void end_object() = 0;
  virtual void start_array() = 0;
  virtual void end_array() = 0;
};

/// Parses strict JSON into events. `cursor`, if given, is the count of bytes read so far.
/// The handler has seen part of the document when an Error comes back.
Status scan(std::string_view text, Handler& handler, std::size_t* cursor = nullptr);

/// The events that parsing `value` would give.
void replay(const Value& value, Handler& handler);

/// Builds a Value from events.
class Builder final : public Handler {
 public:
  void null() override { add(Value()); }
  void boolean(bool flag) override { add(flag); }
  void number(std::string_view spelling) override { add(Number{std::string(spelling)}); }
  void string(std::string_view text) override { add(text); }
  void start_object() override { open_.push_back(&add(Object())); }
  void key(std::string_view name) override { key_ = name; }
  void end_object() override { open_.pop_back(); }
  void start_array() override { open_.push_back(&add(Array())); }
  void end_array() override { open_.pop_back(); }

  /// Whether every container that was opened is closed.
  bool complete() const { return open_.empty(); }
  /// The value. The builder can then be used again.
  Value take() { return std::move(root_); }

 private:
  Value& add(Value value);

  Value root_;
  std::vector<Value*> open_;
  std::string key_;
};

}  // namespace babelci::json
