#include "handoff/report/changes.hpp"

#include <algorithm>
#include <map>

#include "core/text/text.hpp"

namespace babelci::report {
namespace {

constexpr std::size_t most_of_one_rule = 20;
constexpr std::size_t longest_value = 400;

/// Strings lose their quotes, unless the other side would then look the same: "1" against 1.
std::string shown_beside(const json::Value& value, const json::Value& other) {
  const bool mixed = !other.is_null() && (other.string() == nullptr) != (value.string() == nullptr);
  return text::excerpt(mixed ? json::compact(value) : shown(value), longest_value);
}

std::string name_or_input(const std::string& source) {
  return source.empty() ? "standard input" : source;
}

std::string title_of(const Compared& compared) {
  return name_or_input(compared.old_source) + " -> " + name_or_input(compared.new_source);
}

/// The changes of each rule that fired, worst verdict first.
std::vector<std::vector<std::size_t>> by_rule(const Diff& diff) {
  std::map<std::pair<int, const DiffRule*>, std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < diff.changes.size(); ++i) {
    const DiffRule* const rule = diff.changes[i].rule;
    groups[{-static_cast<int>(rule->verdict), rule}].push_back(i);
  }
  std::vector<std::vector<std::size_t>> ordered;
  ordered.reserve(groups.size());
  for (auto& [key, group] : groups) ordered.push_back(std::move(group));
  return ordered;
}

}  // namespace

Level level_of(DiffVerdict verdict) {
  if (verdict == DiffVerdict::refuse) return Level::error;
  return verdict == DiffVerdict::review ? Level::warning : Level::note;
}

std::string change_text(const Change& change, const Style& style) {
  std::string out = text::format("    {} {}\n", text::excerpt(change.subject, 300),
                                 style.faint("(" + text::excerpt(change.detail, 300) + ")"));
  if (!change.before.is_null())
    out += text::format("      was: {}\n", shown_beside(change.before, change.after));
  if (!change.after.is_null())
    out += text::format("      now: {}\n", shown_beside(change.after, change.before));
  return out;
}

std::string change_message(const Change& change) {
  std::string message =
      text::format("{}: {} ({}).", change.rule->headline, change.subject, change.detail);
  if (!change.before.is_null()) message += " Was: " + shown_beside(change.before, change.after);
  if (!change.after.is_null()) message += " Now: " + shown_beside(change.after, change.before);
  return message;
}

std::string diff_text(const Compared& compared, Detail detail, const Style& style) {
  const Diff& diff = compared.diff;
  std::string out = text::format("{}  {}\n", paint_verdict(name_of(diff.verdict()), style),
                                 text::printable(title_of(compared)));
  if (diff.changes.empty()) return out + "  No change in meaning.\n";
  for (const std::vector<std::size_t>& group : by_rule(diff)) {
    const DiffRule& rule = *diff.changes[group.front()].rule;
    out += text::format("\n  {}  {}", paint_verdict(name_of(rule.verdict), style),
                        style.strong(rule.headline));
    out += detail == Detail::verbose
               ? text::format("  [{}]\n{}", rule.id, text::wrap(rule.because, "    "))
               : "\n";
    const std::size_t listed =
        detail == Detail::verbose ? group.size() : std::min(group.size(), most_of_one_rule);
    for (std::size_t i = 0; i < listed; ++i) out += change_text(diff.changes[group[i]], style);
    if (listed < group.size())
      out += text::format("    and {} more; -v lists them all\n", group.size() - listed);
  }
  return out;
}

json::Object change_json(const Change& change) {
  return {{"rule", change.rule->id},           {"verdict", name_of(change.rule->verdict)},
          {"headline", change.rule->headline}, {"because", change.rule->because},
          {"subject", change.subject},         {"detail", change.detail},
          {"before", change.before},           {"after", change.after}};
}

json::Value diff_json(const Compared& compared) {
  const auto source = [](const std::string& name) {
    return name.empty() ? json::Value() : json::Value(name);
  };
  const Diff& diff = compared.diff;
  json::Object out{{"schema", "babel-diff/0.1"},
                   {"old_source", source(compared.old_source)},
                   {"new_source", source(compared.new_source)},
                   {"old_world_digest", diff.old_world_digest},
                   {"new_world_digest", diff.new_world_digest},
                   {"identical_world", diff.identical_world()},
                   {"verdict", name_of(diff.verdict())}};
  json::Array& changes = *out.append("changes", json::Array()).array();
  for (const Change& change : diff.changes) changes.emplace_back(change_json(change));
  return out;
}

Section diff_section(const Compared& compared, const std::vector<Position>& positions) {
  const Diff& diff = compared.diff;
  Section section{title_of(compared), std::string(name_of(diff.verdict()))};
  for (const std::vector<std::size_t>& group : by_rule(diff)) {
    const DiffRule& rule = *diff.changes[group.front()].rule;
    Check check{std::string(rule.headline),
                text::format("{}: {}", name_of(rule.verdict), text::count(group.size(), "change"))};
    for (const std::size_t i : group) {
      if (rule.verdict == DiffVerdict::safe) break;
      check.annotations.push_back({level_of(rule.verdict), std::string(rule.id),
                                   std::string(rule.headline) + ".",
                                   change_message(diff.changes[i]), compared.new_source,
                                   positions[i], std::string(rule.because)});
    }
    section.checks.push_back(std::move(check));
  }
  if (section.checks.empty()) section.checks.push_back({"No change in meaning", "SAFE"});
  return section;
}

}  // namespace babelci::report
