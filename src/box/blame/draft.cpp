#include "box/blame/draft.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "box/blame/infer.hpp"
#include "box/blame/personal.hpp"
#include "box/blame/tree.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

using trace::Role;
using trace::Span;

/// With more names than this, the traces hold a framework's plumbing too.
constexpr std::size_t few_names = 20;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_part(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

/// The name as a glob, with a star for each word that differs from run to run.
std::string generalise(std::string_view name) {
  std::string glob;
  while (!name.empty()) {
    const auto* const end = std::find_if_not(name.begin(), name.end(), is_word_part);
    const std::string_view word = name.substr(0, std::max<std::size_t>(1, end - name.begin()));
    const auto digits = static_cast<std::size_t>(std::count_if(word.begin(), word.end(), is_digit));
    const bool is_id = (digits == word.size() && glob.ends_with('/')) || (digits >= 6);
    if (word.find_first_of("*?[\\") == 0) glob += '\\';
    glob += is_id ? "*" : word;
    name.remove_prefix(word.size());
  }
  return glob;
}

/// Hands out ids that read well and are never the same.
class IdMaker {
 public:
  std::string from(std::string_view name) {
    for (const std::string_view prefix : {"execute_tool ", "invoke_agent "}) {
      if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
    }
    // Of a long qualified name, the class and the method are enough.
    if (const std::size_t dot = name.rfind('.');
        name.size() > 32 && dot != std::string_view::npos && dot > 0) {
      name.remove_prefix(name.rfind('.', dot - 1) + 1);
    }
    std::string id;
    for (const char c : name) {
      if (is_word_part(c) || c == '.') {
        id += c;
      } else if (!id.empty() && !id.ends_with('-')) {
        id += '-';
      }
    }
    while (id.ends_with('-')) id.pop_back();
    if (id.empty()) id = "box";
    std::string unique = id;
    while (!taken_.insert(unique).second) unique = text::format("{}-{}", id, ++repeats_[id] + 1);
    return unique;
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, std::size_t> repeats_;
};

struct Candidate {
  std::string glob;
  std::string id{};  ///< Empty when it is left out.
  std::string service{};
  Role role = Role::unknown;
  bool is_root = false;
  Inferred in{};
  Inferred out{};

  bool has_values() const { return !in.empty() || !out.empty(); }
};

struct Survey {
  std::vector<Candidate> candidates;
  std::map<std::string, std::size_t> places;
  std::map<std::string, std::set<std::size_t>> scenarios;  ///< By the root's name.

  void add_run(std::vector<const Span*> spans, const std::string& title) {
    std::stable_sort(spans.begin(), spans.end(),
                     [](const Span* a, const Span* b) { return a->start < b->start; });
    std::set<std::size_t>& crossed = scenarios[generalise(title)];
    for (const Span* const span : spans) {
      const std::string glob = generalise(span->name);
      if (glob.find_first_not_of('*') == std::string::npos) continue;
      const auto [place, is_new] = places.try_emplace(glob, candidates.size());
      if (is_new) candidates.push_back({glob, {}, span->service});
      crossed.insert(place->second);
      Candidate& candidate = candidates[place->second];
      candidate.role = std::max(candidate.role, span->role);
      candidate.is_root |= span->parent == 0;
      if (span->error) continue;
      learn(span->in, candidate.in);
      learn(span->out, candidate.out);
    }
  }

  static void learn(const trace::Recorded& recorded, Inferred& inferred) {
    if (!recorded.text) return;
    json::Value value = recorded_value(*recorded.text);
    replace_shapes(value);
    inferred.add(value);
  }
};

std::string_view kind_of(Role role) {
  constexpr std::string_view kinds[] = {"function", "handler", "client", "table", "agent", "tool"};
  return kinds[static_cast<std::size_t>(role)];
}

json::Value box_entry(const Candidate& candidate, Draft& draft) {
  json::Object entry{{"id", candidate.id}, {"kind", kind_of(candidate.role)}};
  // A service that was never named is no one to ask.
  const std::string& service = candidate.service;
  if (!service.empty() && service != candidate.id && !service.starts_with("unknown_service"))
    entry.append("owner", service);
  if (candidate.glob != candidate.id) entry.append("span", candidate.glob);
  entry.append("files", json::Array());
  json::Object contract;
  std::vector<std::string> personal;
  for (const Inferred* const side : {&candidate.in, &candidate.out}) {
    if (side->empty()) continue;
    std::vector<std::string> keys{side == &candidate.in ? "in" : "out"};
    contract.append(keys[0], side->schema());
    side->find_personal(keys, personal);
  }
  if (!personal.empty()) entry.append("personal", personal);
  entry.append("contract", std::move(contract));
  ++draft.boxes;
  draft.boxes_with_values += candidate.has_values() ? 1 : 0;
  draft.personal_fields += personal.size();
  return entry;
}

json::Array box_entries(std::vector<Candidate>& candidates, Draft& draft) {
  const auto stands_out = [](const Candidate& candidate) {
    return candidate.has_values() || candidate.role != Role::unknown;
  };
  const bool takes_all = candidates.size() <= few_names ||
                         std::none_of(candidates.begin(), candidates.end(), stands_out);
  json::Array boxes;
  IdMaker ids;
  for (Candidate& candidate : candidates) {
    if (!takes_all && !stands_out(candidate) && !candidate.is_root) continue;
    candidate.id = ids.from(candidate.glob);
    boxes.push_back(box_entry(candidate, draft));
  }
  // The first glob that fits wins, so `GET /a/*` must not come before `GET /a/*/b`.
  std::stable_sort(boxes.begin(), boxes.end(), [](const json::Value& a, const json::Value& b) {
    const auto breadth = [](std::string_view glob) {
      return glob.find('*') == std::string_view::npos ? 0 : ~glob.size();
    };
    return breadth(a["span"].text()) < breadth(b["span"].text());
  });
  return boxes;
}

json::Array scenario_entries(const Survey& survey) {
  json::Array scenarios;
  IdMaker ids;
  for (const auto& [root, crossed] : survey.scenarios) {
    json::Array boxes;
    for (const std::size_t place : crossed) {
      if (const std::string& id = survey.candidates[place].id; !id.empty()) boxes.emplace_back(id);
    }
    scenarios.emplace_back(json::Object{{"id", ids.from(root)},
                                        {"goal", text::format("Say what {} should do.", root)},
                                        {"boxes", std::move(boxes)}});
  }
  return scenarios;
}

Tree outline_of(const std::vector<const Span*>& spans) {
  std::vector<CheckedSpan> bare;
  bare.reserve(spans.size());
  for (const Span* const span : spans) {
    bare.push_back({.id = span->id,
                    .parent = span->parent,
                    .start = span->start,
                    .error = span->error,
                    .name = span->name});
  }
  return build_tree(std::move(bare));
}

}  // namespace

Result<Draft> draft_map(const std::vector<Span>& spans) {
  Draft draft;
  Survey survey;
  for (const std::vector<const Span*>& run : trace::by_trace(spans)) {
    const Tree outline = outline_of(run);
    if (outline.root_failed) {
      ++draft.failed_runs;
    } else {
      ++draft.good_runs;
      survey.add_run(run, outline.title);
    }
  }
  if (draft.good_runs == 0) {
    return Error{"every run in the traces failed, so they do not show what is right",
                 "Give `babelci box init` the trace of a run that went well."};
  }
  json::Object map{{"babel_boxes", map_version}};
  map.append("boxes", box_entries(survey.candidates, draft));
  map.append("scenarios", scenario_entries(survey));
  draft.map = std::move(map);
  return draft;
}

}  // namespace babelci::box
