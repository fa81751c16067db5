#include "guard/rules/rewrite.hpp"

#include <algorithm>
#include <set>

#include "core/text/text.hpp"

namespace babelci::guard {
namespace {

std::vector<std::string_view> matching_lines(std::string_view text, const std::string& pattern,
                                             Patterns& patterns) {
  std::vector<std::string_view> lines = text::split(text, '\n');
  for (std::string_view& line : lines) {
    if (line.ends_with('\r')) line.remove_suffix(1);
  }
  std::erase_if(
      lines, [&](std::string_view line) { return line.empty() || !patterns.finds(pattern, line); });
  return lines;
}

}  // namespace

Rewrite::Rewrite(const std::vector<shell::Change>& changes, const std::string& file,
                 const shell::Workspace& workspace) {
  using Replaces = shell::Change::Replaces;
  // Each fragment costs a search of the file.
  constexpr std::size_t most_searches = 64;
  std::optional<std::string> present;
  std::size_t searches = 0;
  for (const shell::Change& change : changes) {
    is_partial_ = is_partial_ || change.is_partial;
    if (change.replaces != Replaces::lines && !present) {
      present = workspace.content(file).value_or("");
    }
    if (change.replaces == Replaces::fragment) {
      add_fragment(change, ++searches <= most_searches ? *present : std::string_view());
      continue;
    }
    before_.append(change.replaces == Replaces::lines ? change.before : *present).push_back('\n');
    after_.append(change.after).push_back('\n');
  }
}

void Rewrite::add_fragment(const shell::Change& change, std::string_view present) {
  std::string_view front;
  std::string_view back;
  const std::size_t at = change.before.empty() ? std::string::npos : present.find(change.before);
  if (at != std::string::npos) {
    front = present.substr(0, at);
    front.remove_prefix(front.rfind('\n') + 1);
    back = present.substr(at + change.before.size());
    back = back.substr(0, back.find('\n'));
  }
  before_.append(front).append(change.before).append(back).push_back('\n');
  after_.append(front).append(change.after).append(back).push_back('\n');
  for (const std::string_view part : {front, back}) {
    if (!part.empty()) untouched_.emplace_back(part);
  }
}

std::vector<std::string_view> Rewrite::added(const std::string& pattern, Patterns& patterns) const {
  std::vector<std::string_view> lines = matching_lines(after_, pattern, patterns);
  if (lines.empty()) return lines;
  std::multiset<std::string_view> earlier;
  for (const std::string_view line : matching_lines(before_, pattern, patterns)) {
    earlier.insert(text::trim(line));
  }
  std::vector<std::string_view> matched_before;
  for (const std::string& part : untouched_) {
    if (patterns.finds(pattern, part)) matched_before.emplace_back(text::trim(part));
  }
  std::vector<std::string_view> fresh;
  for (const std::string_view line : lines) {
    const std::string_view trimmed = text::trim(line);
    const auto is_edge = [&](std::string_view part) {
      return trimmed.starts_with(part) || trimmed.ends_with(part);
    };
    if (const auto same = earlier.find(trimmed); same != earlier.end()) {
      earlier.erase(same);
    } else if (earlier.empty() ||
               std::none_of(matched_before.begin(), matched_before.end(), is_edge)) {
      fresh.push_back(line);
    }
  }
  return fresh;
}

bool Rewrite::drops(const std::string& pattern, Patterns& patterns) const {
  return !is_partial_ && matching_lines(after_, pattern, patterns).size() <
                             matching_lines(before_, pattern, patterns).size();
}

}  // namespace babelci::guard
