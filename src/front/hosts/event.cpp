#include "front/hosts/event.hpp"

#include "core/json/events.hpp"
#include "core/json/mend.hpp"
#include "core/text/utf8.hpp"

namespace babelci::hooks {
namespace {

/// Keeps the top-level strings of a document that breaks off, to learn which event it was.
class Salvager final : public json::Handler {
 public:
  void null() override {}
  void boolean(bool /*flag*/) override {}
  void number(std::string_view /*spelling*/) override {}
  void string(std::string_view text) override {
    if (depth_ == 1 && key_) found.append(*key_, text);
  }
  void start_object() override { ++depth_; }
  void key(std::string_view name) override {
    if (depth_ == 1) key_ = name;
  }
  void end_object() override { --depth_; }
  void start_array() override { ++depth_; }
  void end_array() override { --depth_; }

  json::Object found;

 private:
  std::optional<std::string> key_;  ///< None in a list, whose items are no fields.
  int depth_ = 0;
};

Event named(json::Value fields, std::optional<Error> damage = {}) {
  std::string name(fields["hook_event_name"].text());
  return {std::move(fields), std::move(damage), std::move(name)};
}

const json::Value& first_of(const json::Value& fields, std::initializer_list<const char*> keys) {
  for (const char* const key : keys) {
    if (!fields[key].is_null()) return fields[key];
  }
  return fields[*keys.begin()];
}

}  // namespace

std::string_view Event::session() const {
  return first_of(fields, {"conversation_id", "session_id", "sessionId"}).text();
}

std::string_view Event::transcript() const {
  return first_of(fields, {"transcript_path", "transcriptPath"}).text();
}

std::string_view Event::tool() const { return first_of(fields, {"tool_name", "toolName"}).text(); }

const json::Value& Event::tool_input() const {
  return first_of(fields, {"tool_input", "toolArgs"});
}

bool Event::is_from_subagent() const {
  return !first_of(fields, {"agent_id", "agentId"}).is_null();
}

std::string_view Event::folder() const {
  const json::Array& roots = fields["workspace_roots"].items();
  const std::string_view cwd = fields["cwd"].text();
  return cwd.empty() && !roots.empty() ? roots[0].text() : cwd;
}

bool Event::follows_a_block() const {
  const json::Number* const loops = fields["loop_count"].number();
  return is_true(fields["stop_hook_active"]) || (loops != nullptr && loops->text != "0");
}

bool Event::was_cut_short() const {
  return fields["status"].text() == "aborted" || fields["status"].text() == "error";
}

bool Event::rules_out_asking() const {
  const std::string_view mode = fields["permission_mode"].text();
  return mode == "bypassPermissions" || mode == "dontAsk";
}

Event read_event(std::string_view bytes) {
  if (Result<json::Value> whole = json::parse(bytes)) return named(*std::move(whole));
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  // Hosts cut long texts in the middle of a character, and pass on what tools print.
  const std::string mended = json::mend(utf8::replace_invalid(bytes));
  Result<json::Value> second_try = json::parse(mended);
  if (second_try) return named(*std::move(second_try));
  Salvager salvager;
  static_cast<void>(json::scan(mended, salvager));
  return named(std::move(salvager.found), second_try.error());
}

}  // namespace babelci::hooks
