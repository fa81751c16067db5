#include "handoff/store/versions.hpp"

#include "core/base/parallel.hpp"
#include "core/text/text.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::app {
namespace {

constexpr std::size_t requests_ahead = 128;
constexpr std::size_t batch_versions = 64;
constexpr std::size_t batch_bytes = 8 << 20;

std::string object_name(const std::string& commit, std::string_view name) {
  return text::format("{}:./.babel/{}", commit, name);
}

history::Version version_of(std::optional<Result<std::string>> bytes) {
  if (!bytes) return {};
  const Result<std::string> text = *bytes ? json::decode(*std::move(*bytes)) : bytes->error();
  Result<Handoff> handoff = text ? parse_handoff(*text, Stage::unsealed) : text.error();
  if (!handoff) return {nullptr, handoff.error()};
  return {std::make_shared<const Handoff>(*std::move(handoff))};
}

Result<std::vector<history::Commit>> list_commits(const os::Git& git, const std::string& range) {
  // These options keep every commit and merge that bears on the file, with parents to match.
  const std::string listing =
      TRY(git.run({"rev-list", "--topo-order", "--reverse", "--full-history", "--simplify-merges",
                   "--parents", "--format=%aN%x00%as%x00%s", range, "--", ".babel/handoff.json"}));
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

}  // namespace

Result<Versions> Versions::open(const os::Project& project) {
  os::Git git = TRY(os::Git::open(project.root));
  if (git.is_shallow()) return os::shallow_clone_error();
  os::GitObjects objects = TRY(os::GitObjects::open(git));
  return Versions(project, std::move(git), std::move(objects));
}

Result<std::vector<history::Commit>> Versions::commits(const std::optional<std::string>& base,
                                                       const std::string& tip) {
  std::vector<history::Commit> listed;
  history::Commit uncommitted{history::working_tree};
  if (const std::optional<std::string> head =
          tip == history::working_tree ? git_.commit("HEAD") : tip) {
    listed = TRY(list_commits(git_, base ? *base + ".." + *head : *head));
    uncommitted.parents = {listed.empty() ? *head : listed.back().id};
  }
  for (const history::Commit& commit : listed) unrequested_.push_back(commit.id);
  if (tip == history::working_tree) listed.push_back(std::move(uncommitted));
  return listed;
}

Result<Expectation> Versions::expectation_at(const std::string& commit) {
  const Result<std::optional<Source>> source = file_at(commit, expectation_file);
  if (!source || !*source) return Expectation();
  Result<Expectation> expectation = (*source)->parse_as(read_expectation);
  return expectation ? *std::move(expectation) : Expectation();
}

std::optional<std::string> Versions::merge_base(const std::string& a, const std::string& b) {
  return git_.ask({"merge-base", a, b});
}

Status Versions::request_ahead() {
  std::vector<std::string> names;
  for (; !unrequested_.empty() && requested_.size() < requests_ahead; unrequested_.pop_front()) {
    names.push_back(object_name(unrequested_.front(), handoff_file));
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
    parsed_.emplace(std::move(received_.front().first), std::move(version));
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
  Result<std::optional<Source>> source = file_at(commit, handoff_file);
  if (!source) return history::Version{nullptr, source.error()};
  if (!*source) return history::Version();
  return parsed_[commit] = version_of(std::move((*source)->text));
}

Result<std::optional<Source>> Versions::file_at(const std::string& commit, std::string_view name) {
  if (commit.empty()) return load_if_present(project_, name);
  while (!requested_.empty()) TRY(receive_one());
  std::optional<std::string> bytes = TRY(objects_.read(object_name(commit, name)));
  if (!bytes) return std::optional<Source>();
  return std::optional(TRY(
      decode_source(text::format("{}:.babel/{}", commit.substr(0, 7), name), std::move(*bytes))));
}

}  // namespace babelci::app
