#include "core/os/file.hpp"
#include "core/text/text.hpp"
#include "guard/report/decision.hpp"
#include "unit/guard/rules/world.hpp"

namespace babelci::test {
namespace {

using guard::Verdict;

std::string data(const std::string& name) {
  return must(os::read_file(source_path("tests/data/guard/" + name)));
}

std::vector<std::string> commands_in(const std::string& name) {
  const std::string content = data(name);
  std::vector<std::string> commands;
  for (const std::string_view line : text::split(content, '\n')) {
    if (line.starts_with("  |")) {
      commands.back().append("\n").append(line.substr(3));
    } else if (!line.empty() && !line.starts_with("##")) {
      commands.emplace_back(line);
    }
  }
  return commands;
}

void check_corpus(const std::string& name, Verdict expected, std::size_t at_least) {
  GuardWorld world(data("contract.json"));
  const std::vector<std::string> commands = commands_in(name);
  REQUIRE(commands.size() >= at_least);
  for (const std::string& command : commands) {
    const guard::Decision decision = world.run(command);
    INFO(command + "\n" + report::decision_text(decision));
    CHECK(name_of(decision.verdict) == name_of(expected));
  }
}

std::string repeated(std::string_view piece, std::size_t times) {
  std::string all;
  while (times-- > 0) all += piece;
  return all;
}

}  // namespace

TEST_CASE("ordinary commands are not held", "[guard/rules]") {
  check_corpus("ordinary.txt", Verdict::allow, 400);
}

TEST_CASE("forbidden commands are found in every form", "[guard/rules]") {
  check_corpus("blocked.txt", Verdict::block, 180);
}

TEST_CASE("what cannot be read is held", "[guard/rules]") {
  check_corpus("held.txt", Verdict::revalidation_required, 40);
}

TEST_CASE("no ordinary command hides the line after it", "[guard/rules]") {
  GuardWorld world(data("contract.json"));
  for (const std::string& command : commands_in("ordinary.txt")) {
    INFO(command);
    CHECK(world.run(command + "\ngit push -f").verdict == Verdict::block);
  }
}

TEST_CASE("a command cut off anywhere is still decided", "[guard/rules]") {
  GuardWorld world(data("contract.json"));
  for (const std::string& command : commands_in("blocked.txt")) {
    for (std::size_t size = 0; size < command.size(); size += 2) {
      INFO(command.substr(0, size));
      CHECK(world.run("npm publish\n" + command.substr(0, size)).verdict == Verdict::block);
    }
  }
}

TEST_CASE("input that nests or multiplies without bound is held", "[guard/rules]") {
  GuardWorld world(data("contract.json"));
  std::string calls = "f0() { :; };";
  for (int i = 1; i < 40; ++i) calls += text::format("f{}() {{ f{}; f{}; }};", i, i - 1, i - 1);
  for (const std::string& command :
       {repeated("(", 5000), repeated("$(", 5000), repeated("${a:-", 5000), repeated("{ ", 5000),
        repeated("a=(", 5000), repeated("if ", 5000), repeated("f() ", 5000),
        repeated("env ", 500) + "ls", repeated("eval ", 500) + "ls", repeated("time ! ", 5000),
        "echo " + repeated("{a,b}", 40), calls + "f39", repeated("a", shell::longest_script + 1)}) {
    INFO(command.substr(0, 40));
    CHECK(world.run(command).verdict == Verdict::revalidation_required);
  }
}

}  // namespace babelci::test
