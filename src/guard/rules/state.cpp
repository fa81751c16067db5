#include "guard/rules/state.hpp"

#include <charconv>

#include "core/base/try.hpp"
#include "core/json/lenient.hpp"
#include "core/text/text.hpp"

namespace babelci::guard {
namespace {

using json::integer_of;
using json::is_true;

/// By EventKind.
constexpr std::string_view kind_names[] = {"authorized", "ended",    "evidence",   "approved",
                                           "claimed",    "finished", "reconciled", "ran",
                                           "denied",     "imported", "merged"};

class Change {
 public:
  Change(const Event& event, Store& store, StateDigest& digest)
      : event_(event), store_(store), digest_(digest) {}

  Status apply() {
    switch (event_.kind) {
      case EventKind::authorized: return authorize();
      case EventKind::ended: return put("contract", {});
      case EventKind::evidence:
        return put(evidence_key(field("id"), field("worktree")), stamped(event_.data));
      case EventKind::approved: return update_approvals(stamped(event_.data), 0);
      case EventKind::claimed: return claim();
      case EventKind::finished:
      case EventKind::reconciled: return settle();
      case EventKind::merged: return take_records();
      case EventKind::imported:
      case EventKind::ran:
      case EventKind::denied: break;
    }
    return {};
  }

 private:
  std::string field(std::string_view key) const { return std::string(event_.data[key].text()); }

  json::Value stamped(const json::Value& data) const {
    json::Object record = data.object() != nullptr ? *data.object() : json::Object();
    record.set("seq", event_.seq);
    record.set("at", event_.at);
    return record;
  }

  Status put(const std::string& key, const json::Value& value) {
    digest_.toggle(key, TRY(store_.get(key)));
    digest_.toggle(key, value);
    return store_.put(key, value);
  }

  Status authorize() {
    json::Value record = stamped(event_.data);
    // Release 0.3.0 kept no text, and its events must give the records that they gave then.
    if (!record["text"].is_null()) TRY(put("authorized/" + field("digest"), record));
    record.object()->erase("text");
    return put("contract", record);
  }

  Status take_records() {
    for (const json::Value& record : event_.data["records"].items())
      TRY(put(json::text_of(record["key"]), record["value"]));
    return {};
  }

  /// Also drops the expired ones, so that the record stays small.
  Status update_approvals(json::Value added, std::int64_t used) {
    const std::string key = "approvals/" + field("rule");
    const json::Value before = TRY(store_.get(key));
    json::Array kept;
    for (const json::Value& approval : before.items()) {
      if (integer_of(approval["seq"]) != used && integer_of(approval["expires"]) > event_.at) {
        kept.push_back(approval);
      }
    }
    if (!added.is_null()) kept.push_back(std::move(added));
    return put(key, kept.empty() ? json::Value() : std::move(kept));
  }

  Status claim() {
    if (const std::int64_t used = integer_of(event_.data["approval"])) {
      TRY(update_approvals({}, used));
    }
    if (!is_true(event_.data["once"])) return {};
    json::Value record = stamped(event_.data);
    record.object()->set("status", "running");
    TRY(put("open/" + field("action"), record));
    return put("action/" + field("action"), record);
  }

  Status settle() {
    json::Value record = TRY(store_.get("action/" + field("action")));
    if (record.object() == nullptr) return {};
    record.object()->set("status", field("outcome"));
    record.object()->set("settled_seq", event_.seq);
    record.object()->set("settled_at", event_.at);
    if (field("outcome") == "succeeded") TRY(remember(record));
    TRY(put("open/" + field("action"), field("outcome") == "unknown" ? record : json::Value()));
    return put("action/" + field("action"), record);
  }

  Status remember(const json::Value& record) {
    const json::Value done = TRY(store_.get("done"));
    json::Object entry;
    for (const char* const key : {"action", "rule", "summary", "status", "at", "decides_exit"}) {
      entry.append(key, record[key]);
    }
    json::Array latest{std::move(entry)};
    for (const json::Value& earlier : done["latest"].items()) {
      if (latest.size() < most_remembered) latest.push_back(earlier);
    }
    return put("done", json::Object{{"count", integer_of(done["count"]) + 1}, {"latest", latest}});
  }

  const Event& event_;
  Store& store_;
  StateDigest& digest_;
};

}  // namespace

std::string_view name_of(EventKind kind) { return kind_names[static_cast<std::size_t>(kind)]; }

Result<EventKind> event_kind_named(std::string_view name) {
  for (std::size_t i = 0; i < std::size(kind_names); ++i) {
    if (kind_names[i] == name) return static_cast<EventKind>(i);
  }
  return Error{
      text::format("the journal has an event of the unknown kind \"{}\"", text::excerpt(name)),
      "Upgrade babelci, if a later release wrote it."};
}

std::string evidence_key(std::string_view id, std::string_view worktree) {
  return text::format("evidence/{}{}{}", id, worktree.empty() ? "" : "/", worktree);
}

std::string chain_hash(std::string_view previous, std::int64_t seq, std::int64_t at,
                       std::string_view kind, std::string_view data) {
  return crypto::sha256(
             text::format("babel-journal/1\n{}\n{}\n{}\n{}\n{}", previous, seq, at, kind, data))
      .hex();
}

Result<json::Value> MemoryStore::get(const std::string& key) {
  if (const auto found = records_.find(key); found != records_.end()) {
    return json::parse(found->second);
  }
  return beneath_ != nullptr ? beneath_->get(key) : json::Value();
}

Status MemoryStore::put(const std::string& key, const json::Value& value) {
  if (value.is_null() && beneath_ == nullptr) {
    records_.erase(key);
  } else {
    records_[key] = json::canonical(value);
  }
  return {};
}

Result<std::vector<json::Member>> MemoryStore::scan(const std::string& prefix) {
  std::vector<json::Member> members;
  if (beneath_ != nullptr) members = TRY(beneath_->scan(prefix));
  std::erase_if(members, [&](const json::Member& m) { return records_.contains(prefix + m.key); });
  for (auto at = records_.lower_bound(prefix);
       at != records_.end() && at->first.starts_with(prefix); ++at) {
    json::Value value = TRY(json::parse(at->second));
    if (!value.is_null()) members.push_back({at->first.substr(prefix.size()), std::move(value)});
  }
  return members;
}

StateDigest::StateDigest(std::string_view hex) {
  for (std::size_t i = 0; i < sum_.bytes.size() && 2 * i + 2 <= hex.size(); ++i) {
    std::from_chars(hex.data() + 2 * i, hex.data() + 2 * i + 2, sum_.bytes[i], 16);
  }
}

void StateDigest::toggle(const std::string& key, const json::Value& value) {
  if (value.is_null()) return;
  const crypto::Digest record = crypto::sha256(key + '\n' + json::canonical(value));
  for (std::size_t i = 0; i < sum_.bytes.size(); ++i) sum_.bytes[i] ^= record.bytes[i];
}

Status apply(const Event& event, Store& store, StateDigest& digest) {
  return Change(event, store, digest).apply();
}

}  // namespace babelci::guard
