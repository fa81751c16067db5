#include "core/json/scanners.hpp"
#include "core/json/syntax_error.hpp"

namespace babelci::json {
namespace {

/// Leaves out the events that the handler has had already.
class Resumption final : public Handler {
 public:
  Resumption(Handler& handler, std::size_t given) : handler_(handler), given_(given) {}

  void null() override { pass(&Handler::null); }
  void boolean(bool flag) override { pass(&Handler::boolean, flag); }
  void number(std::string_view spelling) override { pass(&Handler::number, spelling); }
  void string(std::string_view text) override { pass(&Handler::string, text); }
  void start_object() override { pass(&Handler::start_object); }
  void key(std::string_view name) override { pass(&Handler::key, name); }
  void end_object() override { pass(&Handler::end_object); }
  void start_array() override { pass(&Handler::start_array); }
  void end_array() override { pass(&Handler::end_array); }

 private:
  template <class... Values>
  void pass(void (Handler::*event)(Values...), Values... values) {
    if (seen_++ >= given_) (handler_.*event)(values...);
  }

  Handler& handler_;
  std::size_t given_;
  std::size_t seen_ = 0;
};

}  // namespace

Status scan(std::string_view text, Handler& handler, std::size_t* cursor) {
  if (auto problem = problem_before_parsing(text)) return std::move(*problem);
  std::size_t own_cursor = 0;
  std::size_t& reached = cursor != nullptr ? *cursor : own_cursor;
  const QuickScan quick = quick_scan(text, handler, reached);
  if (quick.finished) return {};
  Resumption rest(handler, quick.events);
  return reference_scan(text, rest, reached);
}

}  // namespace babelci::json
