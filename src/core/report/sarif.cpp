#include <map>

#include "babelci/json.hpp"
#include "babelci/version.hpp"
#include "core/report/ci.hpp"
#include "core/text/text.hpp"

namespace babelci::report {
namespace {

using json::Array;
using json::Object;

std::string uri_of(std::string_view path) {
  constexpr std::string_view unreserved =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path) {
    if (unreserved.find(c) != std::string_view::npos) {
      uri += c;
    } else {
      uri += text::format("%{:02X}", static_cast<unsigned>(static_cast<unsigned char>(c)));
    }
  }
  return uri;
}

/// SARIF reads `[text](uri)` in a message as a link, and doubles braces.
std::string plain_message(std::string_view message) {
  std::string out;
  for (const char c : text::printable(message)) {
    if (c == '[' || c == ']') out += '\\';
    if (c == '{' || c == '}') out += c;
    out += c;
  }
  return out;
}

Object result_of(const Annotation& annotation) {
  const char* const level = annotation.level == Level::error     ? "error"
                            : annotation.level == Level::warning ? "warning"
                                                                 : "note";
  Object result{{"ruleId", annotation.rule},
                {"level", level},
                {"message", Object{{"text", plain_message(annotation.message)}}}};
  Object region{{"startLine", std::max<std::size_t>(annotation.position.line, 1)}};
  if (annotation.position.column != 0) region.set("startColumn", annotation.position.column);
  const Object place{
      {"artifactLocation",
       Object{{"uri", annotation.file.empty() ? "standard-input" : uri_of(annotation.file)}}},
      {"region", region}};
  result.set("locations", Array{Object{{"physicalLocation", place}}});
  return result;
}

}  // namespace

std::string sarif(std::span<const Section> sections) {
  std::map<std::string, const Annotation*> firsts;
  Array results;
  for (const Section& section : sections) {
    for (const Check& check : section.checks) {
      for (const Annotation& annotation : check.annotations) {
        firsts.try_emplace(annotation.rule, &annotation);
        results.emplace_back(result_of(annotation));
      }
    }
  }
  Array rules;
  for (const auto& [id, first] : firsts) {
    const std::string& title = first->rule_title;
    const std::string& help = first->rule_help;
    rules.emplace_back(
        Object{{"id", id},
               {"shortDescription", Object{{"text", title}}},
               {"fullDescription",
                Object{{"text", help.empty() ? title : text::format("{} {}", title, help)}}},
               {"help", Object{{"text", help.empty() ? title : help}}}});
  }
  const Object driver{{"name", "babelci"}, {"version", version()}, {"rules", rules}};
  const Object run{{"tool", Object{{"driver", driver}}},
                   {"columnKind", "unicodeCodePoints"},
                   {"results", results}};
  return json::pretty(Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                             {"version", "2.1.0"},
                             {"runs", Array{run}}});
}

}  // namespace babelci::report
