#include "core/os/checkout.hpp"

#include <algorithm>

#include "core/os/file.hpp"
#include "core/os/git.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"

namespace babelci::os {
namespace {

/// What follows `label` in one of git's one-line files.
std::optional<std::string> line_in(const std::string& path, std::string_view label = {}) {
  const Result<std::string> bytes = read_file(path, 1 << 16);
  if (!bytes || !bytes->starts_with(label)) return std::nullopt;
  return std::string(text::trim(std::string_view(*bytes).substr(label.size())));
}

/// The folder that such a file names, which may be relative to the file.
std::optional<std::string> folder_named_in(const std::string& path, std::string_view label = {}) {
  const std::optional<std::string> named = line_in(path, label);
  return named ? real_path(join(parent_of(path), *named)) : std::nullopt;
}

std::optional<Checkout> checkout_at(const std::string& top) {
  const std::string entry = join(top, ".git");
  if (is_folder(entry)) {
    const std::string folder = link_target(entry) ? real_path(entry).value_or(entry) : entry;
    return Checkout{top, folder, folder};
  }
  const std::optional<std::string> own = folder_named_in(entry, "gitdir:");
  if (!own) return std::nullopt;
  return Checkout{top, *own, folder_named_in(join(*own, "commondir")).value_or(*own)};
}

}  // namespace

std::string Checkout::name() const {
  return git_folder == common_folder ? "" : git_folder.substr(git_folder.rfind('/') + 1);
}

bool is_checkout_top(const std::string& folder) {
  const std::string entry = join(folder, ".git");
  return exists(entry) && (exists(join(entry, "HEAD")) || !is_folder(entry));
}

std::optional<Checkout> find_checkout(const std::string& folder) {
  for (std::string here = folder;; here = parent_of(here)) {
    if (is_checkout_top(here)) return checkout_at(here);
    if (here == parent_of(here)) return std::nullopt;
  }
}

std::vector<Checkout> other_worktrees(const Checkout& checkout) {
  const std::string& common = checkout.common_folder;
  std::vector<Checkout> others;
  if (!checkout.name().empty() && common.ends_with("/.git"))
    others.push_back({parent_of(common), common, common});
  const std::string linked = join(common, "worktrees");
  for (const std::string& name : names_in(linked)) {
    const std::string own = join(linked, name);
    if (own == checkout.git_folder) continue;
    if (const auto entry = folder_named_in(join(own, "gitdir")))
      others.push_back({parent_of(*entry), own, common});
  }
  return others;
}

Head head_of(const Checkout& checkout) {
  constexpr std::string_view branches = "ref: refs/heads/";
  const std::string head = line_in(join(checkout.git_folder, "HEAD")).value_or("");
  if (!head.starts_with("ref:")) return {"HEAD", head};
  const std::string branch = head.substr(std::min(branches.size(), head.size()));
  if (auto loose = line_in(join(checkout.common_folder, "refs/heads/" + branch));
      loose && !loose->starts_with("ref:"))
    return {branch, std::move(*loose)};

  // With reftable, the file names no real branch.
  const bool has_reftable = branch == ".invalid";
  if (!has_reftable && !exists(join(checkout.common_folder, "packed-refs"))) return {branch, ""};
  const Git git(checkout.top);
  return {has_reftable ? git.ask({"symbolic-ref", "--short", "HEAD"}).value_or("HEAD") : branch,
          git.commit("HEAD").value_or("")};
}

bool is_mid_operation(const Checkout& checkout) {
  constexpr const char* signs[] = {"MERGE_HEAD",       "rebase-merge", "rebase-apply",
                                   "CHERRY_PICK_HEAD", "REVERT_HEAD",  "BISECT_LOG"};
  return std::any_of(std::begin(signs), std::end(signs),
                     [&](const char* sign) { return exists(join(checkout.git_folder, sign)); });
}

}  // namespace babelci::os
