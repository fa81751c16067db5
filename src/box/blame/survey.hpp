#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "box/blame/naming.hpp"
#include "box/blame/tools.hpp"

/// What good runs show of a system, gathered for a draft of its map.
namespace babelci::box {

struct Candidate {
  Selector selector;
  std::string id{};  ///< Empty when it is left out of the map.
  std::string service{};
  std::string tool{};
  trace::Role role = trace::Role::unknown;
  bool is_root = false;
  bool is_entry = false;  ///< Its service was entered through it.
  bool has_values = false;
  std::vector<const trace::Span*> spans{};
};

struct Survey {
  std::vector<Candidate> candidates;
  /// Their candidates, by the root's name.
  std::map<std::string, std::set<std::size_t>> scenarios;
  ToolSchemas tools;
  /// Whether a tool's input is known to be its arguments. OpenInference may record one of them
  /// alone.
  bool records_arguments = false;

  /// The spans must outlive the survey.
  void add_run(std::vector<const trace::Span*> spans, const std::string& title);
  /// Adds the tools that were offered and never called, so that their first failure has a box.
  void add_idle_tools();

 private:
  std::size_t place_of(Selector selector);

  std::map<std::pair<std::string, std::string>, std::size_t> places_;
  std::set<std::string_view> definitions_read_;
};

}  // namespace babelci::box
