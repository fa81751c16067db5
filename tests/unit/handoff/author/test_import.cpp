#include "core/text/text.hpp"
#include "handoff/author/import.hpp"
#include "support/catch.hpp"

using namespace babelci;

namespace {

std::string sorted(std::string_view markdown) {
  std::string out;
  for (const author::Proposal& proposal : author::propose(markdown)) {
    out += text::format("{} {}: {}{}{}\n", proposal.line, name_of(proposal.reading), proposal.text,
                        proposal.why.empty() ? "" : " | ", proposal.why);
  }
  return out;
}

}  // namespace

TEST_CASE("notes are sorted by their headings and their wording", "[handoff/author]") {
  const std::pair<const char*, const char*> notes[] = {
      {"## Rules\n\nNever push\nto main.\n| a | b |\n|---|---|\n| c | d |\n",
       "3 MUST: Never push to main.\n7 MUST: c | d\n"},
      {"## Rules\n- Follow [the guide].\n\n[the guide]: guide.md \"Guide\"\n",
       "2 MUST: Follow [the guide].\n"},
      {"## 2) Requirements\n1. Amounts are\n   in cents.\n2. Prefer small commits.\n",
       "2 MUST: Amounts are in cents.\n4 SHOULD: Prefer small commits.\n"},
      {"## Gotchas\n* **Cache:** it is cold.\n* **Git:** never rebase.\n",
       "2 SHOULD: Cache: it is cold.\n3 MUST: Git: never rebase.\n"},
      {"# Notes\n- Never edit `db/**` or __init__.py, *.c or *.h\n- Ran the tests.\n",
       "2 MUST: Never edit `db/**` or __init__.py, *.c or *.h\n3 unclassified: Ran the tests.\n"},
      {"- Do not add packages\n  - except for tests\n  - or when asked\n",
       "1 MUST: Do not add packages (except for tests; or when asked)\n"},
      {"### Never\n- push to main\n\n**Do not:**\n- skip hooks\n",
       "2 MUST: Never: push to main\n5 MUST: Do not: skip hooks\n"},
      {"## Rules\nWhen deploying:\n- use the canary\n", "3 MUST: When deploying: use the canary\n"},
      {"## Constraints\n### Security\n- Tokens expire.\n- Logs hold no names.\n",
       "3 MUST: Tokens expire.\n4 MUST: Logs hold no names.\n"},
      {"## Key decisions\n### Decision 1: Use SQLite\n**Why:** one file.\n### Keep the old API\n",
       "2 decision: Decision 1: Use SQLite | one file.\n4 decision: Keep the old API\n"},
      {"## Decisions\n- Use gRPC\n  - Rationale: streams\n", "2 decision: Use gRPC | streams\n"},
      {"## Decisions\n| What | Why |\n|---|---|\n| Use gRPC | streams |\n",
       "4 decision: Use gRPC | streams\n"},
      {"Open questions\n---\n- [ ] Who pays?\n- [x] Who builds?\n## Blockers\n- None.\n- No access "
       "to staging\n",
       "3 question: Who pays?\n4 unclassified: Who builds?\n7 blocker: No access to staging\n"},
      {"## Resolved questions\n- Who pays?\n## Next steps\n- Ship it\n## Rules\n- ~~Ask first.~~\n",
       "2 unclassified: Who pays?\n4 next step: Ship it\n6 unclassified: ~~Ask first.~~\n"},
      {"<state>\n    <active_constraints>\n        <!-- a hint -->\n        - Use tabs.\n    "
       "</active_constraints>\n"
       "    <notes>\n        - It rained.\n    </notes>\n</state>\n",
       "4 MUST: Use tabs.\n7 unclassified: It rained.\n"},
      {"<constraints>\n<item>Use tabs.</item>\n</constraints>\nAfter.\n",
       "2 MUST: Use tabs.\n4 unclassified: After.\n"},
      {"1. Work so far:\n   - Wrote it\n2. Key decisions:\n   - Use tabs\n",
       "2 progress: Wrote it\n4 decision: Use tabs\n"},
      {"---\ntitle: x\n---\n```\n- Never this.\n```\n\n    Never this.\n\n> Always this,\n> "
       "too.\r\n",
       "10 MUST: Always this, too.\n"},
      {"## Blockers\n\n(none)\n\n## Questions\nN/A\n", ""},
      {"## Hard rules (never do these)\n- Delete the backups\n",
       "2 MUST: Hard rules (never do these): Delete the backups\n"},
      {"## Rules\n### Banned\n- lodash\n### Allowed\n- reading\n",
       "3 MUST: Banned: lodash\n5 unclassified: reading\n"},
      {"## Rules\n\n| Don't | Do |\n|---|---|\n| print | log |\n",
       "5 MUST: Don't | Do: print | log\n"},
      {"Never run:\n\n```sh\nrm -rf data\n```\n", "1 MUST: Never run: `rm -rf data`\n"},
      {"## Rules\n- (none mentioned by user)\n- No constraints were given.\n- None of it may "
       "leak.\n- No decisions without review\n",
       "4 MUST: None of it may leak.\n5 MUST: No decisions without review\n"},
      {"## Decisions to make\r- Which queue\r", "2 question: Which queue\n"},
      {"## Blockers\n- 在庫がない\n", "2 blocker: 在庫がない\n"},
  };
  for (const auto& [markdown, wanted] : notes) CHECK(sorted(markdown) == wanted);
}

TEST_CASE("one bullet is one item, and a title is no cue", "[handoff/author]") {
  const std::pair<const char*, const char*> notes[] = {
      {"# House rules\nThis is the billing service.\n",
       "2 unclassified: This is the billing service.\n"},
      {"# Rules\n- Use tabs.\n# Decisions\n- SQLite\n", "2 MUST: Use tabs.\n4 decision: SQLite\n"},
      {"## Rules\nSeveral of us share it. You MUST follow these:\n### Before you open a review\n"
       "- Rebase.\n- Run the tests.\n",
       "2 unclassified: Several of us share it. You MUST follow these:\n4 MUST: Rebase.\n"
       "5 MUST: Run the tests.\n"},
      {"## Rules\nThe team is small.\n\n- Rebase.\n",
       "2 unclassified: The team is small.\n4 MUST: Rebase.\n"},
      {"## Rules\nObey the following:\n- Rebase.\n", "3 MUST: Rebase.\n"},
      {"## What not to do\n- Never guess.\n- Skip reviews\n",
       "2 MUST: Never guess.\n3 MUST: What not to do: Skip reviews\n"},
      {"## Examples\n- FORBIDDEN: editing the ledger\n- It answers 403 FORBIDDEN.\n",
       "2 MUST: FORBIDDEN: editing the ledger\n3 unclassified: It answers 403 FORBIDDEN.\n"},
      {"## Constraints (do not relax these without asking the people upstairs)\n- Cents only.\n"
       "## [Open questions]\n- Who?\n## [2026-01-05] Decisions\n- gRPC\n## Blockers (resolved)\n- "
       "DNS\n",
       "2 MUST: Cents only.\n4 question: Who?\n6 decision: gRPC\n8 unclassified: DNS\n"},
      {"##\u00A0Open\u00A0questions\n-\u00A0Who\u00A0pays?\n", "2 question: Who pays?\n"},
  };
  for (const auto& [markdown, wanted] : notes) CHECK(sorted(markdown) == wanted);
}

TEST_CASE("progress, next steps and dead ends are kept", "[handoff/author]") {
  const std::pair<const char*, const char*> notes[] = {
      {"## What’s next\n- [x] Parse\n- [ ] Export\n## Status — nearly there\n- Reads CSV\n- [ ] "
       "XML\n",
       "2 progress: Parse\n3 next step: Export\n5 progress: Reads CSV\n6 next step: XML\n"},
      {"## What didn't work\n- Threads\n  - the driver locks\n",
       "2 dead end: Threads (the driver locks)\n"},
      {"## Next steps\n### 1. Migrate\n- see the wiki\n### Later on\n- Tidy\n",
       "2 next step: 1. Migrate\n3 unclassified: see the wiki\n5 next step: Tidy\n"},
      {"Status: half done\n\n**Next:** the exporter\n",
       "1 progress: Status: half done\n3 next step: Next: the exporter\n"},
      {"## State management\n- Redux\n", "2 unclassified: Redux\n"},
  };
  for (const auto& [markdown, wanted] : notes) CHECK(sorted(markdown) == wanted);
}

TEST_CASE("deep nesting and an overlong rule are survived, and nothing is cut",
          "[handoff/author]") {
  CHECK(test::contains(sorted(std::string(20'000, '>') + " Never fall.\n"), "Never fall."));
  const std::string rule = "Never " + std::string(5000, 'x');
  CHECK(sorted("- " + rule) == "1 unclassified: " + rule + "\n");
}
