#pragma once

#include "core/json/scanners.hpp"
#include "core/json/syntax_error.hpp"

namespace babelci::test {

/// Writes down each event of a scan, with the cursor that it came at.
class EventLog final : public json::Handler {
 public:
  void null() override { note("null"); }
  void boolean(bool flag) override { note(flag ? "true" : "false"); }
  void number(std::string_view spelling) override { note("number ", spelling); }
  void string(std::string_view text) override { note("string ", text); }
  void start_object() override { note("{"); }
  void key(std::string_view name) override { note("key ", name); }
  void end_object() override { note("}"); }
  void start_array() override { note("["); }
  void end_array() override { note("]"); }

  std::size_t cursor = 0;
  std::string lines;

 private:
  void note(std::string_view event, std::string_view text = {}) {
    lines.append(std::to_string(cursor)).append(" ").append(event).append(text).append("\n");
  }
};

/// The events and then the error, from `scan` or from nlohmann's parser alone.
inline std::string scan_log(std::string_view text, bool reference_only) {
  if (const auto problem = json::problem_before_parsing(text)) return describe(*problem);
  EventLog log;
  const Status status = reference_only ? json::reference_scan(text, log, log.cursor)
                                       : json::scan(text, log, &log.cursor);
  return log.lines + (status ? "" : describe(status.error()));
}

}  // namespace babelci::test
