#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace babelci {

/// A place in a text, counted from 1. Line 0 means that the place is unknown.
struct Position {
  std::size_t line = 0;
  std::size_t column = 0;
};

/// Why something could not be checked. A check that ran and failed is data, never an Error.
struct Error {
  std::string message;
  std::string hint{};   ///< What to do about it.
  std::string where{};  ///< A JSON path such as `$.objects[2].kind`.
  std::string file{};
  Position position{};
};

/// One printable line: `file:line:column: where: message`. The hint is left out.
std::string describe(const Error& error);

/// A value, or the Error that stood in its way. Asking for the absent one throws.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
  Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() & { return std::get<0>(state_); }
  const T& operator*() const& { return std::get<0>(state_); }
  T operator*() && { return std::get<0>(std::move(state_)); }
  T* operator->() { return &std::get<0>(state_); }
  const T* operator->() const { return &std::get<0>(state_); }
  const Error& error() const { return std::get<1>(state_); }

 private:
  std::variant<T, Error> state_;
};

/// Success, or an Error.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }
  void operator*() const {}
  const Error& error() const { return error_.value(); }

 private:
  std::optional<Error> error_;
};

using Status = Result<void>;

}  // namespace babelci
