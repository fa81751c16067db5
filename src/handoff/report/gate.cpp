#include <algorithm>
#include <numeric>
#include <utility>

#include "core/text/text.hpp"
#include "handoff/history/rules.hpp"
#include "handoff/report/history.hpp"

namespace babelci::report {
namespace {

bool is_note(const DiffRule* rule) {
  const std::span<const DiffRule> rules = history::gate_rules;
  return rule->verdict == DiffVerdict::safe &&
         std::any_of(rules.begin(), rules.end(), [&](const DiffRule& one) { return &one == rule; });
}

/// Whether an event is listed without -v.
bool stands_out(const history::Event& event) {
  return event.change.rule->verdict != DiffVerdict::safe || is_note(event.change.rule);
}

std::string_view label_of(const DiffRule* rule) {
  return is_note(rule) ? "NOTE" : name_of(rule->verdict);
}

/// The events' indices, worst first, those of one rule together.
std::vector<std::size_t> ordered(const Gate& gate) {
  std::vector<std::size_t> order(gate.events.size());
  std::iota(order.begin(), order.end(), 0);
  const auto key = [&](std::size_t i) {
    const DiffRule* const rule = gate.events[i].change.rule;
    return std::tuple(-static_cast<int>(rule->verdict), !is_note(rule), rule->id);
  };
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return key(a) < key(b); });
  return order;
}

std::string what_was_compared(const Gate& gate) {
  constexpr const char* no_commit = "no commit was compared, only the working tree";
  if (gate.checked_alone.empty()) {
    return gate.base_is_head
               ? no_commit
               : text::count(gate.commits, "handoff commit") + " and the working tree";
  }
  return text::format("there is no handoff, so only {} {} checked{}{}",
                      text::join(gate.checked_alone, " and "),
                      gate.checked_alone.size() == 1 ? "was" : "were",
                      gate.base_is_head ? "; " : "", gate.base_is_head ? no_commit : "");
}

std::string range_of(const Gate& gate) {
  const std::string project = gate.folder == "." ? "" : gate.folder + ": ";
  if (!gate.base_commit) {
    return project + "no commit yet, so none was compared" +
           (gate.checked_alone.empty() ? "" : "; " + what_was_compared(gate));
  }
  return text::format("{}since {} ({}){}: {}", project, gate.base_name,
                      gate.base_commit->substr(0, 7),
                      gate.first_handoff ? ", which has no handoff" : "", what_was_compared(gate));
}

std::string gate_events_text(const Gate& gate, Detail detail, const Style& style) {
  std::string out;
  std::size_t unlisted = 0;
  const DiffRule* current = nullptr;
  for (const std::size_t i : ordered(gate)) {
    const history::Event& event = gate.events[i];
    const DiffRule* const rule = event.change.rule;
    if (detail == Detail::usual && !stands_out(event)) {
      ++unlisted;
      continue;
    }
    if (std::exchange(current, rule) != rule) {
      out += text::format("\n  {}  {}{}\n", paint_verdict(label_of(rule), style),
                          style.strong(rule->headline),
                          detail == Detail::verbose ? text::format("  [{}]", rule->id) : "");
      if (detail == Detail::verbose || !event.commit) out += text::wrap(rule->because, "    ");
    }
    out += change_text(event.change, style);
    if (event.commit) out += text::format("      in:  {}\n", text::printable(origin_of(event)));
    if (const std::string cure = cure_of(event); !cure.empty())
      out += "      " + text::printable(cure) + "\n";
  }
  if (unlisted != 0)
    out += text::format("{}  {}, which -v lists.\n", out.empty() ? "" : "\n",
                        text::count(unlisted, "safe change"));
  return out;
}

std::string project_text(const Gate& gate, Detail detail, const Style& style) {
  std::string out = gate.verified ? verification_text(*gate.verified, detail, style) + "\n" : "";
  if (gate.verified && gate.verified->result->layers.size() == 1)
    out += "The history was not compared, since the handoff's structure is broken.\n";
  out += text::format("{}  {}\n", paint_verdict(name_of(verdict_of(gate.events)), style),
                      text::printable(range_of(gate)));
  return out + gate_events_text(gate, detail, style) + "\n";
}

json::Object project_json(const Gate& gate) {
  json::Array changes;
  for (std::size_t i = 0; i < gate.events.size(); ++i)
    changes.emplace_back(event_json(gate.events[i])).object()->append("file", gate.places[i].first);
  return {{"folder", gate.folder},
          {"verdict", name_of(gate.verdict)},
          {"diff_verdict", name_of(verdict_of(gate.events))},
          {"base", gate.base_commit},
          {"commits", gate.commits},
          {"compared_commits", gate.base_commit && !gate.base_is_head},
          {"first_handoff", gate.first_handoff},
          {"verify", gate.verified ? verification_json(*gate.verified) : json::Value()},
          {"changes", changes}};
}

Section changes_section(const Gate& gate) {
  Section section{range_of(gate), std::string(name_of(verdict_of(gate.events)))};
  for (const std::size_t i : ordered(gate)) {
    const history::Event& event = gate.events[i];
    const DiffRule* const rule = event.change.rule;
    if (section.checks.empty() || section.checks.back().name != rule->headline) {
      section.checks.push_back({std::string(rule->headline), std::string(label_of(rule))});
    }
    if (!stands_out(event)) continue;
    std::string message = change_message(event.change);
    if (event.commit) message += text::format(" In {}. {}", origin_of(event), cure_of(event));
    section.checks.back().annotations.push_back(
        {level_of(rule->verdict), std::string(rule->id), std::string(rule->headline) + ".",
         std::string(text::trim(message)), gate.places[i].first, gate.places[i].second,
         std::string(rule->because)});
  }
  if (section.checks.empty()) section.checks.push_back({"No change in meaning", "SAFE"});
  return section;
}

}  // namespace

history::GateVerdict worst_verdict(Gates gates) {
  history::GateVerdict worst = history::GateVerdict::pass;
  for (const Gate& gate : gates) worst = std::max(worst, gate.verdict);
  return worst;
}

DiffVerdict worst_change(Gates gates) {
  DiffVerdict worst = DiffVerdict::safe;
  for (const Gate& gate : gates) worst = std::max(worst, verdict_of(gate.events));
  return worst;
}

std::string gate_text(Gates gates, Detail detail, const Style& style) {
  std::string out;
  for (const Gate& gate : gates) out += project_text(gate, detail, style);
  return out + text::format("check: {}\n", paint_verdict(name_of(worst_verdict(gates)), style));
}

json::Value gate_json(Gates gates) {
  json::Object out = project_json(gates.front());
  out.set("schema", "babel-check/0.1");
  out.set("verdict", name_of(worst_verdict(gates)));
  out.set("diff_verdict", name_of(worst_change(gates)));
  json::Array& below = *out.append("projects", json::Array()).array();
  for (const Gate& gate : gates.subspan(1)) below.emplace_back(project_json(gate));
  return out;
}

std::vector<Section> gate_sections(Gates gates) {
  std::vector<Section> sections;
  for (const Gate& gate : gates) {
    if (gate.verified) sections.push_back(verification_section(*gate.verified));
    sections.push_back(changes_section(gate));
  }
  return sections;
}

}  // namespace babelci::report
