#pragma once

#include <string>

#include "babelci/json.hpp"
#include "core/base/try.hpp"
#include "core/os/console.hpp"

/// The one way that commands read documents, so that all take the same encodings and limits, and
/// every error names the file and the line.
namespace babelci::app {

/// A document's decoded text, and the name that messages give it.
struct Source {
  std::string name;
  std::string text;
  bool is_standard_input = false;

  /// Adds this file to an Error, and the line of its JSON path.
  Error place(Error error) const;

  template <class T>
  Result<T> place(Result<T> result) const {
    if (result) return result;
    return place(result.error());
  }

  Result<json::Value> parse() const { return place(json::parse(text)); }

  /// Parses, then reads the value into a model with `Result<T> read(const json::Value&)`.
  template <class Read>
  auto parse_as(Read read) const -> decltype(read(json::Value())) {
    return place(read(TRY(parse())));
  }
};

/// Bytes that came from elsewhere, such as a commit.
Result<Source> decode_source(std::string name, std::string bytes);
Result<Source> load_file(const std::string& path);
/// A path from the command line, where `-` is standard input.
Result<Source> load(const std::string& path, os::Console& console);

}  // namespace babelci::app
