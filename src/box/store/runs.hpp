#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "box/blame/overview.hpp"
#include "core/os/sqlite.hpp"

namespace babelci::app {

struct IncomingRun {
  trace::TraceId trace;
  std::vector<box::CheckedSpan> spans;
  std::set<std::string> subjects{};
  bool failed = false;
};

struct KeepSummary {
  std::size_t new_runs = 0;
  std::size_t known_runs = 0;
  std::size_t forgotten_runs = 0;  ///< Left out, since their subject was forgotten.
  std::size_t failing_runs = 0;
  std::size_t new_calls = 0;
  std::size_t with_values = 0;
};

struct TierSize {
  std::string tier;
  std::size_t runs;
  std::size_t failing;
};

/// Kept runs, in SQLite. What is deleted is overwritten in the file. Times are in seconds.
class RunStore {
 public:
  /// Creates the file if need be, private to its owner.
  static Result<RunStore> open(const std::string& path);

  /// All of the runs or none. A run that is stored already gains the spans that it lacked.
  Result<KeepSummary> keep(std::vector<IncomingRun> runs, const box::Tier& tier, std::int64_t now);
  /// Deletes the runs whose time is up, and gives their number.
  Result<std::size_t> expire(std::int64_t now);
  /// Deletes a person's runs from every tier, and gives their number.
  Result<std::size_t> forget(const std::string& subject);

  /// Whether any run is kept with a subject.
  Result<bool> knows_subjects();

  /// Adds every run to the overview. An empty `tier` takes every tier.
  Status survey(std::string_view tier, box::Overview& overview);
  Result<box::CountsByBox> counts(std::string_view tier);
  Result<std::vector<TierSize>> sizes();

 private:
  explicit RunStore(os::sqlite::Database database) : database_(std::move(database)) {}
  os::sqlite::Database database_;
};

}  // namespace babelci::app
