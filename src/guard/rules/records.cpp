#include "guard/rules/records.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/json/lenient.hpp"
#include "core/text/text.hpp"

namespace babelci::guard {
namespace {

using json::integer_of;
using json::is_true;
using json::text_of;

Authorized read_authorized(const json::Value& record) {
  Authorized authorized{text_of(record["digest"]), {}, record["text"]};
  if (const json::Object* const assumptions = record["assumptions"].object()) {
    for (const json::Member& one : *assumptions) authorized.assumptions[one.key] = one.value.text();
  }
  return authorized;
}

EvidenceResult read_result(const json::Value& record) {
  return {text_of(record["id"]),    is_true(record["passed"]),   text_of(record["definition"]),
          text_of(record["files"]), text_of(record["worktree"]), integer_of(record["at"])};
}

void add_approvals(const json::Value& list, std::vector<Approval>& approvals) {
  for (const json::Value& record : list.items()) {
    const std::string* const action = record["action"].string();
    approvals.push_back(
        {text_of(record["rule"]), action != nullptr ? std::optional(*action) : std::nullopt,
         text_of(record["contract"]), integer_of(record["expires"]), integer_of(record["seq"])});
  }
}

std::optional<Outcome> outcome_named(std::string_view status) {
  if (status == "running") return std::nullopt;
  if (status == name_of(Outcome::succeeded)) return Outcome::succeeded;
  return status == name_of(Outcome::failed) ? Outcome::failed : Outcome::unknown;
}

Attempt read_attempt(const json::Value& record) {
  return {.id = text_of(record["action"]),
          .rule = text_of(record["rule"]),
          .summary = text_of(record["summary"]),
          .outcome = outcome_named(record["status"].text()),
          .decides_exit = is_true(record["decides_exit"]),
          .claimant = {text_of(record["call"]), text_of(record["folder"]), text_of(record["token"]),
                       text_of(record["ticket"])},
          .seq = integer_of(record["seq"]),
          .at = integer_of(record["at"]),
          .settled_seq = integer_of(record["settled_seq"]),
          .settled_at = integer_of(record["settled_at"])};
}

template <class Record>
Result<std::optional<Record>> if_stored(Store& store, const std::string& key,
                                        Record (*read)(const json::Value&)) {
  const json::Value record = TRY(store.get(key));
  return record.is_null() ? std::optional<Record>() : read(record);
}

}  // namespace

std::string_view name_of(Outcome outcome) {
  constexpr std::string_view names[] = {"succeeded", "failed", "unknown"};
  return names[static_cast<std::size_t>(outcome)];
}

Outcome outcome_of_error(std::string_view message) {
  constexpr std::string_view signs[] = {
      "timed out",        "timeout",   "time-out", "time out", "timedout",
      "deadline",         "interrupt", "abort",    "cancel",   "connection closed",
      "connection reset", "killed",    "signal"};
  const std::string lower = text::ascii_lower(message);
  const bool cut_short = std::any_of(std::begin(signs), std::end(signs), [&](auto sign) {
    return lower.find(sign) != std::string::npos;
  });
  return cut_short ? Outcome::unknown : Outcome::failed;
}

Outcome outcome_of_exit(int status) {
  constexpr int timed_out = 124;
  constexpr int signals_start = 128;
  if (status == 0) return Outcome::succeeded;
  return status < 0 || status == timed_out || status > signals_start ? Outcome::unknown
                                                                     : Outcome::failed;
}

Result<std::optional<Authorized>> Records::last_authorized() const {
  return if_stored(store_, "contract", read_authorized);
}

Result<std::optional<Authorized>> Records::authorized(const std::string& digest) const {
  std::optional<Authorized> found = TRY(if_stored(store_, "authorized/" + digest, read_authorized));
  if (!found) found = TRY(last_authorized());
  return found && found->digest == digest ? found : std::nullopt;
}

Result<std::optional<EvidenceResult>> Records::evidence(const std::string& id,
                                                        const std::string& worktree) const {
  return if_stored(store_, evidence_key(id, worktree), read_result);
}

Result<std::vector<Approval>> Records::approvals(const std::string& rule) const {
  std::vector<Approval> found;
  add_approvals(TRY(store_.get("approvals/" + rule)), found);
  return found;
}

Result<std::vector<Approval>> Records::all_approvals() const {
  std::vector<Approval> found;
  for (const json::Member& rule : TRY(store_.scan("approvals/"))) add_approvals(rule.value, found);
  return found;
}

Result<std::optional<Attempt>> Records::attempt(const std::string& id) const {
  return if_stored(store_, "action/" + id, read_attempt);
}

Result<std::vector<Attempt>> Records::open_attempts() const {
  std::vector<Attempt> found;
  for (const json::Member& open : TRY(store_.scan("open/")))
    found.push_back(read_attempt(open.value));
  return found;
}

Result<Done> Records::done() const {
  const json::Value record = TRY(store_.get("done"));
  Done done{static_cast<std::size_t>(integer_of(record["count"]))};
  for (const json::Value& one : record["latest"].items()) done.latest.push_back(read_attempt(one));
  return done;
}

}  // namespace babelci::guard
