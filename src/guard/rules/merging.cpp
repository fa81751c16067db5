#include "guard/rules/merging.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/json/lenient.hpp"

namespace babelci::guard {
namespace {

using json::integer_of;
using json::Value;

/// The higher, the more surely the action must not start again.
int weight_of(const Value& attempt) {
  const std::string_view status = attempt["status"].text();
  if (status.empty()) return 0;
  if (status == "failed") return 1;
  return status == "succeeded" ? 3 : 2;
}

class RecordMerger {
 public:
  RecordMerger(Store& ours, Store& theirs, std::int64_t offset)
      : ours_(ours), theirs_(theirs), offset_(offset) {}

  Status authorizations(const OldJournal& old, const std::map<std::string, Value>& texts) {
    std::map<std::string, Value> latest;
    for (const Event& event : old.events) {
      if (event.kind != EventKind::authorized || event.data.object() == nullptr) continue;
      const std::string digest = json::text_of(event.data["digest"]);
      Value& record = latest[digest] = event.data;
      record.object()->set("at", event.at);
      if (const auto text = texts.find(digest); text != texts.end())
        record.object()->set("text", text->second);
    }
    for (const auto& [digest, record] : latest) TRY(take_if_later("authorized/" + digest, record));
    return take_if_later("contract", TRY(theirs_.get("contract")));
  }

  Status evidence(const std::string& worktree) {
    for (const json::Member& result : TRY(theirs_.scan("evidence/")))
      TRY(take_if_later(evidence_key(result.value["id"].text(), worktree), result.value));
    return {};
  }

  /// An approval must not re-arm an action that succeeded here after it was given.
  Status approvals() {
    std::map<std::string, std::int64_t, std::less<>> last_success;
    for (const json::Member& action : TRY(ours_.scan("action/"))) {
      if (action.value["status"].text() != "succeeded") continue;
      std::int64_t& at = last_success[json::text_of(action.value["rule"])];
      at = std::max(at, integer_of(action.value["settled_at"]));
    }
    for (const json::Member& rule : TRY(theirs_.scan("approvals/"))) {
      json::Array all = TRY(ours_.get("approvals/" + rule.key)).items();
      for (const Value& approval : rule.value.items()) {
        const Value moved = renumbered(approval);
        if (integer_of(approval["at"]) > last_success[rule.key] &&
            std::find(all.begin(), all.end(), moved) == all.end())
          all.push_back(moved);
      }
      if (!all.empty()) set("approvals/" + rule.key, std::move(all));
    }
    return {};
  }

  Status actions() {
    json::Array newly_done;
    for (const json::Member& action : TRY(theirs_.scan("action/"))) {
      if (weight_of(action.value) <= weight_of(TRY(ours_.get("action/" + action.key)))) continue;
      const Value attempt = renumbered(action.value);
      const bool is_open = !TRY(theirs_.get("open/" + action.key)).is_null();
      set("action/" + action.key, attempt);
      set("open/" + action.key, is_open ? attempt : Value());
      if (attempt["status"].text() == "succeeded") newly_done.push_back(attempt);
    }
    if (newly_done.empty()) return {};

    const Value done = TRY(ours_.get("done"));
    const std::int64_t count = integer_of(done["count"]) + std::ssize(newly_done);
    json::Array latest = done["latest"].items();
    latest.insert(latest.end(), newly_done.begin(), newly_done.end());
    std::stable_sort(latest.begin(), latest.end(), [](const Value& a, const Value& b) {
      return integer_of(a["at"]) > integer_of(b["at"]);
    });
    latest.resize(std::min(latest.size(), most_remembered));
    set("done", json::Object{{"count", count}, {"latest", std::move(latest)}});
    return {};
  }

  void set(const std::string& key, Value value) {
    records.emplace_back(json::Object{{"key", key}, {"value", std::move(value)}});
  }

  json::Array records;

 private:
  Value renumbered(Value record) const {
    for (const char* const key : {"seq", "settled_seq"}) {
      if (!record[key].is_null()) record.object()->set(key, integer_of(record[key]) + offset_);
    }
    return record;
  }

  Status take_if_later(const std::string& key, const Value& record) {
    const Value present = TRY(ours_.get(key));
    if (!record.is_null() &&
        (present.is_null() || integer_of(record["at"]) > integer_of(present["at"])))
      set(key, renumbered(record));
    return {};
  }

  Store& ours_;
  Store& theirs_;
  std::int64_t offset_;
};

}  // namespace

Entry as_imported(const Event& event, const std::string& worktree) {
  return {
      EventKind::imported,
      json::Object{{"kind", name_of(event.kind)}, {"data", event.data}, {"worktree", worktree}}};
}

Result<Entry> merge_entry(Store& ours, const OldJournal& old, std::int64_t offset,
                          const std::map<std::string, Value>& texts) {
  MemoryStore theirs;
  StateDigest unused;
  for (const Event& event : old.events) TRY(apply(event, theirs, unused));

  RecordMerger merger(ours, theirs, offset);
  TRY(merger.authorizations(old, texts));
  TRY(merger.evidence(old.worktree));
  TRY(merger.approvals());
  TRY(merger.actions());
  merger.set("merged/" + old.head, old.events.size());
  return Entry{EventKind::merged, json::Object{{"worktree", old.worktree},
                                               {"events", old.events.size()},
                                               {"records", std::move(merger.records)}}};
}

Result<bool> was_merged(Store& ours, const std::string& head) {
  return !TRY(ours.get("merged/" + head)).is_null();
}

}  // namespace babelci::guard
