#include "box/store/runs.hpp"

#include "box/store/spans.hpp"
#include "core/base/try.hpp"
#include "core/crypto/sha256.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"

namespace babelci::app {
namespace {

using box::CheckedSpan;
using os::sqlite::Statement;

constexpr const char* store_migrations[] = {R"(
CREATE TABLE runs (
  id INTEGER PRIMARY KEY, trace_id TEXT NOT NULL, tier TEXT NOT NULL, kept_at INTEGER NOT NULL,
  start_ns INTEGER NOT NULL, failed INTEGER NOT NULL, outcome TEXT NOT NULL,
  UNIQUE (trace_id, tier));
CREATE INDEX runs_by_age ON runs (tier, kept_at);
CREATE TABLE spans (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, span_id TEXT NOT NULL,
  parent_id TEXT NOT NULL, start_ns INTEGER NOT NULL, end_ns INTEGER NOT NULL,
  error INTEGER NOT NULL, outside INTEGER NOT NULL, box TEXT NOT NULL, name TEXT NOT NULL,
  service TEXT NOT NULL, message TEXT NOT NULL,
  in_state TEXT NOT NULL, in_value TEXT NOT NULL, in_violation TEXT NOT NULL,
  out_state TEXT NOT NULL, out_value TEXT NOT NULL, out_violation TEXT NOT NULL,
  UNIQUE (run, span_id));
CREATE TABLE subjects (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, digest TEXT NOT NULL,
  PRIMARY KEY (run, digest)) WITHOUT ROWID;
CREATE TABLE forgotten (trace_id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE counts (
  tier TEXT NOT NULL, box TEXT NOT NULL, calls INTEGER NOT NULL, breaks INTEGER NOT NULL,
  bad_inputs INTEGER NOT NULL, unchecked INTEGER NOT NULL, PRIMARY KEY (tier, box)) WITHOUT ROWID;
)",
                                            R"(
CREATE TABLE contracts (id INTEGER PRIMARY KEY, schema TEXT NOT NULL UNIQUE);
ALTER TABLE spans ADD COLUMN callee TEXT NOT NULL DEFAULT '';
ALTER TABLE spans ADD COLUMN is_tool INTEGER NOT NULL DEFAULT 0;
ALTER TABLE spans ADD COLUMN excuse INTEGER NOT NULL DEFAULT 0;
ALTER TABLE spans ADD COLUMN stack TEXT NOT NULL DEFAULT '';
ALTER TABLE spans ADD COLUMN in_absence INTEGER NOT NULL DEFAULT 0;
ALTER TABLE spans ADD COLUMN in_contract INTEGER NOT NULL DEFAULT 0;
ALTER TABLE spans ADD COLUMN out_absence INTEGER NOT NULL DEFAULT 0;
ALTER TABLE spans ADD COLUMN out_contract INTEGER NOT NULL DEFAULT 0;
UPDATE spans SET in_absence = 2 WHERE in_value = '' AND in_state IN ('held', 'violated');
UPDATE spans SET out_absence = 2 WHERE out_value = '' AND out_state IN ('held', 'violated');
)"};

std::string subject_digest(const std::string& subject) {
  return crypto::sha256("babelci subject\n" + subject).hex();
}

/// The statements that keeping a run takes, prepared once.
struct Keeper {
  Statement is_forgotten;
  Statement upsert_run;
  SpanTable spans;
  Statement write_subject;
  Statement write_outcome;

  static Result<Keeper> prepare(os::sqlite::Database& database) {
    Keeper keeper;
    keeper.is_forgotten = TRY(database.query("SELECT count(*) FROM forgotten WHERE trace_id = ?"));
    keeper.upsert_run = TRY(database.query(
        "INSERT INTO runs (trace_id, tier, kept_at, start_ns, failed, outcome) "
        "VALUES (?, ?, ?, ?, ?, '') ON CONFLICT (trace_id, tier) DO UPDATE SET "
        "failed = failed OR excluded.failed, start_ns = min(start_ns, excluded.start_ns) "
        "RETURNING id, failed"));
    keeper.spans = TRY(SpanTable::prepare(database));
    keeper.write_subject = TRY(database.query("INSERT OR IGNORE INTO subjects VALUES (?, ?)"));
    keeper.write_outcome = TRY(database.query("UPDATE runs SET outcome = ? WHERE id = ?"));
    return keeper;
  }

  Status keep(IncomingRun& run, const box::Tier& tier, std::int64_t now, box::CountsByBox& counts,
              KeepSummary& summary) {
    const std::string trace_id = trace::hex(run.trace);
    std::int64_t forgotten = 0;
    TRY(is_forgotten.bind({trace_id}));
    TRY(each_row(is_forgotten, [&](const Statement& row) { forgotten = row.integer(0); }));
    if (forgotten != 0) {
      ++summary.forgotten_runs;
      return {};
    }

    std::int64_t start = run.spans.at(0).start;
    for (const CheckedSpan& span : run.spans) start = std::min(start, span.start);
    std::int64_t id = 0;
    TRY(upsert_run.bind({trace_id, tier.name, now, start, std::int64_t{run.failed}}));
    TRY(each_row(upsert_run, [&](const Statement& row) {
      id = row.integer(0);
      run.failed = row.integer(1) != 0;
    }));
    std::vector<CheckedSpan> stored = TRY(spans.read(id));
    if (stored.empty()) {
      ++summary.new_runs;
    } else {
      ++summary.known_runs;
    }
    const box::Admission admission =
        box::admit(tier, std::move(stored), std::move(run.spans), run.failed, counts);
    for (const CheckedSpan& span : admission.rows) TRY(spans.write(id, span));
    for (const std::string& subject : run.subjects) {
      TRY(write_subject.run({id, subject_digest(subject)}));
    }
    summary.failing_runs += admission.outcome != box::RunVerdict::held ? 1 : 0;
    summary.new_calls += admission.new_calls;
    summary.with_values += admission.with_values;
    return write_outcome.run({name_of(admission.outcome), id});
  }
};

}  // namespace

Result<RunStore> RunStore::open(const std::string& path) {
  if (!os::exists(path)) {
    const Status created = os::write_atomically(path, "", {.mode = 0600, .overwrite = false});
    if (!created && !os::exists(path)) return created.error();
  }
  constexpr int patience_ms = 60'000;
  os::sqlite::Database database =
      TRY(os::sqlite::Database::open(path, os::sqlite::Access::read_write, patience_ms));
  // A write-ahead log would hold deleted values, so the default journal stays.
  TRY(database.execute("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"));
  TRY(database.migrate(store_migrations));
  return RunStore(std::move(database));
}

Result<KeepSummary> RunStore::keep(std::vector<IncomingRun> runs, const box::Tier& tier,
                                   std::int64_t now) {
  os::sqlite::Transaction transaction = TRY(os::sqlite::Transaction::begin(database_));
  box::CountsByBox totals = TRY(counts(tier.name));
  Keeper keeper = TRY(Keeper::prepare(database_));
  KeepSummary summary;
  for (IncomingRun& run : runs) TRY(keeper.keep(run, tier, now, totals, summary));
  for (const auto& [id, total] : totals) {
    TRY(database_.run(
        "INSERT OR REPLACE INTO counts VALUES (?, ?, ?, ?, ?, ?)",
        {tier.name, id, total.calls, total.breaks, total.bad_inputs, total.unchecked}));
  }
  TRY(transaction.commit());
  return summary;
}

Result<std::size_t> RunStore::expire(std::int64_t now) {
  constexpr std::int64_t day = 86'400;
  std::size_t expired = 0;
  for (const box::Tier& tier : box::tiers) {
    if (tier.days == 0) continue;
    const os::sqlite::Parameters due{tier.name, now - tier.days * day};
    const std::int64_t count =
        TRY(database_.integer("SELECT count(*) FROM runs WHERE tier = ? AND kept_at <= ?", due));
    if (count > 0) TRY(database_.run("DELETE FROM runs WHERE tier = ? AND kept_at <= ?", due));
    expired += static_cast<std::size_t>(count);
  }
  return expired;
}

Result<std::size_t> RunStore::forget(const std::string& subject) {
  os::sqlite::Transaction transaction = TRY(os::sqlite::Transaction::begin(database_));
  // The trace ids stay, so that a late span or an old file cannot bring a run back.
  TRY(
      database_.run("INSERT OR IGNORE INTO forgotten "
                    "SELECT trace_id FROM runs JOIN subjects ON run = id WHERE digest = ?",
                    {subject_digest(subject)}));
  TRY(database_.execute("DELETE FROM runs WHERE trace_id IN forgotten"));
  const std::int64_t deleted = TRY(database_.integer("SELECT changes()"));
  TRY(transaction.commit());
  // Rebalancing can leave copies of a row in pages that secure_delete never visits.
  TRY(database_.execute("VACUUM"));
  return static_cast<std::size_t>(deleted);
}

Status RunStore::survey(std::string_view tier, box::Overview& overview) {
  // The rows stay open while the spans are read, which keeps one snapshot.
  Statement rows =
      TRY(database_.query("SELECT id, trace_id, tier, failed FROM runs WHERE ? IN ('', tier) ORDER "
                          "BY start_ns DESC, id DESC",
                          {tier}));
  SpanTable table = TRY(SpanTable::prepare(database_));
  for (bool more = TRY(rows.step()); more; more = TRY(rows.step())) {
    std::vector<CheckedSpan> spans = TRY(table.read(rows.integer(0)));
    if (spans.empty()) continue;
    const trace::TraceId id = trace::read_trace_id(rows.text(1)).value_or(trace::TraceId{});
    overview.add(
        {std::string(rows.text(2)), box::blame(id, std::move(spans), rows.integer(3) != 0)});
  }
  return {};
}

Result<bool> RunStore::knows_subjects() {
  return TRY(database_.integer("SELECT EXISTS (SELECT * FROM subjects)")) != 0;
}

Result<box::CountsByBox> RunStore::counts(std::string_view tier) {
  Statement rows = TRY(database_.query(
      "SELECT box, sum(calls), sum(breaks), sum(bad_inputs), sum(unchecked) FROM counts "
      "WHERE ? IN ('', tier) GROUP BY box",
      {tier}));
  box::CountsByBox totals;
  TRY(each_row(rows, [&](const Statement& row) {
    totals[std::string(row.text(0))] = {row.integer(1), row.integer(2), row.integer(3),
                                        row.integer(4)};
  }));
  return totals;
}

Result<std::vector<TierSize>> RunStore::sizes() {
  Statement rows = TRY(database_.query(
      "SELECT tier, count(*), sum(outcome != 'held') FROM runs GROUP BY tier ORDER BY tier"));
  std::vector<TierSize> sizes;
  TRY(each_row(rows, [&](const Statement& row) {
    sizes.push_back({std::string(row.text(0)), static_cast<std::size_t>(row.integer(1)),
                     static_cast<std::size_t>(row.integer(2))});
  }));
  return sizes;
}

}  // namespace babelci::app
