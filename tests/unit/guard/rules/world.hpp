#pragma once

#include "guard/rules/decide.hpp"
#include "guard/rules/entries.hpp"
#include "guard/store/project_guard.hpp"
#include "support/catch.hpp"
#include "support/fake_disk.hpp"
#include "support/fake_workspace.hpp"

namespace babelci::test {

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
    workspace.repository = root;
    authorize();
  }

  void authorize() { record(guard::entry::authorized({contract.digest, {{"a", files}}})); }

  void record(guard::Entry entry) {
    const guard::Event event{++seq, now, entry.kind, std::move(entry.data)};
    REQUIRE(guard::apply(event, state, digest));
  }

  guard::Situation situation() {
    return {{root, root, "/home/me", disk, {}, &workspace},
            app::installation(),
            state,
            now,
            [this](const auto&) { return files; }};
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
  FakeWorkspace workspace;
  guard::MemoryStore state;
  guard::StateDigest digest;
  std::string files = "one";  ///< Stands for the digest of any watched files.
  std::int64_t now = 1000;
  std::int64_t seq = 0;
};

}  // namespace babelci::test
