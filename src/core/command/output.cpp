#include "core/command/output.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/command/values.hpp"
#include "core/os/file.hpp"
#include "core/text/text.hpp"

namespace babelci::app {
namespace {

bool is_given(const Arguments& arguments, std::string_view key) {
  return arguments.declares(key) && arguments.has(key);
}

std::string render(const Views& views, std::string_view format, const Arguments& arguments,
                   const report::Style& style) {
  if (format == "text") return views.text(style);
  if (format == "json") return json::pretty(views.json());
  const std::vector<report::Section> sections = views.sections();
  if (format == "github") return report::github(sections);
  if (format == "markdown") return report::markdown(sections);
  if (format == "sarif") return report::sarif(sections);
  const bool strict = is_given(arguments, strict_flag.key());
  return report::junit(sections, strict ? report::Level::warning : report::Level::error);
}

Status write_report(const Views& views, const std::string& request, const Arguments& arguments) {
  const std::size_t equals = request.find('=');
  const std::string format = request.substr(0, equals);
  const std::vector<std::string_view> formats = format_option.allowed();
  if (equals == std::string::npos ||
      std::find(formats.begin(), formats.end(), format) == formats.end()) {
    return refusal(report_option.key(), request,
                   text::format("Give FORMAT=FILE, with one of: {}.", text::join(formats, ", ")));
  }
  const std::string file = request.substr(equals + 1);
  return os::write_atomically(file == "-" ? "/dev/stdout" : file,
                              render(views, format, arguments, {}));
}

}  // namespace

std::string chosen_format(const Arguments& arguments) {
  if (is_given(arguments, format_option.key())) return arguments[format_option.key()];
  return is_given(arguments, json_flag.key()) ? "json" : "text";
}

Status show(const Views& views, const Arguments& arguments, os::Console& console) {
  const std::string format = chosen_format(arguments);
  if (format != "json" && is_given(arguments, json_flag.key())) {
    return Error{text::format("--json contradicts --format {}", format),
                 "Drop one of them. To get both, add --report json=FILE."};
  }
  if (arguments.declares(report_option.key())) {
    for (const std::string& request : arguments.values(report_option.key())) {
      TRY(write_report(views, request, arguments));
    }
  }
  console.out(render(views, format, arguments, console.style()));
  return {};
}

}  // namespace babelci::app
