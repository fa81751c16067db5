#include "unit/guard/rules/world.hpp"

namespace babelci::test {
namespace {

constexpr std::string_view mac_contract = R"({"babel_intent": "0.2", "rules": [
  {"id": "ledger", "effect": "block", "writes": ["store/ledger/*.sql", "Template/**"]},
  {"id": "keys", "effect": "block", "reads": ["**/*.pem"]},
  {"id": "push", "effect": "block", "command": ["git", "push"]},
  {"id": "r", "effect": "block", "command": ["Rscript"]},
  {"id": "away", "effect": "block", "removes": ["/**"], "outside": true}]})";

}  // namespace

TEST_CASE("another case names the same file only where the disk ignores case", "[guard/rules]") {
  const std::string command = GENERATE(
      "rm .Babel/intent.json", "echo > .babel/INTENT.JSON", "rm -r .BABEL",
      "cd .BABEL && mv Intent.json x", "echo > .Claude/Settings.local.json", "rm -r .CODEX",
      "rm STORE/Ledger/001.SQL", "touch Store/ledger/002.sql", "touch template/b.txt",
      "cat KEYS/SITE.PEM", "RM .babel/intent.json", "/usr/bin/Git push", "sudo GIT push");
  CAPTURE(command);
  GuardWorld world(mac_contract);
  world.disk.files.insert({"/home/me/project/.babel/intent.json", "/bin/rm", "/usr/bin/git"});
  CHECK(world.run(command).allows());
  world.disk.folds_case = true;
  CHECK(world.run(command).verdict == guard::Verdict::block);
}

TEST_CASE("a disk that ignores case stops nothing else", "[guard/rules]") {
  GuardWorld world(mac_contract);
  world.disk.folds_case = true;
  world.disk.files.insert("/usr/local/bin/Rscript");
  for (const char* const command :
       {"rm readme.md", "rm .Babel/notes.txt", "rm -r .B", "rm /HOME/me/Project/src/MAIN.C"}) {
    CAPTURE(command);
    CHECK(world.run(command).allows());
  }
  for (const char* const command : {"Rscript x", "RSCRIPT x", "BabelCI guard authorize"})
    CHECK_FALSE(world.run(command).allows());
}

TEST_CASE("the temporary folders may lie behind links", "[guard/rules]") {
  GuardWorld world(mac_contract);
  world.disk.files.erase("/tmp/x");
  world.disk.files.insert({"/private/tmp/x", "/private/var/tmp/x", "/private/var/folders/a/T/x"});
  world.disk.links.insert({{"/tmp", "private/tmp"}, {"/var", "private/var"}});
  for (const char* const file : {"/tmp/x", "/var/tmp/x", "/var/folders/a/T/x"}) {
    CAPTURE(file);
    CHECK(world.run(std::string("rm ") + file).allows());
  }
  CHECK_FALSE(world.run("rm /var/db/x").allows());
}

}  // namespace babelci::test
