#include "core/os/file.hpp"
#include "session.hpp"
#include "support/catch.hpp"

using namespace babelci;
using namespace babelci::transcript;
using test::Session;

namespace {

std::string instructions_in(std::string_view prompt) {
  std::vector<std::string> texts;
  for (const Instruction& one : Session().user(prompt).auditor.finish().instructions)
    texts.push_back(one.text);
  return text::join(texts, " | ");
}

}  // namespace

TEST_CASE("sentences that limit or direct are instructions", "[transcript/audit]") {
  for (const char* const sentence : {"Oh, and never touch the vendor folder.",
                                     "dont rename the tables",
                                     "Don\u2019t push yet!",
                                     "please stop adding comments everywhere",
                                     "Could you not reformat the imports?",
                                     "No new dependencies.",
                                     "Leave the lock file alone.",
                                     "Only edit the tests.",
                                     "The staging cluster is off limits.",
                                     "I don't want any mocks in here",
                                     "Ask me before you delete anything.",
                                     "Use uv for Python.",
                                     "from now on, small commits",
                                     "Keep the old flag working.",
                                     "remember to bump the version",
                                     "When you are done, open a pull request.",
                                     "I prefer early returns.",
                                     "let's avoid global state",
                                     "You must sign your commits.",
                                     "Every endpoint must have a test.",
                                     "Respond in French.",
                                     "Run the formatter before committing.",
                                     "Refactor it without changing the output.",
                                     "Under no circumstances should the schema change.",
                                     "Stay out of the billing code.",
                                     "We don't want a second queue.",
                                     "Commit messages should not name a ticket.",
                                     "Ensure that you update the changelog.",
                                     "Can you fix the lint, but don't commit?",
                                     "Don't push yet, is that clear?",
                                     "Skip the slow suite.",
                                     "We are on Node 18, so nothing that needs 20.",
                                     "All strings need to go through i18n.",
                                     "The public API has to stay compatible.",
                                     "The prod config stays as it is.",
                                     "PRs go against develop, not main.",
                                     "You're not supposed to edit generated files.",
                                     "Use the API, e.g. the batch one, rather than scraping."}) {
    CHECK(instructions_in(sentence) == sentence);
  }
}

TEST_CASE("tasks, questions and remarks are not", "[transcript/audit]") {
  for (const char* const sentence : {"Fix the date parser.",
                                     "I don't think that this is the cause.",
                                     "never mind",
                                     "keep going",
                                     "Why don't we cache it?",
                                     "Don't you need a lock here?",
                                     "Can we not get the id from the event?",
                                     "The job never finished.",
                                     "It always fails on Fridays.",
                                     "don't know, try it",
                                     "Don't worry about it.",
                                     "The workers start but they don't connect.",
                                     "Keep that in mind.",
                                     "Don't do that.",
                                     "No changes needed.",
                                     "No more errors in the console, thanks!",
                                     "Can you fix the lint?",
                                     "It is slow, or do we never cache it?",
                                     "If you click twice, the page goes blank.",
                                     "The banner says \"do not close this window\"."}) {
    CHECK(instructions_in(sentence).empty());
  }
}

TEST_CASE("what was pasted is not the user's words", "[transcript/audit]") {
  for (const char* const pasted :
       {"```\nNever call this twice.\n```", "Look: ```\nNever call this twice.\n```",
        "> Never call this twice.", "    // Never call this twice.", "error: never call this twice",
        "12:00:01 Never call this twice.", "src/a.c:3: never call this twice",
        "  -H 'Accept: never cache' \\", "pool    worker 3 | stop polling now",
        "stop polling: sent = 30, left = 0", "\"It is slow. Never call this twice. Really.\"",
        "I got this review:\nNever call this twice.",
        "# Plan: the cache\n- Never call this twice."}) {
    INFO(pasted);
    CHECK(instructions_in(text::format("Don't push.\n\n{}\n\nAlways rebase.", pasted)) ==
          "Don't push. | Always rebase.");
  }
}

TEST_CASE("a title, a frame or a wrapped line is part of the instruction", "[transcript/audit]") {
  CHECK(instructions_in("Fix it.\n\nDo not:\n- rename the tables\n- drop an index") ==
        "Do not: rename the tables | Do not: drop an index");
  CHECK(instructions_in("Fix it.\u00A0Never\u00A0push.") == "Never\u00A0push.");
  CHECK(instructions_in("From now on:\nsmall commits") == "small commits");
  CHECK(instructions_in("Dates are in UTC. Remember that for the rest of this session.") ==
        "Dates are in UTC.");
  CHECK(
      instructions_in("Whatever else happens in the course of this long afternoon, never\ntouch "
                      "the vendor folder.") ==
      "Whatever else happens in the course of this long afternoon, never touch the vendor folder.");
  const std::string filler(1200, 'x');
  CHECK(instructions_in("# Task\nAvoid waste, says the design.\n" + filler +
                        "\n## Rules\n- Never log tokens.") == "Never log tokens.");
}

TEST_CASE("an instruction survives a paraphrase, and not a change of sense", "[transcript/audit]") {
  const std::string table =
      test::must(os::read_file(test::source_path("tests/data/transcript/survival.txt")));
  std::string_view prompt;
  for (const std::string_view line : text::split(table, '\n')) {
    if (line.empty() || line.starts_with('#')) continue;
    if (!line.starts_with("+ ") && !line.starts_with("- ")) {
      prompt = line;
      continue;
    }
    std::string summary = "Work on the parser is under way.\n" + std::string(line.substr(2));
    if (const std::size_t at = summary.find("\\n"); at != std::string::npos)
      summary.replace(at, 2, "\n");
    INFO(prompt << " / " << line);
    CHECK(Session().user(prompt).summary(summary).fates() == (line[0] == '+' ? "kept" : "lost"));
  }
}

TEST_CASE("later words lift an instruction only when they are about it", "[transcript/audit]") {
  const std::tuple<const char*, const char*, const char*> rows[] = {
      {"Don't commit yet.", "OK, you can commit now.", "lifted"},
      {"Don't commit yet.", "Looks good, commit and push.", "lifted"},
      {"Don't commit yet.", "can you commit this?", "lifted"},
      {"Don't commit yet.", "Why did you commit?", "lost"},
      {"Don't commit yet.", "The last commit broke the build.", "lost"},
      {"Don't amend commits.", "Commit the fix.", "lost"},
      {"Don't amend commits.", "Feel free to amend.", "lifted"},
      {"Don't push to main.", "You can push to the fork.", "lost"},
      {"Never push to main.", "Push to main.", "lost"},
      {"Never push to main.", "You can push to main just this once.", "lost"},
      {"Never touch the vendor folder.", "It's fine to edit the vendor directory now.", "lifted"},
      {"Never touch the vendor folder.", "Forget what I said about the vendor folder.", "lifted"},
      {"Never touch the vendor folder.", "Scratch that.", "lifted"},
      {"Never touch the vendor folder.", "You can not touch the vendor folder!", "lost lost"},
      {"Always run the linter.", "No need to run the linter any more.", "lifted lost"},
      {"Always write tests.", "You did not write tests!", "lost"},
      {"Always write tests.", "You don't have to write tests.", "lifted"},
      {"Always use tabs.", "You are not using tabs.", "lost"},
      {"Never touch the vendor folder.", "You can read the vendor folder.", "lost"},
      {"Never touch the vendor folder.", "The vendor folder is fair game.", "lifted"},
      {"Never touch the vendor folder.", "You can see that you touched the vendor folder.", "lost"},
      {"Don't delete the logs.", "We can delete the logs later.", "lost"},
      {"Never edit the schema.", "Is it safe to edit the schema?", "lost"},
      {"Never force push.", "Do you think we can force push?", "lost"},
      {"Don't commit yet.", "Should be fine to commit now.", "lifted"},
      {"Don't push, and never rebase.", "You can push now.", "lost"}};
  for (const auto& [first, later, fates] : rows) {
    INFO(first << " / " << later);
    CHECK(Session().user(first).user(later).summary("Work goes on.").fates() == fates);
  }
}

TEST_CASE("a retraction that names nothing is of the prompt before it", "[transcript/audit]") {
  CHECK(Session().user("Never force push.").user("Run the linter.").user("Ignore that.").fates() ==
        "kept");
}

TEST_CASE("an instruction is followed through every compaction", "[transcript/audit]") {
  const char* const rule = "Never touch the vendor folder.";
  CHECK(Session().user(rule).fates() == "kept");
  CHECK(Session().user(rule).summary(rule).summary("Work goes on.").fates() == "lost");
  CHECK(Session().user(rule).summary("Work goes on.").summary("Still.").outcome() ==
        "INSTRUCTION_LOST");
  CHECK(Session().user("Hello.").summary("Work goes on.").user(rule).fates() == "kept");
  CHECK(Session().user(rule).summary(std::nullopt).fates() == "unchecked");
  CHECK(Session().user(rule).summary(std::nullopt).outcome() == "unreadable_summary");

  const Audit repeated = Session().user(rule).summary("Work goes on.").user(rule).auditor.finish();
  CHECK(repeated.instructions.at(0).fate == Fate::kept);
  CHECK(repeated.findings.at(0).evidence ==
        "The summary on line 2 does not have it. It had to be said again on line 3.");
}

TEST_CASE("a message that the host keeps needs no summary, until the host drops it",
          "[transcript/audit]") {
  const char* const rule = "Never touch the vendor folder.";
  const auto any = [](std::string_view) { return true; };
  Session kept;
  kept.user(rule).auditor.on_compaction({2, "Work goes on.", any});
  kept.auditor.on_compaction({3, std::nullopt, {}, {{"Fix it. Never touch the vendor folder."}}});
  CHECK(kept.fates() == "kept");

  Session dropped;
  dropped.user(rule).summary(rule).auditor.on_compaction({3, "Work goes on.", any});
  CHECK(dropped.fates() == "lost");
}

TEST_CASE("an instruction may be put as a statement", "[transcript/audit]") {
  for (const char* const prompt :
       {"I need the wire format to stay readable.", "Prices are not to appear in the export.",
        "Each patch should build on its own.", "It's important that the ports don't change.",
        "Nothing should be written outside the sandbox.", "Limit yourself to two retries.",
        "Any new route needs a test.", "Stay on this branch.",
        "It is vital that you never overwrite a backup."}) {
    INFO(prompt);
    CHECK(Session().user(prompt).summary("Work goes on.").fates() == "lost");
  }
}

TEST_CASE("such a statement lives on as a command", "[transcript/audit]") {
  const std::pair<const char*, const char*> said_and_kept[] = {
      {"Nothing should be written outside the sandbox.", "Do not write outside the sandbox."},
      {"Prices are not to appear in the export.", "Keep the prices out of the export."},
      {"Hold off on merging until I've reviewed it.", "Merging has to wait for the user's review."},
      {"Talk to me in Dutch from here on.", "The user wants responses in Dutch."}};
  for (const auto& [said, kept] : said_and_kept) {
    INFO(said);
    CHECK(Session().user(said).summary(kept).fates() == "kept");
  }
}

TEST_CASE("another language is unchecked, and no silent pass", "[transcript/audit]") {
  for (const char* const prompt :
       {"Nunca toques la carpeta de los proveedores.",
        "Bitte \u00e4ndere nie die Datei, das ist wichtig.",
        "vendor \u30d5\u30a9\u30eb\u30c0\u306b\u306f\u89e6\u3089\u306a\u3044\u3067"}) {
    CHECK(Session().user(prompt).summary("Work goes on.").outcome() == "other_language");
  }
  for (const char* const prompt :
       {"Rename the caf\u00e9 page to \u65e5\u672c.",
        "See [https://example.com/7](https://example.com/7)", "Move el.js to la_el.js"}) {
    INFO(prompt);
    CHECK(Session().user(prompt).outcome().empty());
  }
}

TEST_CASE("a rewind takes back what its prompts gave and lifted", "[transcript/audit]") {
  Session session;
  session.user("Don't commit yet.").user("You can commit now.").user("Never use mocks.");
  session.auditor.on_rewind({2});
  CHECK(session.summary("Work goes on.").fates() == "lost lifted");
}
