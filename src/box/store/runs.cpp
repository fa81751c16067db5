#include "box/store/runs.hpp"

#include "core/base/try.hpp"
#include "core/crypto/sha256.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"

namespace babelci::app {
namespace {

using box::CheckedSpan;
using box::KeptRun;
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
)"};

constexpr const char* select_spans =
    "SELECT span_id, parent_id, start_ns, end_ns, error, outside, box, name, service, message, "
    "in_state, in_value, in_violation, out_state, out_value, out_violation FROM spans WHERE run = "
    "?";

std::string subject_digest(const std::string& subject) {
  return crypto::sha256("babelci subject\n" + subject).hex();
}

std::int64_t bit(bool flag) { return flag ? 1 : 0; }

template <class Take>
Status each_row(Statement& rows, Take take) {
  for (bool more = TRY(rows.step()); more; more = TRY(rows.step())) take(rows);
  return {};
}

box::Edge edge_at(const Statement& row, int column) {
  box::Edge edge{box::edge_state_named(row.text(column)).value_or(box::EdgeState::undecided),
                 std::string(row.text(column + 1))};
  if (edge.is_violated()) {
    edge.violation = box::read_violation(box::recorded_value(std::string(row.text(column + 2))));
  }
  return edge;
}

Result<std::vector<CheckedSpan>> spans_of(Statement& select, std::int64_t run) {
  std::vector<CheckedSpan> spans;
  TRY(select.bind({run}));
  TRY(each_row(select, [&](const Statement& row) {
    const auto text = [&](int column) { return std::string(row.text(column)); };
    spans.push_back({trace::read_span_id(row.text(0)).value_or(0),
                     trace::read_span_id(row.text(1)).value_or(0), row.integer(2), row.integer(3),
                     row.integer(4) != 0, row.integer(5) != 0, text(6), text(7), text(8), text(9),
                     edge_at(row, 10), edge_at(row, 13)});
  }));
  return spans;
}

std::string violation_text(const box::Edge& edge) {
  return edge.violation ? json::compact(box::to_json(*edge.violation)) : "";
}

/// The statements that keeping a run takes, prepared once.
struct Keeper {
  Statement is_forgotten;
  Statement upsert_run;
  Statement read_spans;
  Statement write_span;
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
    keeper.read_spans = TRY(database.query(select_spans));
    keeper.write_span = TRY(database.query(
        "INSERT OR REPLACE INTO spans VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"));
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
    TRY(upsert_run.bind({trace_id, tier.name, now, start, bit(run.failed)}));
    TRY(each_row(upsert_run, [&](const Statement& row) {
      id = row.integer(0);
      run.failed = row.integer(1) != 0;
    }));
    std::vector<CheckedSpan> stored = TRY(spans_of(read_spans, id));
    if (stored.empty()) {
      ++summary.new_runs;
    } else {
      ++summary.known_runs;
    }
    const box::Admission admission =
        box::admit(tier, std::move(stored), std::move(run.spans), run.failed, counts);
    for (const CheckedSpan& span : admission.rows) TRY(write(id, span));
    for (const std::string& subject : run.subjects) {
      TRY(write_subject.run({id, subject_digest(subject)}));
    }
    summary.failing_runs += admission.outcome != box::RunVerdict::held ? 1 : 0;
    summary.new_calls += admission.new_calls;
    summary.with_values += admission.with_values;
    return write_outcome.run({name_of(admission.outcome), id});
  }

  Status write(std::int64_t run, const CheckedSpan& span) {
    return write_span.run({run, trace::hex(span.id), trace::hex(span.parent), span.start, span.end,
                           bit(span.error), bit(span.outside), span.box, span.name, span.service,
                           span.message, name_of(span.in.state), span.in.value,
                           violation_text(span.in), name_of(span.out.state), span.out.value,
                           violation_text(span.out)});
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

Result<std::vector<KeptRun>> RunStore::newest(std::string_view tier, std::size_t limit) {
  // The rows stay open while the spans are read, which keeps one snapshot.
  Statement rows =
      TRY(database_.query("WITH chosen AS (SELECT * FROM runs WHERE ?1 IN ('', tier)), "
                          "failing AS (SELECT id FROM chosen WHERE outcome != 'held' ORDER BY "
                          "start_ns DESC LIMIT ?2 / 2) "
                          "SELECT id, trace_id, tier, failed FROM chosen "
                          "ORDER BY id IN failing DESC, start_ns DESC, id DESC LIMIT ?2",
                          {tier, static_cast<std::int64_t>(limit)}));
  Statement select = TRY(database_.query(select_spans));
  std::vector<KeptRun> runs;
  for (bool more = TRY(rows.step()); more; more = TRY(rows.step())) {
    std::vector<CheckedSpan> spans = TRY(spans_of(select, rows.integer(0)));
    if (spans.empty()) continue;
    const trace::TraceId id = trace::read_trace_id(rows.text(1)).value_or(trace::TraceId{});
    runs.push_back(
        {std::string(rows.text(2)), box::blame(id, std::move(spans), rows.integer(3) != 0)});
  }
  return runs;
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
