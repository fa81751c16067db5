#include "box/store/spans.hpp"

#include <algorithm>

#include "box/blame/values.hpp"

namespace babelci::app {
namespace {

std::string violation_text(const box::Edge& edge) {
  return edge.violation ? json::compact(box::to_json(*edge.violation)) : "";
}

template <class Enum>
Enum stored_as(std::int64_t number, Enum last) {
  return static_cast<Enum>(std::clamp<std::int64_t>(number, 0, static_cast<std::int64_t>(last)));
}

}  // namespace

Result<SpanTable> SpanTable::prepare(os::sqlite::Database& database) {
  const std::string columns =
      "span_id, parent_id, start_ns, end_ns, error, outside, box, name, service, message, "
      "in_state, in_value, in_violation, in_absence, in_contract, "
      "out_state, out_value, out_violation, out_absence, out_contract, callee, is_tool, excuse, "
      "stack";
  SpanTable table;
  table.select_ = TRY(database.query("SELECT " + columns + " FROM spans WHERE run = ?"));
  table.insert_ = TRY(database.query(
      "INSERT OR REPLACE INTO spans (run, " + columns +
      ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"));
  table.insert_contract_ =
      TRY(database.query("INSERT INTO contracts (schema) VALUES (?) ON CONFLICT (schema) DO UPDATE "
                         "SET id = id RETURNING id"));
  os::sqlite::Statement contracts = TRY(database.query("SELECT id, schema FROM contracts"));
  TRY(each_row(contracts, [&](const os::sqlite::Statement& row) {
    table.contracts_[row.integer(0)] = std::make_shared<const std::string>(row.text(1));
  }));
  return table;
}

box::Edge SpanTable::edge_at(const os::sqlite::Statement& row, int column) const {
  box::Edge edge{box::edge_state_named(row.text(column)).value_or(box::EdgeState::undecided),
                 std::string(row.text(column + 1))};
  if (edge.is_violated()) {
    edge.violation = box::read_violation(box::recorded_value(std::string(row.text(column + 2))));
  }
  edge.absence = stored_as(row.integer(column + 3), box::Absence::not_found);
  if (const auto found = contracts_.find(row.integer(column + 4)); found != contracts_.end())
    edge.contract = found->second;
  return edge;
}

Result<std::vector<box::CheckedSpan>> SpanTable::read(std::int64_t run) {
  std::vector<box::CheckedSpan> spans;
  TRY(select_.bind({run}));
  TRY(each_row(select_, [&](const os::sqlite::Statement& row) {
    const auto text = [&](int column) { return std::string(row.text(column)); };
    spans.push_back({trace::read_span_id(row.text(0)).value_or(0),
                     trace::read_span_id(row.text(1)).value_or(0), row.integer(2), row.integer(3),
                     row.integer(4) != 0, row.integer(5) != 0, text(6), text(7), text(8), text(9),
                     edge_at(row, 10), edge_at(row, 15), text(20), row.integer(21) != 0,
                     stored_as(row.integer(22), box::Excuse::pause), text(23)});
  }));
  return spans;
}

Result<std::int64_t> SpanTable::contract_id(const box::Edge& edge) {
  if (!edge.contract) return 0;
  std::int64_t& id = contract_ids_[edge.contract];
  if (id != 0) return id;
  TRY(insert_contract_.bind({*edge.contract}));
  TRY(each_row(insert_contract_, [&](const os::sqlite::Statement& row) { id = row.integer(0); }));
  return id;
}

Status SpanTable::write(std::int64_t run, const box::CheckedSpan& span) {
  const auto number = [](auto value) { return static_cast<std::int64_t>(value); };
  const std::int64_t in_contract = TRY(contract_id(span.in));
  const std::int64_t out_contract = TRY(contract_id(span.out));
  return insert_.run({run,
                      trace::hex(span.id),
                      trace::hex(span.parent),
                      span.start,
                      span.end,
                      number(span.error),
                      number(span.outside),
                      span.box,
                      span.name,
                      span.service,
                      span.message,
                      name_of(span.in.state),
                      span.in.value,
                      violation_text(span.in),
                      number(span.in.absence),
                      in_contract,
                      name_of(span.out.state),
                      span.out.value,
                      violation_text(span.out),
                      number(span.out.absence),
                      out_contract,
                      span.callee,
                      number(span.is_tool),
                      number(span.excuse),
                      span.stack});
}

}  // namespace babelci::app
