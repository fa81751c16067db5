#pragma once

#include "babelci/json.hpp"
#include "transcript/audit/auditor.hpp"

/// What a hook keeps of a session, so that the next reads only what is new. The user's instructions
/// and the last test command are kept as text, with secrets masked, and all else as fingerprints.
/// What a record lacks reads as empty.
namespace babelci::transcript {

/// How far a transcript has been read.
struct Bookmark {
  std::string host{};  ///< Its format's.
  std::size_t bytes = 0;
  std::size_t lines = 0;
  /// Shows whether the file is still the same: a fingerprint of the last bytes that were read. In a
  /// database it is the id of the last message.
  std::string sign{};

  bool operator==(const Bookmark&) const = default;
};

json::Value record_of(const Bookmark& bookmark);
Bookmark read_bookmark(const json::Value& record);

json::Value record_of(const TestLedger::State& tests);
TestLedger::State read_tests(const json::Value& record);

json::Value record_of(const Auditor::Memory& memory);
Auditor::Memory read_memory(const json::Value& record);

}  // namespace babelci::transcript
