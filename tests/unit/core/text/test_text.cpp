#include <array>

#include "core/base/glob.hpp"
#include "core/base/time.hpp"
#include "core/crypto/base64.hpp"
#include "core/crypto/sha256.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "support/catch.hpp"

using namespace babelci;

TEST_CASE("text from a file cannot steer a terminal or a runner", "[core/text]") {
  CHECK(text::printable("a\x1b[2Jb\n::error::x") == "a\\u001b[2Jb\\n::error::x");
  CHECK(text::printable("\xc2\x9b\xe2\x80\xae\xff") == "\\u009b\\u202e\\xff");
  CHECK(text::printable("##[error]x") == "##\\[error]x");
  CHECK(text::printable("a ##vso[task.complete]") == "a ##vso\\[task.complete]");
  CHECK(text::printable("##teamcity[buildStatus]") == "##teamcity\\[buildStatus]");
  CHECK(text::printable("  ::error ::a") == "  \\::error ::a");
  CHECK(text::printable(text::printable("##[a\n")) == text::printable("##[a\n"));
  CHECK(text::printable("naïve 日本語") == "naïve 日本語");
  CHECK(text::wrap("aaaa ::error::x bb", "  ", 8) == "  aaaa ::error::x\n  bb\n");
  CHECK(text::wrap(" ::error::x", "  ") == "  \\::error::x\n");
}

TEST_CASE("each sink has its escape", "[core/text]") {
  CHECK(text::escape_markdown("[a](b) | <i>*x*") == "\\[a\\](b) \\| &lt;i&gt;\\*x\\*");
  CHECK(text::escape_markup("<a b=\"c\">&'\x01") == "&lt;a b=&quot;c&quot;&gt;&amp;&#39;\\u0001");
  CHECK(text::shell_word("src/a.c") == "src/a.c");
  CHECK(text::shell_word("it's $x") == "'it'\\''s $x'");
  CHECK(text::excerpt("ééé", 2) == "éé…");
}

TEST_CASE("a misspelling finds its word, and a stranger none", "[core/text]") {
  constexpr std::array<std::string_view, 2> known{"required_constraints", "task_id"};
  CHECK(text::nearest("requiredConstraints", known) == "required_constraints");
  CHECK_FALSE(text::nearest("colour", known));
}

TEST_CASE("UTF-8 is strict", "[core/text]") {
  CHECK(utf8::replace_invalid("é\xFF.\xE2\x82") == "é\uFFFD.\uFFFD\uFFFD");
  for (const char* const bad :
       {"\xc0\x80", "\xe0\x80\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82"}) {
    CHECK(utf8::find_invalid(bad) == 0);
  }
  for (const char32_t code : {0x7FU, 0x80U, 0x7FFU, 0x800U, 0xFFFFU, 0x10000U, 0x10FFFFU}) {
    std::string bytes;
    utf8::append(bytes, code);
    CHECK(utf8::decode(bytes).code == code);
  }
}

TEST_CASE("globs", "[core/text]") {
  CHECK(glob::matches("--force*", "--force-with-lease"));
  CHECK(glob::matches("*@example.com", "a/b@example.com"));
  CHECK(glob::matches("v[0-9]?[!x]", "v1éy"));
  CHECK(glob::matches("\\*[", "*["));
  CHECK_FALSE(glob::matches("\\*", "a"));
  CHECK_FALSE(glob::matches("*a*a*a*a*a*a*b", std::string(5000, 'a')));
  CHECK(glob::matches_path("db/**", "db/a/b.sql"));
  CHECK(glob::matches_path("**/*.sql", "b.sql"));
  CHECK(glob::matches_path("a/**/b/c", "a/b/x/b/c"));
  CHECK_FALSE(glob::matches_path("db/*", "db/a/b.sql"));
  CHECK_FALSE(glob::matches_path("db/**", "dbx/a"));
}

TEST_CASE("hashes, base64 and times match their standards", "[core/text]") {
  CHECK(crypto::sha256("abc").text() ==
        "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  CHECK(crypto::base64_encode("fooba") == "Zm9vYmE=");
  CHECK(crypto::base64_decode("Zm9vYmE") == "fooba");
  CHECK(crypto::base64_decode("-_8=") == "\xfb\xff");
  CHECK(crypto::base64_decode("") == "");
  for (const char* const bad : {"Zm9vYmF=", "Z", "Zm 9", "===="}) {
    CHECK_FALSE(crypto::base64_decode(bad));
  }
  CHECK(iso_time(951782400 + 3661) == "2000-02-29T01:01:01Z");
}
