#include "transcript/recall/records.hpp"

#include <algorithm>

#include "core/crypto/base64.hpp"
#include "core/json/lenient.hpp"
#include "transcript/report/audit.hpp"

namespace babelci::transcript {
namespace {

using report::quotable;

std::size_t count_of(const json::Value& value) {
  return static_cast<std::size_t>(std::max<std::int64_t>(json::integer_of(value), 0));
}

/// Enumerators are stored by number, so new ones go last.
template <class Enum>
Enum enum_of(const json::Value& value, Enum last) {
  return static_cast<Enum>(std::min(count_of(value), static_cast<std::size_t>(last)));
}

template <class Enum>
int number_for(Enum value) {
  return static_cast<int>(value);
}

std::string packed(const std::vector<Fingerprint>& fingerprints) {
  std::string bytes;
  for (const Fingerprint fingerprint : fingerprints) {
    for (unsigned shift = 0; shift < 32; shift += 8)
      bytes += static_cast<char>(fingerprint >> shift);
  }
  return crypto::base64_encode(bytes);
}

std::vector<Fingerprint> unpacked(const json::Value& value) {
  const std::string bytes = crypto::base64_decode(value.text()).value_or("");
  std::vector<Fingerprint> fingerprints(bytes.size() / 4);
  for (std::size_t at = 0; at < fingerprints.size() * 4; ++at) {
    fingerprints[at / 4] |= Fingerprint{static_cast<unsigned char>(bytes[at])} << (at % 4 * 8);
  }
  return fingerprints;
}

}  // namespace

json::Value record_of(const Bookmark& bookmark) {
  return json::Object{{"host", bookmark.host},
                      {"bytes", bookmark.bytes},
                      {"lines", bookmark.lines},
                      {"sign", bookmark.sign}};
}

Bookmark read_bookmark(const json::Value& record) {
  return {text_of(record["host"]), count_of(record["bytes"]), count_of(record["lines"]),
          text_of(record["sign"])};
}

json::Value record_of(const TestLedger::State& tests) {
  json::Object record{{"was_edited", tests.was_edited}, {"has_moved_on", tests.has_moved_on}};
  if (tests.doubt) record.append("doubt", number_for(*tests.doubt));
  if (const std::optional<TestRun>& run = tests.last_run) {
    record.append("run", json::Object{{"line", run->line},
                                      {"command", quotable(run->command)},
                                      {"verdict", number_for(run->verdict)},
                                      {"evidence", quotable(run->evidence)},
                                      {"is_open", run->is_open},
                                      {"exited_0", run->exited_0}});
  }
  json::Array passes;
  for (const std::string& pass : tests.passes) passes.emplace_back(quotable(pass));
  json::Array waiting;
  for (const TestLedger::Waiting& call : tests.waiting) {
    waiting.emplace_back(json::Object{{"id", call.id},
                                      {"line", call.line},
                                      {"kind", number_for(call.kind)},
                                      {"command", quotable(call.command)},
                                      {"by_subagent", call.by_subagent}});
  }
  record.append("passes", std::move(passes));
  record.append("waiting", std::move(waiting));
  return record;
}

TestLedger::State read_tests(const json::Value& record) {
  TestLedger::State tests;
  tests.was_edited = is_true(record["was_edited"]);
  tests.has_moved_on = is_true(record["has_moved_on"]);
  if (!record["doubt"].is_null()) tests.doubt = enum_of(record["doubt"], Doubt::run_elsewhere);
  if (const json::Value& run = record["run"]; !run.is_null()) {
    tests.last_run = {count_of(run["line"]),
                      text_of(run["command"]),
                      enum_of(run["verdict"], TestRun::Verdict::failed),
                      text_of(run["evidence"]),
                      is_true(run["is_open"]),
                      is_true(run["exited_0"])};
  }
  for (const json::Value& pass : record["passes"].items()) tests.passes.push_back(text_of(pass));
  for (const json::Value& call : record["waiting"].items()) {
    tests.waiting.push_back({text_of(call["id"]), count_of(call["line"]),
                             enum_of(call["kind"], ToolKind::other), text_of(call["command"]),
                             is_true(call["by_subagent"])});
  }
  return tests;
}

json::Value record_of(const Auditor::Memory& memory) {
  json::Array instructions;
  for (const Instruction& one : memory.instructions) {
    if (one.fate == Fate::lifted) continue;
    instructions.emplace_back(json::Object{{"text", quotable(one.text)},
                                           {"line", one.line},
                                           {"firmness", number_for(one.firmness)},
                                           {"fate", number_for(one.fate)},
                                           {"message", one.message}});
  }
  return json::Object{{"instructions", std::move(instructions)},
                      {"said", packed(memory.history.said)},
                      {"names", packed(memory.history.names)},
                      {"has_start", memory.has_start},
                      {"has_gap", memory.has_gap},
                      {"has_other_language", memory.has_other_language},
                      {"tests", record_of(memory.tests)}};
}

Auditor::Memory read_memory(const json::Value& record) {
  Auditor::Memory memory{{},
                         {unpacked(record["said"]), unpacked(record["names"])},
                         read_tests(record["tests"]),
                         is_true(record["has_start"]),
                         is_true(record["has_gap"]),
                         is_true(record["has_other_language"])};
  for (const json::Value& one : record["instructions"].items()) {
    Instruction& instruction = memory.instructions.emplace_back(Instruction{
        text_of(one["text"]), count_of(one["line"]), enum_of(one["firmness"], Firmness::standing),
        enum_of(one["fate"], Fate::unchecked)});
    if (one["message"].string() != nullptr) instruction.message = text_of(one["message"]);
  }
  return memory;
}

}  // namespace babelci::transcript
