#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "box/blame/check.hpp"
#include "core/base/try.hpp"
#include "core/os/sqlite.hpp"

namespace babelci::app {

template <class Take>
Status each_row(os::sqlite::Statement& rows, Take take) {
  for (bool more = TRY(rows.step()); more; more = TRY(rows.step())) take(rows);
  return {};
}

/// The run store's spans, with the contracts that judged them.
class SpanTable {
 public:
  static Result<SpanTable> prepare(os::sqlite::Database& database);

  Result<std::vector<box::CheckedSpan>> read(std::int64_t run);
  Status write(std::int64_t run, const box::CheckedSpan& span);

 private:
  using Schema = std::shared_ptr<const std::string>;

  box::Edge edge_at(const os::sqlite::Statement& row, int column) const;
  /// 0 for an edge with no contract.
  Result<std::int64_t> contract_id(const box::Edge& edge);

  os::sqlite::Statement select_;
  os::sqlite::Statement insert_;
  os::sqlite::Statement insert_contract_;
  std::unordered_map<std::int64_t, Schema> contracts_;
  std::unordered_map<Schema, std::int64_t> contract_ids_;
};

}  // namespace babelci::app
