#include "handoff/store/versions.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "core/os/checkout.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "handoff/store/places.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::app {
namespace {

constexpr std::size_t requests_ahead = 128;
constexpr std::size_t batch_versions = 64;
constexpr std::size_t batch_bytes = 8 << 20;

history::Version version_of(std::optional<Result<std::string>> bytes) {
  if (!bytes) return {};
  const Result<std::string> text = *bytes ? json::decode(*std::move(*bytes)) : bytes->error();
  Result<Handoff> handoff = text ? parse_handoff(*text, Stage::unsealed) : text.error();
  if (!handoff) return {nullptr, handoff.error()};
  return {std::make_shared<const Handoff>(*std::move(handoff))};
}

}  // namespace

Result<Versions> Versions::open(const os::Project& project, Depth depth,
                                std::shared_ptr<KnownMoves> known_moves) {
  os::Git git = TRY(os::Git::open(project.root));
  if (depth == Depth::full && git.is_shallow()) return os::shallow_clone_error();
  std::vector<std::string> places = TRY(places_of(project));
  os::GitObjects objects = TRY(os::GitObjects::open(git));
  return Versions(project, std::move(places), std::move(git), std::move(objects),
                  std::move(known_moves));
}

Result<std::vector<history::Commit>> Versions::list_commits(const std::string& range) const {
  // These options keep every commit and merge that bears on the file, with parents to match.
  std::vector<std::string> words{"rev-list",
                                 "--topo-order",
                                 "--reverse",
                                 "--full-history",
                                 "--simplify-merges",
                                 "--parents",
                                 "--format=%aN%x00%as%x00%s",
                                 range,
                                 "--"};
  for (const std::string& place : places_)
    words.push_back(text::format(":(top,literal){}/{}", place, handoff_file));
  if (os::link_target(project_.path(".babel"))) words.push_back(":(top,literal)" + places_.front());
  const std::string listing = TRY(git_.run(std::move(words)));
  std::vector<history::Commit> commits;
  const std::vector<std::string_view> lines = text::split(listing, '\n');
  for (std::size_t i = 0; i + 1 < lines.size(); i += 2) {
    const std::vector<std::string_view> ids = text::split(lines[i], ' ');
    const std::vector<std::string_view> fields = text::split(lines[i + 1], '\0');
    if (ids.size() < 2 || fields.size() < 3)
      return Error{"git rev-list printed what babelci cannot read"};
    commits.push_back({std::string(ids[1]),
                       {ids.begin() + 2, ids.end()},
                       std::string(fields[0]),
                       std::string(fields[1]),
                       std::string(fields[2])});
  }
  return commits;
}

Result<std::vector<history::Commit>> Versions::commits(const std::optional<std::string>& base,
                                                       const std::string& tip) {
  std::vector<history::Commit> listed;
  history::Commit uncommitted{history::working_tree};
  if (const std::optional<std::string> head =
          tip == history::working_tree ? git_.commit("HEAD") : tip) {
    if (*head != tip) TRY(follow_move_since(*head));
    if (base && *base != *head) TRY(follow_moves_since_forks(*base, *head));
    // Each move that is found brings the commits of one more place.
    for (std::size_t known = 0; known != places_.size();) {
      known = places_.size();
      listed = TRY(list_commits(base ? *base + ".." + *head : *head));
      if (!listed.empty()) set_place(listed.back().id, place_in(*head));
      TRY(follow_moves_along(listed));
    }
    uncommitted.parents = {listed.empty() ? *head : listed.back().id};
  }
  if (listed.empty()) TRY(refuse_ignored(handoff_file));
  for (const history::Commit& commit : listed) unrequested_.push_back(commit.id);
  if (tip == history::working_tree) listed.push_back(std::move(uncommitted));
  return listed;
}

Status Versions::refuse_ignored(std::string_view name) const {
  if (!git_.ask({"check-ignore", "--quiet", os::resolve(project_.file(name))})) return {};
  return Error{text::format("git ignores .babel/{}, so there is no history to check", name),
               text::format("Take it out of what is ignored, which `git check-ignore -v .babel/{}` "
                            "shows, and commit it.",
                            name)};
}

Result<Expectation> Versions::expectation_at(const std::string& commit) {
  Answer bytes = TRY(find(commit, expectation_file));
  const Result<std::string> text = bytes && *bytes ? json::decode(*std::move(*bytes)) : Error();
  const Result<json::Value> document = text ? json::parse(*text) : text.error();
  Result<Expectation> expectation = document ? read_expectation(*document) : document.error();
  return expectation ? *std::move(expectation) : Expectation();
}

std::optional<std::string> Versions::merge_base(const std::string& a, const std::string& b) {
  return git_.ask({"merge-base", a, b});
}

Status Versions::request_ahead() {
  std::vector<std::string> names;
  for (; !unrequested_.empty() && requested_.size() < requests_ahead; unrequested_.pop_front()) {
    names.push_back(text::format("{}:{}/{}", unrequested_.front(), place_in(unrequested_.front()),
                                 handoff_file));
    requested_.push_back(unrequested_.front());
  }
  return names.empty() ? Status() : objects_.request(text::join(names, "\n"));
}

Status Versions::receive_one() {
  auto bytes = TRY(objects_.next());
  received_.emplace_back(std::move(requested_.front()), std::move(bytes));
  requested_.pop_front();
  return {};
}

Status Versions::receive_batch() {
  TRY(request_ahead());
  std::size_t count = 0;
  for (std::size_t bytes = 0; count < batch_versions && bytes < batch_bytes; ++count) {
    if (count == received_.size() && requested_.empty()) break;
    if (count == received_.size()) TRY(receive_one());
    const std::optional<Result<std::string>>& answer = received_[count].second;
    if (answer && *answer) bytes += (*answer)->size();
  }
  TRY(request_ahead());
  std::vector<history::Version> versions(count);
  parallel_for(count,
               [&](std::size_t i) { versions[i] = version_of(std::move(received_[i].second)); });
  parsed_before_ = std::exchange(parsed_, {});
  for (history::Version& version : versions) {
    // It may be at an earlier place, or only not fetched. `version_at` finds out.
    if (!version.absent()) parsed_.emplace(std::move(received_.front().first), std::move(version));
    received_.pop_front();
  }
  return {};
}

Result<history::Version> Versions::version_at(const std::string& commit) {
  const std::string* const upcoming = !received_.empty()      ? &received_.front().first
                                      : !requested_.empty()   ? &requested_.front()
                                      : !unrequested_.empty() ? &unrequested_.front()
                                                              : nullptr;
  if (upcoming != nullptr && *upcoming == commit) TRY(receive_batch());
  for (const auto* const cache : {&parsed_, &parsed_before_}) {
    if (const auto found = cache->find(commit); found != cache->end()) return found->second;
  }
  history::Version version = version_of(TRY(find(commit, handoff_file)));
  return parsed_[commit] = std::move(version);
}

Result<Versions::Answer> Versions::ask_now(const std::string& commit, const std::string& place,
                                           std::string_view name) {
  while (!requested_.empty()) TRY(receive_one());
  TRY(objects_.request(text::format("{}:{}/{}", commit, place, name)));
  return objects_.next();
}

Result<Versions::Answer> Versions::read_at(const std::string& commit, const std::string& place,
                                           std::string_view name) {
  if (commit == history::working_tree) {
    const std::optional<os::Checkout> checkout = os::find_checkout(project_.root);
    const std::string path =
        os::join(os::join(checkout ? checkout->top : project_.root, place), name);
    return os::exists(path) ? Answer(os::read_file(path)) : Answer();
  }
  Answer bytes = TRY(ask_now(commit, place, name));
  if (!bytes) TRY(prove_absent(git_, commit, place, name));
  return bytes;
}

Result<history::Version> Versions::version_in(const std::string& commit, const std::string& place) {
  return version_of(TRY(read_at(commit, place, handoff_file)));
}

Result<Versions::Answer> Versions::find(const std::string& commit, std::string_view name) {
  if (commit == history::working_tree)
    return os::exists(project_.file(name)) ? Answer(os::read_file(project_.file(name))) : Answer();
  if (places_.size() > 1 && !place_by_commit_.contains(commit)) TRY(follow_move_since(commit));
  for (const std::string& place : places_) {
    if (TRY(is_another_projects(commit, place))) continue;
    if (Answer bytes = TRY(read_at(commit, place, name))) return bytes;
  }
  return Answer();
}

Result<std::optional<Source>> Versions::file_at(const std::string& commit, std::string_view name) {
  if (commit == history::working_tree) return load_if_present(project_, name);
  Answer bytes = TRY(find(commit, name));
  if (!bytes) return std::optional<Source>();
  const std::string shown = text::format("{}:.babel/{}", commit.substr(0, 7), name);
  if (!*bytes) return Error{.message = bytes->error().message, .file = shown};
  return std::optional(TRY(decode_source(shown, *std::move(*bytes))));
}

}  // namespace babelci::app
