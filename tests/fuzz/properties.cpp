#include "properties.hpp"

#include <stdexcept>

#include "core/text/text.hpp"
#include "core/text/utf8.hpp"

namespace babelci::fuzz {

void require(bool holds, std::string_view property, std::string_view evidence) {
  if (holds) return;
  throw std::logic_error(text::format("untrue: {}\n{}", property, text::excerpt(evidence, 2000)));
}

void require_printable(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    if (rest[0] == '\n' || (rest[0] >= ' ' && rest[0] <= '~')) {
      rest.remove_prefix(1);
      continue;
    }
    const utf8::Decoded next = utf8::decode(rest);
    const bool reorders = (next.code >= 0x2028 && next.code <= 0x202E) ||
                          (next.code >= 0x2066 && next.code <= 0x2069);
    require(next.valid && next.code >= 0xA0 && !reorders, "what is printed is printable", text);
    rest.remove_prefix(next.size);
  }
}

void require_json(const json::Value& value) {
  const std::string written = json::compact(value);
  const Result<json::Value> reread = json::parse(written);
  // A result may quote a value that was already nested to the limit.
  if (!reread && reread.error().message.find("nest") != std::string::npos) return;
  require(reread && *reread == value, "written JSON reads back", written);
}

void require_ci_formats(std::span<const report::Section> sections) {
  std::size_t annotations = 0;
  for (const report::Section& section : sections) {
    for (const report::Check& check : section.checks) annotations += check.annotations.size();
  }
  const std::string commands = report::github(sections);
  require_printable(commands);
  std::size_t obeyed = 0;
  for (const std::string_view line : text::split(commands, '\n')) {
    if (text::trim(line).starts_with("::")) ++obeyed;
  }
  require(obeyed <= annotations, "only annotations are workflow commands", commands);
  require_printable(report::markdown(sections));
  std::string xml = report::junit(sections, report::Level::error);
  std::erase(xml, '\t');
  require_printable(xml);
  required(json::parse(report::sarif(sections)), "SARIF is JSON");
}

}  // namespace babelci::fuzz
