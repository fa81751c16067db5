#include "box/blame/draft.hpp"

#include <algorithm>

#include "box/blame/errors.hpp"
#include "box/blame/infer.hpp"
#include "box/blame/personal.hpp"
#include "box/blame/settle.hpp"
#include "box/blame/survey.hpp"
#include "box/blame/tree.hpp"
#include "box/blame/values.hpp"
#include "box/contract/pointer.hpp"
#include "core/base/try.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

using trace::Role;
using trace::Span;

/// With more names than this, the traces hold a framework's plumbing too.
constexpr std::size_t few_names = 20;

std::string_view kind_of(Role role) {
  constexpr std::string_view kinds[] = {"function", "handler", "client", "table",
                                        "client",   "agent",   "tool"};
  return kinds[static_cast<std::size_t>(role)];
}

/// One edge of a drafted box.
struct DraftedSide {
  Inferred inferred;
  std::vector<json::Value> samples;
  bool has_prose = false;  ///< The next such text may look like a number.
};

DraftedSide study(const Candidate& candidate, trace::Recorded Span::*edge,
                  const ValueSource& source) {
  DraftedSide side;
  for (const Span* const span : candidate.spans) {
    const trace::Recorded& recorded = span->*edge;
    std::optional<json::Value> value =
        span->error ? std::nullopt : value_of(recorded, source, *span);
    if (!value || is_resumption(*value)) continue;
    const bool is_sure_text = recorded.form == trace::Form::text ? candidate.role == Role::tool
                                                                 : recorded.text->starts_with('"');
    side.has_prose |= value->string() != nullptr && !is_sure_text;
    replace_shapes(*value);
    side.inferred.add(*value);
    side.samples.push_back(std::move(*value));
  }
  return side;
}

/// The tool's own schema, if it loads and the recorded calls fit it. Some frameworks record
/// something other than the arguments.
std::optional<json::Value> own_schema(const json::Value& schema, const DraftedSide& in) {
  const Result<Contract> contract = Contract::compile(schema, "$");
  const auto fits = [&](const json::Value& sample) {
    return contract->check(sample).fit != Fit::violated;
  };
  if (!contract || !std::all_of(in.samples.begin(), in.samples.end(), fits)) return std::nullopt;
  return schema;
}

/// Where a tool's output is wrapped in a message, the pointer to its result.
std::string result_pointer(const Candidate& candidate) {
  for (const Span* const span : candidate.spans) {
    if (candidate.role != Role::tool || span->error || !span->out.text) continue;
    return pointer_to_tool_result(recorded_value(*span->out.text));
  }
  return {};
}

void add_contract(const Candidate& candidate, const Survey& survey, json::Object& entry,
                  Draft& draft) {
  const std::string pointer = result_pointer(candidate);
  if (!pointer.empty()) {
    entry.append("values",
                 json::Object{{"out", json::Object{{"pointer", pointer}, {"json", true}}}});
  }
  const DraftedSide in = study(candidate, &Span::in, {});
  const DraftedSide out =
      study(candidate, &Span::out, {{}, pointer_keys(pointer), !pointer.empty()});
  json::Object contract;
  std::vector<std::string> personal;
  for (const DraftedSide* const side : {&in, &out}) {
    std::vector<std::string> keys{side == &in ? "in" : "out"};
    side->inferred.find_personal(keys, personal);
    // What a model is asked, and what it answers, changes its form from turn to turn.
    if (side->samples.empty() || side->has_prose || candidate.role == Role::model) continue;
    json::Value schema = side->inferred.schema();
    if (!schema.object()->empty()) contract.append(keys[0], std::move(schema));
  }
  if (const auto tool = survey.tools.find(candidate.tool); tool != survey.tools.end()) {
    const bool is_safe = !in.samples.empty() || survey.records_arguments;
    const auto schema = is_safe ? own_schema(tool->second, in) : std::nullopt;
    if (schema) contract.set("in", *schema);
    draft.own_schemas += schema ? 1 : 0;
  }
  if (!personal.empty()) entry.append("personal", personal);
  draft.personal_fields += personal.size();
  draft.boxes_with_contracts += contract.empty() ? 0 : 1;
  entry.append("contract", std::move(contract));
}

json::Value box_entry(const Candidate& candidate, const Survey& survey, Draft& draft) {
  const std::string_view kind = kind_of(candidate.role);
  json::Object entry{{"id", candidate.id}, {"kind", kind}};
  if (kind == "client") entry.append("outside", true);
  // A service that was never named is no one to ask.
  const std::string& service = candidate.service;
  if (!service.empty() && service != candidate.id && !service.starts_with("unknown_service")) {
    entry.append("owner", service);
  }
  const Selector& selector = candidate.selector;
  if (selector.glob != candidate.id || !selector.attribute.empty())
    entry.append("span", selector.glob);
  if (!selector.attribute.empty()) {
    entry.append("attributes",
                 json::Object{{std::string(selector.attribute), literal_glob(selector.name)}});
  }
  entry.append("files", json::Array());
  add_contract(candidate, survey, entry, draft);
  ++draft.boxes;
  return entry;
}

json::Array box_entries(Survey& survey, Draft& draft) {
  std::vector<Candidate>& candidates = survey.candidates;
  const auto stands_out = [](const Candidate& candidate) {
    // Some libraries give the kind of a server to each of their own functions.
    const bool is_plumbing =
        candidate.role == Role::unknown || (candidate.role == Role::server && !candidate.is_entry);
    return candidate.has_values || !is_plumbing;
  };
  const bool takes_all = candidates.size() <= few_names ||
                         std::none_of(candidates.begin(), candidates.end(), stands_out);
  json::Array boxes;
  IdMaker ids;
  for (Candidate& candidate : candidates) {
    if (!takes_all && !stands_out(candidate) && !candidate.is_root) continue;
    candidate.id = ids.from(candidate.selector.name);
    boxes.push_back(box_entry(candidate, survey, draft));
  }
  // The first glob that fits wins, so `GET /a/*` must not come before `GET /a/*/b`.
  std::stable_sort(boxes.begin(), boxes.end(), [](const json::Value& a, const json::Value& b) {
    const auto narrowness = [](std::string_view glob) {
      return glob.find('*') == std::string_view::npos ? SIZE_MAX : glob.size();
    };
    return narrowness(a["span"].text()) > narrowness(b["span"].text());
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
                    .error = span->error && !trace::is_pause(*span),
                    .name = span->name});
  }
  return build_tree(std::move(bare));
}

}  // namespace

trace::Wanted wanted_for_draft() {
  return {trace::keys_of_use({trace::Use::agent_name, trace::Use::entity_name}), true};
}

Result<Draft> draft_map(const std::vector<Span>& spans) {
  Draft draft;
  Survey survey;
  std::vector<std::vector<const Span*>> good_runs;
  for (const std::vector<const Span*>& run : trace::by_trace(spans)) {
    const Tree outline = outline_of(run);
    if (outline.root_failed) {
      ++draft.failed_runs;
    } else {
      ++draft.good_runs;
      good_runs.push_back(run);
      survey.add_run(run, outline.title);
    }
  }
  if (draft.good_runs == 0) {
    return Error{"every run in the traces failed, so they do not show what is right",
                 "Give `babelci box init` the trace of a run that went well."};
  }
  survey.add_idle_tools();
  json::Object map{{"babel_boxes", map_version}};
  map.append("boxes", box_entries(survey, draft));
  if (draft.boxes == 0) {
    return Error{"no span has a name that could be a box's: each is empty, or an id",
                 "Name the spans after what they do."};
  }
  map.append("scenarios", scenario_entries(survey));
  draft.map = std::move(map);
  TRY(settle(draft, good_runs));
  return draft;
}

}  // namespace babelci::box
