#pragma once

#include "handoff/history/gate.hpp"
#include "handoff/history/log.hpp"
#include "handoff/report/changes.hpp"

namespace babelci::report {

std::string log_text(const history::Log& log, const Style& style);
json::Value log_json(const history::Log& log);

/// What `check` found in one project.
struct Gate {
  history::GateVerdict verdict = history::GateVerdict::pass;
  std::string folder = ".";  ///< As seen from here.
  std::string base_name{};
  std::optional<std::string> base_commit{};
  bool base_is_head = false;
  bool first_handoff = false;
  std::size_t commits = 0;
  /// Empty when there is no handoff.
  std::optional<Verified> verified{};
  /// The policy files of a project that has no handoff to check.
  std::vector<std::string> checked_alone{};
  std::vector<history::Event> events{};
  /// Each event's file as seen from here, and its place in that.
  std::vector<std::pair<std::string, Position>> places{};
};

/// The project that was asked for comes first, and then those below it.
using Gates = std::span<const Gate>;

history::GateVerdict worst_verdict(Gates gates);
DiffVerdict worst_change(Gates gates);

std::string gate_text(Gates gates, Detail detail, const Style& style);
json::Value gate_json(Gates gates);
std::vector<Section> gate_sections(Gates gates);

/// `4f2a9c1 2026-01-05 by Ada, agent builder`.
std::string origin_of(const history::Event& event);
json::Object event_json(const history::Event& event);
/// The command that undoes a loss, or nothing.
std::string cure_of(const history::Event& event);

}  // namespace babelci::report
