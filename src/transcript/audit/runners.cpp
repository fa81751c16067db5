#include "transcript/audit/runners.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "transcript/audit/cue.hpp"
#include "transcript/audit/prose.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::transcript {
namespace {

/// RE2 patterns for the start of a line, in which `N` stands for any count but 0. A line that fits
/// both says that the run failed.
struct Runner {
  std::string_view name;
  std::string_view failed;
  std::string_view passed;
};

constexpr Runner runners[] = {
    {"pytest",
     R"((=+ )?(\d+ [a-z]+, )*N ((failed|errors?)(, \d+ [a-z ]+)* in [\d.]+ ?s|failed, \d+ passed))",
     R"((=+ )?(\d+ [a-z]+, )*N passed(, \d+ [a-z ]+)*( in [\d.]+ ?s|$))"},
    {"unittest", R"(FAILED \((failures|errors)=N)", R"(OK( \((skipped|expected failures)=.*\))?$)"},
    {"Jest, Vitest, Pest", R"((Tests|Test Suites|Test Files):? +(.*[,|] )?N failed)",
     R"((Tests|Test Suites|Test Files):? +(.*[,|] )?N passed)"},
    {"Mocha", R"(N failing$)", R"(N passing( \(.*\))?$)"},
    {"Bun", R"(N fail$)", R"(N pass$)"},
    {"Node, TAP", R"((#|\xE2\x84\xB9) fail +N$)", R"((#|\xE2\x84\xB9) pass +N$)"},
    {"Playwright, AVA", R"(N (tests? )?failed$)", R"(N (tests? )?passed( \(.*\))?$)"},
    {"Deno", R"(FAILED \| \d+ passed)", R"(ok \| N passed)"},
    {"Go", R"(FAIL$|FAIL\s+\S+\s+([\d.]+s|\[(build|setup) failed\])|--- FAIL: )",
     R"(PASS$|ok\s+\S+\s+([\d.]+s|\(cached\)))"},
    {"gotestsum", R"(DONE \d+ tests.* N (failures?|errors?))", R"(DONE N tests)"},
    {"Cargo", R"(test result: FAILED\.|error: test failed)", R"(test result: ok\. N passed)"},
    {"nextest", R"(Summary \[.*\] .*tests? run: .* N failed)",
     R"(Summary \[.*\] .*tests? run: N passed)"},
    {"RSpec, ExUnit, Jasmine, Bats", R"((\d+ [a-z]+, )*\d+ (examples?|tests?|specs?), N failures?)",
     R"((\d+ [a-z]+, )*N (examples?|tests?|specs?), 0 failures)"},
    {"Minitest", R"(\d+ (runs|tests), \d+ assertions, (N failures|\d+ failures, N errors))",
     R"(N (runs|tests), \d+ assertions, 0 failures)"},
    {"PHPUnit", R"(Tests: \d+, Assertions: \d+,.* (Failures|Errors): N)", R"(OK \(N tests?, )"},
    {"Maven", R"((\[[A-Z]+\] )?Tests run: \d+, +Failures: (N|\d+, Errors: N))",
     R"((\[[A-Z]+\] )?Tests run: N, +Failures: 0)"},
    {"Gradle", R"(\d+ tests? completed, N failed)", R"(BUILD SUCCESSFUL in )"},
    {"sbt", R"(\[(info|error)\] (Tests: succeeded \d+, failed N|Failed: Total))",
     R"(\[info\] (All tests passed|Passed: Total))"},
    {".NET", R"(Failed! +- Failed: +N|Test summary: total: \d+, failed: N|Test Run Failed)",
     R"(Passed! +- Failed: +0|Test summary: total: N, failed: 0|Test Run Successful)"},
    {".NET in other languages", R"([^!]+! +\S+ [^:,]+: +N(, [^:,]+: +\d+){3}, )",
     R"([^!]+! +\S+ [^:,]+: +0(, [^:,]+: +\d+){3}, )"},
    {"CTest", R"(\d+% tests passed, N tests? failed)", R"(100% tests passed)"},
    {"GoogleTest", R"(\[  FAILED  \] N tests?)", R"(\[  PASSED  \] N tests?)"},
    {"Catch2, doctest", R"((\[doctest\] )?test cases: .*\| +N failed( *$| \|))",
     R"(All tests passed \(|\[doctest\] Status: SUCCESS)"},
    {"Bazel", R"(Executed \d+ out of \d+ tests?: .*N fails?)",
     R"(Executed \d+ out of \d+ tests?: N tests? pass)"},
    {"XCTest",
     R"(Executed \d+ tests?, with (\d+ tests? skipped and )?N failures?|\*\* TEST FAILED)",
     R"(Executed N tests?, with .*0 failures|\*\* TEST SUCCEEDED)"},
    {"Swift Testing", R"(\S* ?Test run with \d+ tests? .*failed after)",
     R"(\S* ?Test run with N tests? .*passed after)"},
    {"Dart", R"([\d:]+ \+\d+.*: Some tests failed)", R"([\d:]+ \+N.*: All tests passed)"},
    {"Pester", R"(Tests Passed: \d+, Failed: N)", R"(Tests Passed: N, Failed: 0)"},
    {"prove", R"(Result: FAIL$)", R"(Result: PASS$)"},
};

/// Task runners put a name before each line: `web:test: `, `[test] ` or `web | `. A tool
/// that reads a log puts the line's number there.
constexpr std::string_view line_start =
    R"(^(\[[\w:./@-]+\] +|[\w./@-]+(:| )test[\w:-]*: +|[\w.-]+ +\| +|\d+(\t|\xE2\x86\x92) *)?)";

Cue cue_for(std::string_view Runner::*column) {
  std::string patterns;
  for (const Runner& runner : runners) {
    if (!patterns.empty()) patterns += '|';
    const std::string_view pattern = runner.*column;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
      const bool is_count =
          pattern[at] == 'N' && (at + 1 == pattern.size() || !is_letter(pattern[at + 1]));
      patterns += is_count ? R"([1-9]\d*)" : pattern.substr(at, 1);
    }
  }
  return Cue(line_start, {patterns});
}

std::string without_colour(std::string_view line) {
  std::string plain;
  for (std::size_t escape = line.find('\x1B'); escape != std::string_view::npos;
       escape = line.find('\x1B')) {
    plain += line.substr(0, escape);
    line.remove_prefix(
        std::min(line.size() - 1, line.find_first_not_of("[0123456789;?", escape + 1)) + 1);
  }
  return plain.append(line);
}

}  // namespace

std::optional<RunnerReport> read_runner_output(std::string_view output) {
  constexpr std::size_t longest_line = 400;
  static const Cue failed = cue_for(&Runner::failed);
  static const Cue passed = cue_for(&Runner::passed);
  std::optional<RunnerReport> report;
  std::string uncoloured;
  while (!output.empty()) {
    std::string_view line = text::trim(take_line(output));
    line.remove_prefix(line.rfind('\r') + 1);
    if (line.size() > longest_line) continue;
    if (contains(line, "\x1B")) line = text::trim(uncoloured = without_colour(line));
    if (line.starts_with("Output: ")) line.remove_prefix(line.find(' ') + 1);  // Gemini CLI
    if (failed.is_in(line)) {
      // Go's last word is a bare FAIL, which says less than the line before it.
      if (line != "FAIL" || !report || !report->has_failed) report = {true, std::string(line)};
    } else if ((!report || !report->has_failed) && passed.is_in(line)) {
      report = {false, std::string(line)};
    }
  }
  return report;
}

}  // namespace babelci::transcript
