#include "core/command/input.hpp"

#include "core/json/path.hpp"
#include "core/os/file.hpp"

namespace babelci::app {

Error Source::place(Error error) const {
  if (!error.file.empty()) return error;
  error.file = name;
  if (error.position.line == 0 && !error.where.empty()) {
    error.position = json::locate(text, {&error.where, 1}).front();
  }
  return error;
}

Result<Source> decode_source(std::string name, std::string bytes) {
  Source source{std::move(name), {}};
  source.text = TRY(source.place(json::decode(std::move(bytes))));
  return source;
}

Result<Source> load_file(const std::string& path) {
  std::string bytes = TRY(os::read_file(path));
  return decode_source(path, std::move(bytes));
}

Result<Source> load(const std::string& path, os::Console& console) {
  if (path != "-") return load_file(path);
  std::string bytes = TRY(console.read_input());
  Source source = TRY(decode_source("standard input", std::move(bytes)));
  source.is_standard_input = true;
  return source;
}

}  // namespace babelci::app
