#include "babelci/json.hpp"

#include "core/json/canonical_writer.hpp"
#include "core/json/path.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "properties.hpp"
#include "support/event_log.hpp"
#include "targets.hpp"

namespace babelci::fuzz {
namespace {

std::string as_utf16(std::string_view text) {
  std::string bytes = "\xFF\xFE";
  const auto put = [&](char32_t unit) {
    bytes += {static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
  };
  while (!text.empty()) {
    const utf8::Decoded next = utf8::decode(text);
    text.remove_prefix(next.size);
    if (next.code > 0xFFFF) put(0xD800 + ((next.code - 0x10000) >> 10U));
    put(next.code > 0xFFFF ? 0xDC00 + (next.code & 0x3FFU) : next.code);
  }
  return bytes;
}

/// The path of the document's last leaf.
std::string last_path(const json::Value& root) {
  std::string path = "$";
  for (const json::Value* at = &root;;) {
    if (!at->items().empty()) {
      path = json::item_path(path, at->items().size() - 1);
      at = &at->items().back();
    } else if (at->object() != nullptr && !at->object()->empty()) {
      const json::Member& last = *(at->object()->end() - 1);
      path = json::member_path(path, last.key);
      at = &last.value;
    } else {
      return path;
    }
  }
}

void require_spellings_agree(const json::Value& value, std::string_view canonical) {
  const std::string pretty = json::pretty(value);
  for (const std::string& spelling :
       {std::string(canonical), json::compact(value), pretty,
        required(json::decode(as_utf16(pretty)), "UTF-16 decodes"),
        required(json::decode("\xEF\xBB\xBF```json\n" + pretty + "```\n"), "a fence decodes")}) {
    require(json::canonical(required(json::parse(spelling), "written JSON parses")) == canonical,
            "every spelling has the same canonical bytes", spelling);
  }
}

}  // namespace

void try_json(std::string_view bytes) {
  const std::string escaped = text::printable(bytes);
  require_printable(escaped);
  require(escaped.find("##[") == std::string::npos, "text is no runner's command", escaped);

  const Result<std::string> text = json::decode(std::string(bytes));
  if (refused(text)) return;
  require(test::scan_log(*text, false) == test::scan_log(*text, true), "the scanners agree", *text);
  const Result<json::Value> value = json::parse(*text);
  json::CanonicalWriter streamed;
  require(bool(json::scan(*text, streamed)) == bool(value), "the stream and the tree agree");
  if (refused(value)) return;

  require(utf8::find_invalid(*text) == std::string::npos, "accepted text is UTF-8", *text);
  require(text->find('\0') == std::string::npos, "accepted text holds no NUL", *text);
  const std::string canonical = json::canonical(*value);
  require(canonical == streamed.bytes(), "both canonical writers agree", canonical);
  require_spellings_agree(*value, canonical);
  const std::string path = last_path(*value);
  require(json::locate(*text, {&path, 1}).at(0).line > 0, "a path that exists has a place", path);
}

}  // namespace babelci::fuzz
