#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

#include "core/command/command.hpp"
#include "core/command/input.hpp"

namespace babelci::app {

/// Reads the documents that a command's parameters name. Where several of them are `-`, standard
/// input holds one document for each: one after another, or as the items of one list.
class Documents {
 public:
  /// `keys` are the parameters that can share standard input, in the order of their documents.
  static Result<Documents> open(const Arguments& arguments,
                                std::initializer_list<std::string_view> keys, os::Console& console);

  /// The document at `path`, which is a value of the parameter `key`.
  Result<Source> load(std::string_view key, const std::string& path);

 private:
  explicit Documents(os::Console& console) : console_(&console) {}

  os::Console* console_;
  std::multimap<std::string_view, Source> piped_;
};

}  // namespace babelci::app
