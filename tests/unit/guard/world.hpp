#pragma once

#include <map>
#include <set>

#include "guard/decide.hpp"
#include "support/catch.hpp"

namespace babelci::test {

class FakeDisk final : public shell::Disk {
 public:
  std::set<std::string> files;
  std::map<std::string, std::string> links;

  Kind kind(const std::string& path) const override {
    const std::string real = shell::resolve(path, *this);
    if (files.contains(real)) return Kind::file;
    return list(real).empty() ? Kind::absent : Kind::folder;
  }

  std::optional<std::string> link(const std::string& path) const override {
    const auto found = links.find(path);
    return found == links.end() ? std::nullopt : std::optional(found->second);
  }

  std::vector<std::string> list(const std::string& folder) const override {
    const std::string real = shell::resolve(folder, *this);
    std::set<std::string> names;
    for (const std::string& file : files) {
      const std::string_view below = shell::inside(real, file).value_or("");
      if (!below.empty()) names.emplace(below.substr(0, below.find('/')));
    }
    return {names.begin(), names.end()};
  }
};

/// A small project, a state and a clock, all in memory.
struct GuardWorld {
  static constexpr const char* root = "/home/me/project";

  explicit GuardWorld(std::string_view contract_text)
      : contract(must(guard::read_contract(parsed(contract_text)))) {
    for (const char* const file :
         {"NOTICE", "README.md", "src/main.c", "store/schema.sql", "store/ledger/001.sql",
          "keys/site.pem", "build/app", "template/a.txt", ".babel/state/journal.db"}) {
      disk.files.insert(shell::beneath(root, file));
    }
    disk.files.insert({"/tmp/x", "/backup/store/ledger/001.sql"});
    disk.links = {{shell::beneath(root, "shortcut"), "store/ledger"},
                  {shell::beneath(root, "dangling"), "store/ledger/new.sql"}};
    authorize();
  }

  void authorize() {
    record("authorized",
           {{"digest", contract.digest}, {"assumptions", json::Object{{"a", files}}}});
  }

  void record(std::string kind, json::Object data) {
    const guard::Event event{++seq, now, std::move(kind), std::move(data)};
    REQUIRE(guard::apply(event, state, digest));
  }

  guard::Situation situation() {
    return {{root, root, "/home/me", disk}, state, now, [this](const auto&) { return files; }};
  }

  guard::Decision decide(const guard::Action& action, const guard::Terms& terms = {}) {
    return must(guard::decide(contract, action, situation(), terms));
  }
  guard::Decision run(std::string command) {
    return decide(guard::shell_action(std::move(command)));
  }
  guard::Decision call(std::string tool, std::string_view input) {
    return decide({std::move(tool), parsed(input)});
  }

  guard::Contract contract;
  FakeDisk disk;
  guard::MemoryStore state;
  guard::StateDigest digest;
  std::string files = "one";  ///< Stands for the digest of any watched files.
  std::int64_t now = 1000;
  std::int64_t seq = 0;
};

}  // namespace babelci::test
