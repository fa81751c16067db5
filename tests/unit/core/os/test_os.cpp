#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "core/os/file.hpp"
#include "core/os/lines.hpp"
#include "core/os/path.hpp"
#include "core/os/process.hpp"
#include "core/os/sqlite.hpp"
#include "support/catch.hpp"

using namespace babelci;
using namespace std::string_literals;
using test::must;

TEST_CASE("a write keeps permissions and links, and can refuse to replace", "[core/os]") {
  const auto scratch = must(os::ScratchFolder::create());
  const std::string file = scratch.path() + "/a";
  const std::string link = scratch.path() + "/link";
  must(os::write_atomically(file, "one", {.mode = 0600}));
  REQUIRE(::symlink("a", link.c_str()) == 0);
  must(os::write_atomically(link, "two"));
  CHECK_FALSE(os::write_atomically(file, "three", {.overwrite = false}));
  CHECK(must(os::read_file(file)) == "two");
  struct stat status {};
  REQUIRE(::stat(file.c_str(), &status) == 0);
  CHECK((status.st_mode & 0777U) == 0600);
  CHECK_FALSE(os::read_file(file, 2));
  CHECK(test::contains(os::read_file(scratch.path()).error().message, "directory"));
}

TEST_CASE("lines are read in any encoding, and one that is too long spoils no other", "[core/os]") {
  const auto scratch = must(os::ScratchFolder::create());
  const auto lines_of = [&](const std::string& bytes) {
    must(os::write_atomically(scratch.path() + "/f", bytes));
    const os::Descriptor file = must(os::open_for_reading(scratch.path() + "/f"));
    os::LineReader reader(file.number(), "f", 10);
    std::string all;
    while (const auto line = must(reader.next())) all += (line->text ? *line->text : "!") + "|";
    return all;
  };
  CHECK(lines_of("\xEF\xBB\xBFx\r\n\ny") == "x||y|");
  CHECK(lines_of("\xFF\xFEx\0\r\0\n\0y\0\n\0"s) == "x|y|");
  CHECK(lines_of("x\n" + std::string(200'000, 'a') + "\ny\n") == "x|!|y|");
}

TEST_CASE("a program is fed, heard and ended", "[core/os]") {
  const std::string large(1 << 20, 'x');
  CHECK(must(os::run({.argv = {"cat"}}, large)).out == large);
  CHECK(must(os::run({.argv = {"sh", "-c", "exit 7"}}, large)).ending.code == 7);
  CHECK(must(os::run({.argv = {"sh", "-c", "sleep 600 & sleep 600"}, .own_group = true}, {},
                     {.timeout_ms = 50}))
            .ending.kind == os::Ending::Kind::timed_out);
  CHECK(must(os::run({.argv = {"yes"}}, {}, {.output_bytes = 100})).ending.kind ==
        os::Ending::Kind::output_too_long);
  CHECK_FALSE(os::run({.argv = {"no-such-program-anywhere"}}));
}

TEST_CASE("a relative program is found from the child's folder", "[core/os]") {
  const auto scratch = must(os::ScratchFolder::create());
  must(os::write_atomically(scratch.path() + "/hello", "#!/bin/sh\necho hi\n", {.mode = 0700}));
  CHECK(must(os::run({.argv = {"./hello"}, .folder = scratch.path()})).out == "hi\n");
}

TEST_CASE("a missing folder is not blamed on the program", "[core/os]") {
  const auto scratch = must(os::ScratchFolder::create());
  const auto finished = os::run({.argv = {"true"}, .folder = scratch.path() + "/gone"});
  CHECK(test::contains(finished.error().message, "gone: no such folder"));
}

TEST_CASE("a file is the same under any of its names", "[core/os]") {
  const auto scratch = must(os::ScratchFolder::create());
  const std::string file = scratch.path() + "/a";
  must(os::write_atomically(file, ""));
  must(os::write_atomically(file + "-other", ""));
  REQUIRE(::link(file.c_str(), (file + "-too").c_str()) == 0);
  CHECK(os::is_same_file(file, file + "-too"));
  CHECK_FALSE(os::is_same_file(file, file + "-other"));
  CHECK_FALSE(os::is_same_file(file + "-absent", file + "-absent"));
}

TEST_CASE("a database migrates forward, and one from the future is refused", "[core/os]") {
  const auto scratch = must(os::ScratchFolder::create());
  auto database =
      must(os::sqlite::Database::open(scratch.path() + "/db", os::sqlite::Access::create));
  const std::array steps{"CREATE TABLE t(a)", "ALTER TABLE t ADD b DEFAULT 5"};
  must(database.migrate(std::span(steps).first(1)));
  must(database.run("INSERT INTO t VALUES(?)", {"'; DROP TABLE t"}));
  must(database.migrate(steps));
  CHECK(must(database.integer("SELECT b FROM t WHERE a = ?", {"'; DROP TABLE t"})) == 5);
  CHECK_FALSE(database.migrate(std::span(steps).first(1)));
}
