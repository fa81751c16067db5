#include "guard/store/saved_work.hpp"

#include <algorithm>
#include <charconv>
#include <functional>

#include "core/base/try.hpp"
#include "core/os/checkout.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "guard/store/snapshot.hpp"

namespace babelci::app {
namespace {

using Target = guard::Save::Target;

constexpr std::int64_t day_s = 24 * 60 * 60;
constexpr std::string_view work_refs = "refs/babelci/saved/";
constexpr std::string_view stash_refs = "refs/babelci/stashes/";

/// The refs of one repository. Each is named for the second in which it was made.
class Shelf {
 public:
  explicit Shelf(const os::Git& git) : git_(git) {}

  Status open() {
    const std::string list =
        TRY(git_.run({"for-each-ref", "--format=%(refname) %(objectname) %(tree)",
                      std::string(work_refs), std::string(stash_refs)}));
    for (const std::string_view line : text::split(list, '\n')) {
      const std::vector<std::string_view> fields = text::split(line, ' ');
      if (fields.size() != 3) continue;
      const std::string_view name = fields[0].substr(fields[0].rfind('/') + 1);
      std::int64_t made = now_;
      std::from_chars(name.data(), name.data() + name.size(), made);
      if (now_ - made > 14 * day_s) updates_ += text::format("delete {}\n", fields[0]);
      if (now_ - made > day_s) continue;
      recent_.emplace_back(fields[fields[0].starts_with(stash_refs) ? 1 : 2], fields[0]);
    }
    return {};
  }

  /// The ref under which a tree or a stash was saved within the last day.
  std::optional<std::string> find(std::string_view object) const {
    for (const auto& [known, ref] : recent_) {
      if (known == object) return ref;
    }
    return std::nullopt;
  }

  std::string put(std::string_view prefix, std::string_view commit) {
    std::string ref = text::format("{}{}-{}", prefix, now_, commit.substr(0, 7));
    updates_ += text::format("update {} {}\n", ref, commit);
    return ref;
  }

  Status close() const {
    if (!updates_.empty()) TRY(git_.run({"update-ref", "--stdin"}, updates_));
    return {};
  }

 private:
  const os::Git& git_;
  std::int64_t now_ = os::now_seconds();
  std::vector<std::pair<std::string, std::string>> recent_;
  std::string updates_;
};

Result<std::string> commit_tree(const os::Git& git, const std::string& tree,
                                const std::vector<std::string>& parents,
                                const std::string& message) {
  std::vector<std::string> arguments{"commit-tree", "--no-gpg-sign", "-m", message, tree};
  for (const std::string& parent : parents) {
    if (!parent.empty()) arguments.insert(arguments.end(), {"-p", parent});
  }
  return run_git_with(git, std::move(arguments),
                      {{"GIT_AUTHOR_NAME", "babelci"},
                       {"GIT_AUTHOR_EMAIL", "babelci@localhost"},
                       {"GIT_COMMITTER_NAME", "babelci"},
                       {"GIT_COMMITTER_EMAIL", "babelci@localhost"}});
}

/// One commit on top of HEAD. Where the index has other versions, it is the second parent.
Result<std::string> shelve(const os::Git& git, const os::Checkout& checkout, Shelf& shelf,
                           const std::vector<DirtyFile>& files, const guard::Save& save) {
  const std::string head = os::head_of(checkout).commit;
  const std::string tree = TRY(write_snapshot(git, head, files));
  std::vector<std::string> parents{head};
  if (std::any_of(files.begin(), files.end(),
                  [](const DirtyFile& file) { return file.is_staged_apart; })) {
    if (const Result<std::string> staged =
            write_staged(git, os::join(checkout.git_folder, "index"))) {
      parents.push_back(TRY(commit_tree(git, *staged, {head}, "Staged before " + save.summary)));
    }
  } else if (std::optional<std::string> known = shelf.find(tree)) {
    return std::move(*known);
  }
  return shelf.put(work_refs, TRY(commit_tree(git, tree, parents, "Saved before " + save.summary)));
}

Result<std::vector<std::string>> untracked_in(const std::string& folder,
                                              std::vector<std::string> arguments) {
  if (arguments.empty()) return arguments;
  arguments.insert(arguments.begin(), {"ls-files", "--others"});
  return os::Git(folder).list(std::move(arguments));
}

/// No commit can hold another repository's history.
Status check_no_repository_is_lost(const guard::Save& save) {
  for (const std::string& path : TRY(untracked_in(save.folder, save.repositories))) {
    if (path.ends_with('/')) return Error{text::format("{} is a repository of its own", path)};
  }
  return {};
}

/// They are not saved, because they hold secrets and whole builds. "" when none would go.
Result<std::string> name_ignored_files(const guard::Save& save) {
  constexpr std::size_t most_named = 5;
  std::vector<std::string> paths = TRY(untracked_in(save.folder, save.ignored));
  const auto is_folder = [](const std::string& path) { return path.ends_with('/'); };
  if (save.spares_folders) std::erase_if(paths, is_folder);
  std::erase_if(paths, [](const std::string& path) { return path.starts_with(".babel/"); });
  if (paths.empty()) return std::string();
  // A file such as `.env` is more likely to be missed than a build's folder.
  std::stable_partition(paths.begin(), paths.end(), std::not_fn(is_folder));
  const std::size_t more = paths.size() - std::min(paths.size(), most_named);
  paths.resize(paths.size() - more);
  return text::format("Ignored files are not saved, so these cannot be brought back: {}{}.",
                      text::excerpt(text::join(paths, ", "), 300),
                      more == 0 ? "" : text::format(" and {} more", more));
}

/// How to get the work back. "" when there is none.
Result<std::string> store_work(const guard::Save& save, const os::Checkout& checkout) {
  const os::Git git(checkout.top);
  std::vector<DirtyFile> files = TRY(dirty_files(git));
  const auto is_untracked = [](const DirtyFile& file) { return file.is_untracked; };
  const bool takes_untracked = save.target == Target::untracked;
  if (!are_untracked_storable(git, files)) {
    if (takes_untracked)
      return Error{"there are more than 10,000 untracked files, or 100 MiB of them"};
    std::erase_if(files, is_untracked);
  }
  const std::string stashes =
      save.target == Target::stashes ? git.ask({"stash", "list", "--format=%H"}).value_or("") : "";
  if (files.empty() && stashes.empty()) return std::string();

  Shelf shelf(git);
  TRY(shelf.open());
  const std::string ref = files.empty() ? "" : TRY(shelve(git, checkout, shelf, files, save));
  for (const std::string_view stash : text::split(stashes, '\n')) {
    if (!stash.empty() && !shelf.find(stash)) shelf.put(stash_refs, stash);
  }
  TRY(shelf.close());
  if (!stashes.empty()) {
    return text::format(
        "The stashes are saved for 14 days. `git log --no-walk --glob={}` lists them, and `git "
        "stash apply COMMIT` brings one back.",
        stash_refs);
  }
  if (!takes_untracked && std::all_of(files.begin(), files.end(), is_untracked))
    return std::string();
  return text::format(
      "Uncommitted work, without ignored files, is saved for 14 days as {0}. `git restore --source "
      "{0} -- FILE` brings a file back.",
      ref);
}

/// What to tell the agent. "" when the action has nothing to lose.
Result<std::string> carry_out(const guard::Save& save) {
  const std::optional<os::Checkout> checkout =
      os::is_folder(save.folder) ? os::find_checkout(os::resolve(save.folder)) : std::nullopt;
  if (!checkout) return std::string();
  TRY(check_no_repository_is_lost(save));
  const std::string lost = TRY(name_ignored_files(save));
  if (save.target == Target::ignored) return lost;
  const std::string kept = TRY(store_work(save, *checkout));
  return kept + (kept.empty() || lost.empty() ? "" : " ") + lost;
}

}  // namespace

void save_work(guard::Decision& decision) {
  for (guard::Save& save : decision.saves) {
    Result<std::string> note = carry_out(save);
    if (note) {
      save.note = std::move(*note);
      continue;
    }
    if (decision.allows()) decision.rules.clear();
    decision.verdict = guard::Verdict::revalidation_required;
    decision.rules.push_back(save.rule);
    decision.reasons.push_back(
        {decision.verdict, guard::Cause::unsaved, save.rule,
         text::format("`{}` would discard uncommitted work that could not be saved: {}.",
                      save.summary, text::excerpt(note.error().message, 200)),
         "Commit or move what matters first, or ask the owner to run it."});
  }
}

}  // namespace babelci::app
