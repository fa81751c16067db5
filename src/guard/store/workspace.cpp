#include "guard/store/workspace.hpp"

#include "core/os/file.hpp"
#include "core/os/git.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "guard/shell/paths.hpp"
#include "guard/store/cures.hpp"

namespace babelci::app {
namespace {

std::string without_remote(const std::string& name) { return name.substr(name.find('/') + 1); }

std::string current_branch(const os::Checkout& checkout) {
  constexpr std::string_view prefix = "ref: refs/heads/";
  const Result<std::string> head = os::read_file(os::join(checkout.git_folder, "HEAD"));
  if (!head || !head->starts_with(prefix)) return {};
  const std::string name(text::trim(std::string_view(*head).substr(prefix.size())));
  if (name != ".invalid") return name;
  // With reftable, only git knows.
  return os::Git(checkout.top).ask({"symbolic-ref", "--quiet", "--short", "HEAD"}).value_or("");
}

std::string find_branch(const os::Checkout& checkout, shell::Workspace::Branch which) {
  using Branch = shell::Workspace::Branch;
  const auto short_name = [&](const char* revision) {
    return os::Git(checkout.top).ask({"rev-parse", "--abbrev-ref", revision}).value_or("");
  };
  if (which == Branch::previous) return short_name("@{-1}");
  if (which == Branch::remote_default) return without_remote(short_name("origin/HEAD"));
  const std::string pushed = which == Branch::pushed ? without_remote(short_name("@{push}")) : "";
  return pushed.empty() ? current_branch(checkout) : pushed;
}

}  // namespace

std::optional<std::string> RealWorkspace::content(const std::string& file) const {
  constexpr std::size_t largest = std::size_t{8} << 20U;
  if (!os::regular_file_size(file, os::Links::follow)) return std::nullopt;
  Result<std::string> bytes = os::read_file(file, largest);
  return bytes ? std::optional(std::move(*bytes)) : std::nullopt;
}

const std::optional<os::Checkout>& RealWorkspace::checkout_of(const std::string& path) const {
  const auto [entry, is_new] = checkouts_.try_emplace(path);
  if (is_new && path.starts_with('/') && path.size() <= shell::longest_path) {
    entry->second = os::find_checkout(path);
  }
  return entry->second;
}

std::string RealWorkspace::top(const std::string& path) const {
  const std::optional<os::Checkout>& checkout = checkout_of(path);
  return checkout ? checkout->top : "";
}

std::string RealWorkspace::branch(const std::string& folder, Branch which) const {
  // A folder that the call has yet to make may become a repository or a worktree of its own.
  if (!os::is_folder(folder) || !checkout_of(folder)) return {};
  const os::Checkout& checkout = *checkout_of(folder);
  const auto [entry, is_new] = branches_.try_emplace({checkout.top, which});
  if (is_new) entry->second = find_branch(checkout, which);
  return entry->second;
}

std::vector<std::string> RealWorkspace::worktrees(const std::string& folder) const {
  const std::optional<os::Checkout>& checkout = checkout_of(folder);
  if (!checkout) return {};
  std::vector<std::string> tops{checkout->top};
  for (const os::Checkout& other : os::other_worktrees(*checkout)) tops.push_back(other.top);
  return tops;
}

bool RealWorkspace::is_committed(const std::string& file) const {
  // Asking for one file is quick in any repository. For many, one listing is quicker.
  constexpr std::size_t most_single_questions = 3;
  const std::string place = top(os::parent_of(file));
  if (place.empty()) return false;
  const std::string name(shell::inside(place, file).value_or(""));
  const os::Git git(place);
  Listing& listing = listings_[place];
  if (const auto known = listing.asked.find(name); known != listing.asked.end())
    return known->second;
  if (listing.asked.size() < most_single_questions) {
    const auto found = git.ask({"ls-tree", "--name-only", "HEAD", "--", ":(literal)" + name});
    return listing.asked[name] = found && !found->empty();
  }
  if (!listing.all) {
    const Result<std::string> names = git.run({"ls-tree", "-r", "-z", "--name-only", "HEAD"});
    listing.all.emplace();
    for (const std::string_view each : text::split(names ? *names : std::string_view(), '\0')) {
      listing.all->emplace(each);
    }
  }
  return listing.all->contains(name);
}

bool RealWorkspace::is_ignored(const std::string& file) const {
  // One file that is not ignored settles a search, so a long run of them is a folder of output.
  constexpr std::size_t most_questions = 20;
  const std::string place = top(os::parent_of(file));
  if (place.empty()) return false;
  return ++ignored_files_asked_ > most_questions ||
         os::Git(place).ask({"check-ignore", "--quiet", "--", file}).has_value();
}

bool RealWorkspace::is_cure(const std::string& file, bool removes) const {
  return !cures_file_.empty() && is_allowed_cure(cures_file_, {file, removes});
}

std::string RealWorkspace::temporary_folder() const {
  return os::environment("TMPDIR").value_or("");
}

}  // namespace babelci::app
