#include "guard/rules/breaches.hpp"
#include "properties.hpp"
#include "support/fake_disk.hpp"
#include "targets.hpp"

namespace babelci::fuzz {

void try_diff(std::string_view bytes) {
  const json::Value document = required(json::parse(R"({"babel_intent": "0.2", "packs": ["tests"],
      "rules": [{"id": "frozen", "effect": "block", "writes": ["db"], "existing": true},
                {"id": "debug", "effect": "warn", "adds": ["debug"]}]})"),
                                        "the rules are JSON");
  const std::vector<guard::Rule> rules = guard::visible_rules(
      required(guard::read_contract(document), "the rules are a contract"), true, "main");

  const std::vector<guard::ChangedFile> files = guard::read_diff(bytes, "/p");
  std::size_t size = 0;
  for (const guard::ChangedFile& file : files) {
    for (const guard::ChangedFile::Line& line : file.added) size += line.text.size();
    for (const guard::ChangedFile::Line& line : file.removed) size += line.text.size();
  }
  require(size <= bytes.size(), "no line is kept twice");

  const test::FakeDisk disk;
  const shell::Surroundings around{"/p", "/p", "/home/me", disk};
  guard::PathMatcher paths(around);
  for (const guard::Breach& breach : guard::breaches_in(files, rules, paths))
    require_printable(breach.describe("/p"));
}

}  // namespace babelci::fuzz
