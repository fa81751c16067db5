#include "handoff/attest/probe.hpp"

#include <re2/re2.h>

#include <array>

#include "core/base/try.hpp"
#include "core/json/encoding.hpp"
#include "core/json/path.hpp"
#include "core/text/text.hpp"

namespace babelci::attest {
namespace {

constexpr std::size_t longest_quoted = 100;

/// `^` and `$` match at each line, as they do in grep.
std::string by_line(const std::string& pattern) { return "(?m)" + pattern; }

std::string method_of(const Probe& probe) {
  if (probe.pointer) return text::format("{} at \"{}\"", *probe.file, *probe.pointer);
  if (probe.regex) return text::format("{} by /{}/", *probe.file, *probe.regex);
  std::vector<std::string> words;
  for (const std::string& word : probe.run) words.push_back(text::shell_word(word));
  return text::join(words, " ");
}

Result<json::Value> follow_pointer(const Probe& probe, const std::string& bytes) {
  const Result<std::string> text = json::decode(bytes);
  const Result<json::Value> document = text ? json::parse(*text) : text.error();
  if (!document)
    return Error{text::format("{} is not JSON: {}", *probe.file, describe(document.error()))};
  const json::Value* const found = json::find_pointer(*document, *probe.pointer);
  if (found == nullptr)
    return Error{text::format("{} has nothing at {}", *probe.file, *probe.pointer)};
  return *found;
}

Result<std::string> first_group(const Probe& probe, const std::string& bytes) {
  std::string text = TRY(json::to_utf8(bytes));
  std::erase(text, '\r');
  const RE2 pattern(by_line(*probe.regex), RE2::Quiet);
  std::array<re2::StringPiece, 2> groups;
  const int wanted = pattern.NumberOfCapturingGroups() > 0 ? 1 : 0;
  if (!pattern.Match(text, 0, text.size(), RE2::UNANCHORED, groups.data(), wanted + 1)) {
    return Error{text::format("nothing in {} matches the pattern", *probe.file)};
  }
  const re2::StringPiece& group = groups[static_cast<std::size_t>(wanted)];
  return std::string(group.begin(), group.end());
}

/// Text has no types, so it is read as JSON unless it is the very string that was stated.
json::Value value_of_text(std::string_view observed, const Object* stated) {
  const json::Value as_text(text::trim(observed));
  if (stated != nullptr && stated->value == CanonicalValue::of(as_text)) return as_text;
  const Result<json::Value> parsed = json::parse(observed);
  return parsed ? *parsed : as_text;
}

Status compare(const Probe& probe, const Result<std::string>& observed, const Object* stated) {
  if (probe.object_id && stated == nullptr) return Error{"the handoff has no single value for it"};
  if (!observed) return observed.error();
  const json::Value found = probe.pointer ? TRY(follow_pointer(probe, *observed))
                            : probe.regex
                                ? value_of_text(TRY(first_group(probe, *observed)), stated)
                                : value_of_text(*observed, stated);
  if (stated == nullptr || stated->value == CanonicalValue::of(found)) return {};
  return Error{text::format("found {}, but the handoff says {}",
                            text::excerpt(json::compact(found), longest_quoted),
                            text::excerpt(json::compact(stated->value.parse()), longest_quoted))};
}

}  // namespace

Status check_probe(const Probe& probe) {
  if (!probe.regex) return {};
  const RE2 pattern(by_line(*probe.regex), RE2::Quiet);
  if (pattern.ok()) return {};
  return Error{text::format("the pattern /{}/ does not compile: {}", *probe.regex,
                            pattern.error().substr(0, pattern.error().find(':'))),
               "Use RE2's syntax, which has no look-around and no back-references."};
}

receipt::Comparison compare_probe(const Probe& probe, const Result<std::string>& observed,
                                  const Object* stated) {
  const Status outcome = compare(probe, observed, stated);
  return {probe.object_id ? text::format("objects[{}]", *probe.object_id)
                          : text::format("probes[{}]", probe.id.value_or(method_of(probe))),
          method_of(probe), static_cast<bool>(outcome), outcome ? "" : outcome.error().message};
}

receipt::Comparison compare_artifact(const Artifact& artifact, const Result<std::string>& digest) {
  const bool agrees = digest && *digest == artifact.digest;
  return {text::format("artifacts[{}]", artifact.path), "SHA-256", agrees,
          agrees   ? ""
          : digest ? "the file has changed since it was recorded"
                   : digest.error().message};
}

}  // namespace babelci::attest
