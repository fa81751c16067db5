#include "core/base/limits.hpp"
#include "core/json/plain_run.hpp"
#include "support/catch.hpp"
#include "support/event_log.hpp"

using namespace babelci;

namespace {

constexpr std::string_view every_kind =
    "{\"a\": [1, -0, 2.50, 1e3, true, false, null, [], {}],\r\n\t\"\\u00e9\\n\": \"x\\\"y\\\\\","
    " \"é\": {\"a\": \"\\ud83d\\ude00 and then a longer run\\u0000\", \"\": \"\"}}";

bool quick_scan_finishes(std::string_view text) {
  test::EventLog log;
  return json::quick_scan(text, log, log.cursor).finished;
}

void check_scanners_agree(std::string_view text) {
  INFO(text);
  CHECK(test::scan_log(text, false) == test::scan_log(text, true));
}

}  // namespace

TEST_CASE("the quick scanner reads usual documents by itself", "[core/json]") {
  for (const std::string_view text : {every_kind, {"12"}, {"\"a\""}, {" [ ] "}}) {
    CHECK(quick_scan_finishes(text));
    check_scanners_agree(text);
  }
}

TEST_CASE("the reference takes over where the quick scanner stops", "[core/json]") {
  const std::string rare[] = {"[1, " + std::string(400, '7') + ", 2]",
                              "\xEF\xBB\xBF[1]",
                              "[1, 0e999, 2]",
                              "[1, 1.9e308]",
                              R"([1, "\udc00"])",
                              R"([1, "\ud800"])",
                              "[1, \"\xC3\\u00a9\"]",
                              R"({"é": 1, "\u00e9": 2})",
                              std::string(limits::nesting + 1, '[')};
  for (const std::string& text : rare) {
    CHECK_FALSE(quick_scan_finishes(text));
    check_scanners_agree(text);
  }
}

TEST_CASE("the scanners agree on every cut and every changed byte", "[core/json]") {
  for (std::size_t at = 0; at < every_kind.size(); ++at) {
    check_scanners_agree(every_kind.substr(0, at));
    for (const char byte : std::string_view("\"\\,:]}a0.e- \n\x1f\x7f\x80\xC3\xFF")) {
      std::string changed(every_kind);
      changed[at] = byte;
      check_scanners_agree(changed);
    }
  }
}

TEST_CASE("a plain run ends at the first byte that needs a look", "[core/json]") {
  for (int byte = 0; byte < 256; ++byte) {
    const bool is_plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
    for (std::size_t at = 0; at < 19; ++at) {
      std::string text(19, at % 2 == 0 ? ' ' : '~');
      text[at] = static_cast<char>(byte);
      REQUIRE(json::plain_run(text) == (is_plain ? text.size() : at));
    }
  }
}
