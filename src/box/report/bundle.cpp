#include "box/report/bundle.hpp"

#include "core/base/embedded.hpp"
#include "core/text/text.hpp"

namespace babelci::report {

std::string bundle(std::initializer_list<std::string_view> modules) {
  std::string script;
  for (const std::string_view& name : modules) {
    const bool is_last = &name + 1 == modules.end();
    const std::string path = text::format("src/box/report/assets/{}.js", name);
    for (std::string_view line : text::split(embedded::file(path), '\n')) {
      if (line.starts_with("import ") && line.find("\"./") != std::string_view::npos) continue;
      if (!is_last && line.starts_with("export ")) line.remove_prefix(line.find(' ') + 1);
      script.append(line.substr(0, line.find('\r'))).append("\n");
    }
  }
  return script;
}

}  // namespace babelci::report
