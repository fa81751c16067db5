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

Event from_document(json::Value document) {
  Event event{std::move(document)};
  if (event.name().empty()) event.damage = Error{"it has no \"hook_event_name\""};
  return event;
}

}  // namespace

std::string_view Event::session() const {
  const std::string_view id = fields["session_id"].text();
  return id.empty() ? fields["conversation_id"].text() : id;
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

bool Event::rules_out_asking() const {
  const std::string_view mode = fields["permission_mode"].text();
  // Cursor also runs the hooks in Claude Code's settings, and takes "ask" for a yes.
  return mode == "bypassPermissions" || mode == "dontAsk" || !fields["cursor_version"].is_null();
}

Event read_event(std::string_view bytes) {
  if (Result<json::Value> whole = json::parse(bytes)) return from_document(*std::move(whole));
  const std::string mended = mend(bytes);
  Result<json::Value> second_try = json::parse(mended);
  if (second_try) return from_document(*std::move(second_try));
  Salvager salvager;
  static_cast<void>(json::scan(mended, salvager));
  return {std::move(salvager.found), second_try.error()};
}

}  // namespace babelci::hooks
