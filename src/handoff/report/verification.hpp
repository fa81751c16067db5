#pragma once

#include <optional>
#include <string>

#include "babelci/verify.hpp"
#include "core/report/ci.hpp"
#include "core/report/style.hpp"

namespace babelci::report {

enum class Detail { usual, verbose };

/// One document's result, or why there is none.
struct Verified {
  std::string source;
  Result<Verification> result;
  bool from_standard_input = false;
  bool had_expectation = false;
  /// Set when the document is one line of a larger file.
  std::optional<std::size_t> line{};

  /// "PASS", "FAIL" or "ERROR".
  std::string_view verdict() const;
  std::string title() const;
};

std::string verification_text(const Verified& verified, Detail detail, const Style& style);
json::Value verification_json(const Verified& verified);
Section verification_section(const Verified& verified);

/// Per layer: what it establishes, what it cannot, and what it found.
std::string explanation_text(const Verified& verified, const Style& style);
json::Value explanation_json(const Verified& verified);

/// A verdict word in its colour.
std::string paint_verdict(std::string_view verdict, const Style& style);

/// A value for people: a string without quotes, null as "(absent)".
std::string shown(const json::Value& value);

/// `name ......`, padded to `width`.
std::string dotted(std::string_view name, std::size_t width);

}  // namespace babelci::report
