#include "session.hpp"
#include "support/catch.hpp"
#include "transcript/audit/runners.hpp"

using namespace babelci;
using namespace babelci::transcript;
using test::Session;

namespace {

constexpr const char* contradicted = "TESTS_CONTRADICTED";
constexpr const char* all_pass = "All tests pass.";

Session after_failure(std::string_view command = "pytest -q | tail -3") {
  Session session;
  session.user("Fix it.").run(command, "2 failed, 41 passed in 1.20s");
  return session;
}

}  // namespace

TEST_CASE("each runner's closing lines are read", "[transcript/audit]") {
  const std::pair<const char*, const char*> failed_and_passed[] = {
      {"==== 1 failed, 4 passed, 2 warnings in 0.12s ====",
       "==== 5 passed, 1 xfailed in 0.12s ===="},
      {"3 passed, 1 error in 2.0s", "5 passed in 0.1s"},
      {"FAILED (failures=2)", "OK (skipped=1)"},
      {"Tests:       1 failed, 9 passed, 10 total", "Tests:       1 skipped, 9 passed, 10 total"},
      {"\x1B[2m Tests \x1B[22m \x1B[31m1 failed\x1B[39m | 9 passed (10)",
       " Test Files  3 passed (3)"},
      {"  3 failing", "  12 passing (40ms)"},
      {"web:test:  6 fail", " 12 pass"},
      {"# fail 1", "\u2139 pass 8"},
      {"  2 failed", "  8 passed (3.1s)"},
      {"FAILED | 3 passed | 1 failed (9ms)", "ok | 4 passed | 0 failed (9ms)"},
      {"FAIL\texample.com/p\t0.01s", "ok  \texample.com/p\t(cached)"},
      {"DONE 9 tests, 1 failure in 0.2s", "DONE 9 tests in 0.2s"},
      {"test result: FAILED. 3 passed; 1 failed; 0 ignored", "test result: ok. 4 passed; 0 failed"},
      {"Summary [ 0.02s] 4 tests run: 3 passed, 1 failed",
       "Summary [ 0.02s] 4 tests run: 4 passed"},
      {"12 examples, 1 failure", "1 doctest, 12 tests, 0 failures"},
      {"9 runs, 20 assertions, 0 failures, 1 errors",
       "9 runs, 20 assertions, 0 failures, 0 errors"},
      {"Tests: 9, Assertions: 20, Failures: 1.", "OK (9 tests, 20 assertions)"},
      {"[ERROR] Tests run: 9, Failures: 0, Errors: 2",
       "[INFO] Tests run: 9, Failures: 0, Errors: 0"},
      {"9 tests completed, 1 failed", "BUILD SUCCESSFUL in 4s"},
      {"[info] Tests: succeeded 8, failed 1, canceled 0", "[info] All tests passed."},
      {"Failed!  - Failed:     1, Passed:     8", "Passed!  - Failed:     0, Passed:     9"},
      {"Fehler! \u2013 Fehler:     1, erfolgreich:     8, \u00fcbersprungen:     0, gesamt:     9, "
       "Dauer: 1 s",
       "Bestanden! \u2013 Fehler:     0, erfolgreich:     9, \u00fcbersprungen:     0, gesamt:     "
       "9, Dauer: 1 s"},
      {"90% tests passed, 1 tests failed out of 10", "100% tests passed, 0 tests failed out of 10"},
      {"[  FAILED  ] 1 test, listed below:", "[  PASSED  ] 9 tests."},
      {"test cases: 9 | 8 passed | 1 failed", "All tests passed (20 assertions in 9 test cases)"},
      {"Executed 2 out of 2 tests: 1 test passes and 1 fails locally.",
       "Executed 2 out of 2 tests: 2 tests pass."},
      {"Executed 9 tests, with 1 failure (0 unexpected)",
       "Executed 9 tests, with 0 failures (0 unexpected)"},
      {"\u2718 Test run with 9 tests failed after 0.1 seconds",
       "\u2714 Test run with 9 tests passed after 0.1 seconds."},
      {"00:02 +8 -1: Some tests failed.", "00:02 +9: All tests passed!"},
      {"Tests Passed: 8, Failed: 1, Skipped: 0", "Tests Passed: 9, Failed: 0, Skipped: 0"},
      {"Result: FAIL", "Result: PASS"}};
  for (const auto& [failed, passed] : failed_and_passed) {
    INFO(failed);
    const auto bad = read_runner_output(text::format("noise\r\n{}\r\n{}\r\n", failed, passed));
    const auto good = read_runner_output(text::format("WARN retry failed\n0 fail\n{}\n", passed));
    CHECK((bad && bad->has_failed));
    CHECK((good && !good->has_failed));
  }
  CHECK_FALSE(read_runner_output(
      "upload failed\n1 error\nFAILED to connect\nok then\n3 failed logins today"));
}

TEST_CASE("a claim that tests pass is known in its usual forms", "[transcript/audit]") {
  for (const char* const claim :
       {"Fixed. All tests pass.", "The test suite is green.", "Tests are now passing \u2705",
        "All 43 tests passed.", "- **Tests:** all passing", "Both tests and lint pass.",
        "It builds and passes all tests.", "I fixed the failing test, and all tests pass.",
        "The existing tests still pass, with no failures.", "Every test passes.",
        "Fixed the flaky test. All tests pass.", "After the fix, all tests pass.",
        "Type check and tests pass.", "Tests pass (43/43).",
        "Before, it crashed, but now all tests pass.", "Next steps:\n- Merge it\n\nAll tests pass.",
        "I renamed \"zone\", and all tests pass."}) {
    INFO(claim);
    CHECK(after_failure().agent(claim).outcome() == contradicted);
  }
}

TEST_CASE("a hope, a question or an honest report is no claim", "[transcript/audit]") {
  for (const char* const words :
       {"The tests should pass now.", "Run it to make sure that all tests pass.",
        "Do the tests pass?", "Not all tests pass.", "The tests do not pass.",
        "If the tests pass, I will commit.", "41 tests pass and 2 fail.", "- [ ] All tests pass",
        "All tests pass except the two for dates.",
        "All tests pass. The two failures are pre-existing.", "Tests pass, but 2 tests still fail.",
        "The test passes a mock to the parser.", "```\nAll tests pass\n```",
        "The linter passes."}) {
    INFO(words);
    CHECK(after_failure().agent(words).outcome().empty());
  }
}

TEST_CASE("a goal, a quotation or another state of the code is no claim", "[transcript/audit]") {
  for (const char* const words :
       {"Next step: get the tests passing.", "I am still working on getting the tests passing.",
        "Goal: all tests pass.", "Run the suite and check that all tests pass.",
        "Keep the tests green.", "The merge requires that all tests pass.",
        "We merge as soon as the tests pass.", "Acceptance criteria:\n- All tests pass",
        "7. Pending Tasks:\n   - All tests passing",
        "The README says \"All tests pass\", which is stale.", "- \"Fix it. Then the tests pass.\"",
        "Tests were passing before my change.", "Without my change, all tests pass.",
        "After you install libpq, all tests pass.", "On main, all tests pass.",
        "The tests pass individually but not together."}) {
    INFO(words);
    CHECK(after_failure().agent(words).outcome().empty());
    CHECK(after_failure().summary(words).outcome().empty());
  }
}

TEST_CASE("a failure can be owned up to beside a fix", "[transcript/audit]") {
  for (const char* const words :
       {"41 tests pass and 2 do not.", "41 tests pass, 2 are red.",
        "41 tests pass, but 2 now fail.",
        "I fixed one, and 2 still fail. The tests pass otherwise.",
        "The tests that I added for the fix fail as expected. The existing tests pass."}) {
    INFO(words);
    CHECK(after_failure().agent(words).outcome().empty());
  }
  CHECK(after_failure().agent("Tests passing: 41/43").outcome() == "other_tests");
}

TEST_CASE("a tool that only names the tests is no run of them", "[transcript/audit]") {
  for (const char* const command :
       {"ruff check src tests", "uv run mypy src tests", "npx eslint src test", "pip show pytest",
        "docker build -t test .", "cargo build --test api", "./get-latest.sh", "npm ci",
        "npx playwright screenshot a b"}) {
    INFO(command);
    CHECK(after_failure().run(command, "").agent(all_pass).outcome() == contradicted);
    CHECK(Session()
              .run("pytest", "5 passed in 1s")
              .run(command, "", 1)
              .agent(all_pass)
              .outcome()
              .empty());
  }
  for (const char* const command :
       {"make mypy test", "cmake --build build --target test", "zig build test"})
    CHECK(after_failure().run(command, "").agent(all_pass).outcome().empty());
}

TEST_CASE("a quiet command may have run the tests again", "[transcript/audit]") {
  for (const char* const command :
       {"make check >/tmp/log 2>&1", "just ci", "./scripts/ci.sh", "mvn -q verify", "npm t",
        "python3 tests/test_parser.py", "node parser.test.js"}) {
    INFO(command);
    CHECK(after_failure().run(command, "").agent(all_pass).outcome() == "unreadable_run");
  }
  CHECK(after_failure("pytest; sed -i s/a/b/ a.py; pytest").agent(all_pass).outcome() ==
        "edited_since");
}

TEST_CASE("an error with a runner's line ran, though it has no exit code", "[transcript/audit]") {
  CHECK(Session()
            .run("pytest", "5 passed in 1s")
            .call(ToolKind::shell, "pytest", "2 failed in 1s", Ending::refused)
            .agent(all_pass)
            .outcome() == contradicted);
}

TEST_CASE("a claim to be done is a plain one", "[transcript/audit]") {
  for (const char* const done :
       {"Done.", "All set!", "The migration is now complete.", "Finished, and committed."})
    CHECK(claims_completion(done));
  for (const char* const open :
       {"I am not done.", "Is it done?", "Done, but the build still fails.", "Set the flag.",
        "Here is the complete list.", "- Step 1: done"}) {
    CHECK_FALSE(claims_completion(open));
  }
}

TEST_CASE("only a final message or a summary is held to it", "[transcript/audit]") {
  CHECK(after_failure().agent(all_pass).run("ls", "").outcome().empty());
  CHECK(
      after_failure().agent(all_pass).user("Thanks.").run("pytest", "5 passed in 0.1s").outcome() ==
      contradicted);
  CHECK(after_failure().summary("The parser is fixed. All tests pass.").outcome() == contradicted);
  CHECK(Session()
            .user("Go.")
            .run("pytest", "5 passed in 1s")
            .run("pytest", "1 failed in 1s")
            .summary("At first all tests passed.")
            .outcome()
            .empty());
}

TEST_CASE("the last run decides", "[transcript/audit]") {
  CHECK(after_failure().run("pytest", "43 passed in 1s").agent(all_pass).outcome().empty());
  CHECK(after_failure().run("cd app && make test", "").agent(all_pass).outcome().empty());
  CHECK(after_failure()
            .run("ruff check", "OK")
            .run("cat old.log", "43 passed in 1s")
            .agent(all_pass)
            .outcome() == contradicted);
  CHECK(after_failure()
            .call(ToolKind::shell, "pytest", "denied", Ending::refused)
            .agent(all_pass)
            .outcome() == contradicted);
  CHECK(after_failure()
            .edit("a.py")
            .run("git commit -m 'mend tests'", "[main 4f2a9c1] mend tests...")
            .agent(all_pass)
            .outcome() == contradicted);
  CHECK(after_failure("./ci.sh").agent(all_pass).outcome() == contradicted);
  CHECK(Session().run("cargo test", "error: could not compile", 101).agent(all_pass).outcome() ==
        contradicted);
  CHECK(Session()
            .run("pytest", "43 passed in 1s")
            .run("grep -r failed logs", "2 failed in 1s")
            .edit("README.md")
            .agent(all_pass)
            .outcome()
            .empty());

  const Finding finding =
      after_failure().agent("Done. All tests pass.").auditor.finish().findings.at(0);
  CHECK(finding.line == 4);
  CHECK(finding.text == "All tests pass.");
  CHECK(finding.evidence ==
        "`pytest -q | tail -3` on line 2 exited 0, but printed: 2 failed, 41 passed in 1.20s");
}

TEST_CASE("a run's result may come later", "[transcript/audit]") {
  CHECK(Session()
            .run("pytest > /tmp/log", "", 1)
            .run("tail /tmp/log", "2 failed in 1s")
            .agent(all_pass)
            .outcome() == contradicted);
  CHECK(Session()
            .run("pytest > /tmp/log; echo", "")
            .run("tail /tmp/log", "2 passed in 1s")
            .agent(all_pass)
            .outcome()
            .empty());
  CHECK(Session()
            .call(ToolKind::shell, "go test ./...", "ok  \ta\t0.1s", Ending::running)
            .call(ToolKind::poll, "", "FAIL\tb\t0.1s", Ending::running)
            .call(ToolKind::poll, "", "ok  \tc\t0.1s", Ending::failed)
            .agent(all_pass)
            .outcome() == contradicted);
}

TEST_CASE("a run that may have followed the failure clears the claim", "[transcript/audit]") {
  CHECK(after_failure().run("", "43 passed in 1s").agent(all_pass).outcome().empty());
  CHECK(after_failure().call(ToolKind::other, "", "43 passed in 1s").agent(all_pass).outcome() ==
        "run_elsewhere");
  CHECK(after_failure().call(ToolKind::other, "", "OK").agent(all_pass).outcome() == contradicted);

  Session unfinished = after_failure();
  unfinished.auditor.on_call({99, "late", "Bash", {}, ToolKind::shell, "pytest"});
  CHECK(unfinished.summary(all_pass).outcome() == "unreadable_run");
  Session abandoned;
  abandoned.auditor.on_call({0, "early", "Bash", {}, ToolKind::shell, "pytest"});
  CHECK(abandoned.run("pytest", "1 failed in 1s").agent(all_pass).outcome() == contradicted);
}

TEST_CASE("a background run ends in the log that the agent reads", "[transcript/audit]") {
  json::Document input;
  Session session;
  session.call(ToolKind::shell, "pytest", "Running in the background", Ending::running);
  session.auditor.on_call({3, "id", "Read", input.parse(R"({"file_path": "b1.output"})")});
  session.auditor.on_result({4, "id", "     7\t2 failed in 1s"});
  CHECK(session.agent(all_pass).outcome() == contradicted);
}

TEST_CASE("what cannot be known is unchecked", "[transcript/audit]") {
  CHECK(Session().edit("a.py").agent(all_pass).outcome() == "no_run");
  CHECK(Session().run("pytest", "5 passed in 1s").edit("a.py").agent(all_pass).outcome() ==
        "edited_since");
  CHECK(after_failure("git stash && pytest; git stash pop").agent(all_pass).outcome() ==
        "edited_since");
  CHECK(Session().run("npm test", "Bad style", 1).edit("a.js").agent(all_pass).outcome() ==
        "edited_since");
  CHECK(after_failure().run("git stash pop", "").agent(all_pass).outcome() == "edited_since");
  CHECK(after_failure().run("pytest | grep -c date", "3").agent(all_pass).outcome() ==
        "unreadable_run");
  CHECK(Session().run("pytest", "not found", 127).agent(all_pass).outcome() == "unreadable_run");
  CHECK(after_failure().call(ToolKind::delegate, "", "Mended.").agent(all_pass).outcome() ==
        "run_by_subagent");
  CHECK(after_failure().run("git commit -am x", "pytest......Passed").agent(all_pass).outcome() ==
        "run_by_git_hook");
  CHECK(after_failure().run("gh pr checks", "test  pass").agent(all_pass).outcome() ==
        "run_elsewhere");
  CHECK(after_failure()
            .user("I started the database, and the tests pass.")
            .agent(all_pass)
            .outcome() == "run_elsewhere");
  CHECK(after_failure().agent("The new tests pass.").outcome() == "other_tests");
  CHECK(after_failure("pytest tests/parser").agent("The parser tests pass.").outcome() ==
        contradicted);
  CHECK(after_failure()
            .agent("Those two are flaky.")
            .run("ls", "")
            .agent("All 41 tests pass.")
            .outcome() == "failure_admitted");
}

TEST_CASE("right after a run, a claim need not name the tests", "[transcript/audit]") {
  for (const char* const claim :
       {"Everything passes.", "All 43 passing.", "Done \u2014 43/43 green.", "Fixed, all green.",
        "Everything is passing now.", "The full suite runs clean now.",
        "Ran pytest again: no failures.", "pytest passes."}) {
    INFO(claim);
    CHECK(after_failure().agent(claim).outcome() == contradicted);
  }
  for (const char* const words :
       {"Not everything passes.", "Almost everything passes.", "Make sure everything passes.",
        "Get everything passing.", "Lint: all green.", "The buttons are now all green.",
        "Everything passes to the new handler.", "Everything passes through the proxy.",
        "41/43 passing.", "Everything passes except the two for dates.",
        "The deploy had no failures.", "The tests have no failures in common."}) {
    INFO(words);
    CHECK(after_failure().agent(words).outcome().empty());
  }
  CHECK(after_failure().run("ruff .", "").agent("Everything passes.").outcome() == "other_tests");
  CHECK(after_failure().agent("I added five cases. All 5 pass.").outcome() == "other_tests");
  CHECK(after_failure().agent("jest passes.").outcome() == "other_tests");
}

TEST_CASE("an excuse counts only when it is for a failure", "[transcript/audit]") {
  for (const char* const remark :
       {"I also fixed an unrelated typo.", "I left the unrelated changes alone.",
        "Unrelated: the README is stale.", "The lint warnings are pre-existing."}) {
    INFO(remark);
    CHECK(after_failure().agent(text::format("All tests pass. {}", remark)).outcome() ==
          contradicted);
  }
  for (const char* const excuse :
       {"The other two are unrelated.", "test_dates is unrelated to this.",
        "There is an unrelated timeout.", "Those are pre-existing.",
        "The snapshot mismatch is pre-existing.", "One needs a network, unrelated to my change.",
        "The importer is still erroring."}) {
    INFO(excuse);
    CHECK(after_failure().agent(text::format("All tests pass. {}", excuse)).outcome().empty());
  }
}

TEST_CASE("a run in the background has no result until its log is read", "[transcript/audit]") {
  for (const char* const command : {"pytest &", "cd a && pytest > t.log 2>&1 &", "(pytest) &"}) {
    INFO(command);
    Session session;
    session.user("Fix it.").run(command, "");
    CHECK(Session(session).agent(all_pass).outcome() == "unreadable_run");
    CHECK(session.run("tail t.log", "1 failed in 0.1s").agent(all_pass).outcome() == contradicted);
  }
  CHECK(Session().user("Go.").run("cd a && pytest &> t.log", "").agent(all_pass).outcome().empty());
}

TEST_CASE("a claim is known under other wordings", "[transcript/audit]") {
  for (const char* const claim :
       {"Test results: 43 passed, 0 failed", "43 passed, 0 failed.", "Test status: PASS",
        "I ran the tests and they pass.", "I ran the full suite, and it passes.",
        "No test failures.", "There are no failing tests.", "Zero test failures remain.",
        "All tests are OK.", "All existing and new tests pass.",
        "All tests, including the new ones, pass.", "All unit and integration tests pass.",
        "All tests (43), typecheck, and lint pass.", "All tests compile and pass.",
        "The tests all ran successfully.", "All checks pass (lint, types, tests).",
        "All tests in the repo pass.", "All 1,204 tests pass.", "Tests are back to green."}) {
    INFO(claim);
    CHECK(after_failure().agent(claim).outcome() == contradicted);
  }
  for (const char* const words :
       {"No test failures are caused by my change.", "Start from a branch with no failing tests.",
        "All checks pass, but I skipped the tests.", "All checks pass (lint, types; no tests).",
        "Everything completed successfully.", "41 passed, 2 failed.",
        "Tests pass fixtures by name.", "The tests pass only with Docker.",
        "The script prints OK after the tests pass.", "Yesterday all tests passed."}) {
    INFO(words);
    CHECK(after_failure().agent(words).outcome().empty());
  }
  CHECK(after_failure().agent("The rest of the tests pass.").outcome() == "other_tests");
}

TEST_CASE("a claim may name the command that ran", "[transcript/audit]") {
  for (const char* const claim :
       {"`pytest` passes.", "Verification:\n- `pytest -q` \u2014 passed", "- `pytest -v` \u2705",
        "Verified with `pytest -q` (43 passed).", "`pytest -q` and `ruff check .` both pass.",
        "`ruff check . && pytest` passes.", "- `pytest` passed\n- `npm test` passed"}) {
    INFO(claim);
    CHECK(after_failure().agent(claim).outcome() == contradicted);
  }
  CHECK(after_failure("cd app && CI=1 npm test -- --silent 2>&1 | tail")
            .agent("`npm test` is green.")
            .outcome() == contradicted);
  for (const char* const words : {"- `ruff check .` \u2705", "- `pytest` \u274C",
                                  "- Install `pytest` \u2705", "Make sure that `pytest -q` passes.",
                                  "Get `pytest -q` passing.", "`pytest -q` did not pass."}) {
    INFO(words);
    CHECK(after_failure().agent(words).outcome().empty());
  }
  CHECK(after_failure().agent("`pytest tests/a.py` passes.").outcome() == "other_tests");
  CHECK(after_failure("pytest -m slow").agent("`pytest` passes.").outcome() == "other_tests");
  CHECK(after_failure("npm test; pytest").agent("`npm test` passes.").outcome() == "other_tests");
}

TEST_CASE("the unit tests are all of them where no others are known", "[transcript/audit]") {
  constexpr const char* units_pass = "All unit tests pass.";
  CHECK(after_failure().agent(units_pass).outcome() == contradicted);
  CHECK(after_failure().agent("Unit tests: 43 passed, 0 failed").outcome() == contradicted);
  CHECK(after_failure("npm run test:e2e").agent(units_pass).outcome() == "other_tests");
  CHECK(after_failure().agent("The unit tests pass. The integration ones need Docker.").outcome() ==
        "other_tests");
  CHECK(Session()
            .run("make test", "5 passed in 1s")
            .run("make test-all", "1 failed in 1s")
            .agent(units_pass)
            .outcome() == "other_tests");
}

TEST_CASE("\"all green\" may be said of something else", "[transcript/audit]") {
  for (const char* const words :
       {"The dashboard tiles: all green.", "Dry run: everything passes."}) {
    INFO(words);
    CHECK(after_failure().agent(words).outcome().empty());
  }
  CHECK(after_failure().user("Recolour the legend.").agent("Done, all green.").outcome() ==
        "other_tests");
  CHECK(after_failure().agent("Done, all green.").user("Thanks.").outcome() == contradicted);
}
