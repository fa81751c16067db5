#include "front/hosts/event.hpp"

#include <charconv>

#include "core/json/events.hpp"
#include "core/text/utf8.hpp"

namespace babelci::hooks {
namespace {

constexpr std::size_t escape_size = 6;

enum class Half { none, high, low };

/// Which half of a surrogate pair the text starts with, as a `\uXXXX` escape.
Half half_at(std::string_view text) {
  if (text.size() < escape_size || !text.starts_with("\\u")) return Half::none;
  unsigned code = 0;
  std::from_chars(text.data() + 2, text.data() + escape_size, code, 16);
  if (code < 0xD800 || code > 0xDFFF) return Half::none;
  return code < 0xDC00 ? Half::high : Half::low;
}

/// Hosts cut long texts in the middle of a character, and pass on what tools print.
std::string mend(std::string_view rest) {
  if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
  std::string mended;
  mended.reserve(rest.size());
  while (!rest.empty()) {
    const utf8::Decoded next = utf8::decode(rest);
    const Half half = half_at(rest);
    const bool is_pair = half == Half::high && half_at(rest.substr(escape_size)) == Half::low;
    std::size_t size = rest.starts_with("\\\\") ? 2 : next.size;
    if (half != Half::none) size = is_pair ? 2 * escape_size : escape_size;
    if (next.valid && (half == Half::none || is_pair)) {
      mended += rest.substr(0, size);
    } else {
      utf8::append(mended, utf8::replacement);
    }
    rest.remove_prefix(size);
  }
  return mended;
}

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
  const std::string mended = mend(bytes);
  Result<json::Value> second_try = json::parse(mended);
  if (second_try) return named(*std::move(second_try));
  Salvager salvager;
  static_cast<void>(json::scan(mended, salvager));
  return named(std::move(salvager.found), second_try.error());
}

}  // namespace babelci::hooks
