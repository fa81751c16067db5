#include "guard/store/old_journals.hpp"

#include <cstdio>
#include <limits>

#include "core/base/try.hpp"
#include "core/command/input.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "guard/rules/contract.hpp"
#include "guard/rules/merging.hpp"
#include "guard/store/journal.hpp"

namespace babelci::app {
namespace {

using Texts = std::map<std::string, json::Value>;

std::string file_in(const os::Checkout& worktree, const os::Memory& memory, std::string_view name) {
  return os::join(os::join(os::join(worktree.top, memory.place()), ".babel"), name);
}

/// The old journals hold only digests, so the texts come from the files that are still there.
Texts contracts_at_hand(const os::Memory& memory, const std::vector<os::Checkout>& worktrees) {
  Texts texts;
  for (const os::Checkout& worktree : worktrees) {
    const Result<Source> source = load_file(file_in(worktree, memory, "intent.json"));
    const Result<json::Value> text = source ? source->parse() : source.error();
    if (const Result<guard::Contract> contract = text ? guard::read_contract(*text) : text.error())
      texts[contract->digest] = *text;
  }
  return texts;
}

Result<guard::OldJournal> read_old(const std::string& path, const std::string& worktree) {
  Journal journal = TRY(Journal::read_file(path));
  guard::OldJournal old{TRY(journal.events(std::numeric_limits<std::int64_t>::max())), "",
                        worktree};
  if (old.events.empty() && TRY(journal.scan("")).empty()) return old;
  const Journal::Replay replay = TRY(journal.replay());
  if (!replay.problem.empty()) return Error{replay.problem};
  old.head = replay.head;
  return old;
}

Status take_in(const guard::OldJournal& old, const os::Memory& memory, const Texts& texts) {
  Journal journal = TRY(Journal::write(memory));
  os::sqlite::Transaction transaction = TRY(journal.begin());
  if (old.events.empty() || TRY(guard::was_merged(journal, old.head))) return {};

  const std::vector<guard::Event> latest = TRY(journal.events(1));
  const std::int64_t offset = latest.empty() ? 0 : latest[0].seq;
  // The main worktree's chain goes on unbroken, so that a hash which someone kept is still in it.
  const bool continues = offset == 0 && old.worktree.empty();
  for (const guard::Event& event : old.events)
    TRY(journal.append(
        continues ? guard::Entry{event.kind, event.data} : as_imported(event, old.worktree),
        event.at));
  TRY(journal.append(TRY(merge_entry(journal, old, offset, texts))));
  return transaction.commit();
}

Status merge_one(const std::string& path, const std::string& worktree, const os::Memory& memory,
                 const Texts& texts) {
  const guard::OldJournal old = TRY(read_old(path, worktree));
  TRY(take_in(old, memory, texts));
  // If this fails, the next command finds that it has been merged.
  std::rename(path.c_str(), text::format("{}.{}.merged", path, old.head.substr(0, 8)).c_str());
  return {};
}

}  // namespace

std::vector<Error> merge_old_journals(const os::Memory& memory,
                                      const std::vector<os::Checkout>& other_worktrees) {
  constexpr std::string_view old_place = "state/journal.db";
  if (!memory.checkout()) return {};
  std::vector<os::Checkout> worktrees = other_worktrees;
  worktrees.insert(memory.checkout()->name().empty() ? worktrees.begin() : worktrees.end(),
                   *memory.checkout());

  std::vector<Error> problems;
  for (const os::Checkout& worktree : worktrees) {
    const std::string path = file_in(worktree, memory, old_place);
    if (!os::exists(path)) continue;
    const Result<os::Descriptor> turn = os::lock(os::parent_of(path));
    if (!os::exists(path)) continue;
    const Status merged =
        turn ? merge_one(path, worktree.name(), memory, contracts_at_hand(memory, worktrees))
             : turn.error();
    if (merged) continue;
    problems.push_back(
        {.message = "this journal cannot be merged into the clone's, and was left as it is: " +
                    merged.error().message,
         .hint = "Restore it from a backup. Or move it aside, which forgets what has run under it.",
         .file = path});
  }
  return problems;
}

}  // namespace babelci::app
