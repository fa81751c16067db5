#include "front/hooks/baseline.hpp"

#include "core/os/checkout.hpp"
#include "core/os/file.hpp"
#include "core/os/git.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "handoff/history/stop.hpp"
#include "handoff/store/versions.hpp"

namespace babelci::hooks {
namespace {

/// When the baseline was taken, and where git stood then.
constexpr std::string_view start_suffix = ".start.json";
constexpr std::string_view handoff_suffix = ".handoff.json";
constexpr std::string_view expectation_suffix = ".expect.json";

std::optional<std::string> bytes_if_any(const std::string& path) {
  Result<std::string> bytes = os::read_file(path);
  return bytes ? std::optional(*std::move(bytes)) : std::nullopt;
}

std::optional<Earlier> files_of(const app::ProjectState& state) {
  if (state.sound_handoff() == nullptr) return std::nullopt;
  Earlier files{{}, state.source.text, {}};
  if (state.policy.expectation() != nullptr)
    files.expectation = state.policy.expectation_source().text;
  return files;
}

bool has_lost_since(const Earlier& earlier, const app::ProjectState& now) {
  const std::optional<Handoff> handoff = earlier.read_handoff();
  const std::optional<Expectation> pins = earlier.read_expectation();
  if (!handoff || earlier.is_unchanged_in(now)) return false;
  const history::Damage damage = history::damage_at_stop(
      {now.reading, true, now.policy.options(), &*handoff, pins ? &*pins : nullptr});
  return damage.is_unreadable || !damage.losses.empty() || !damage.unpinned.empty();
}

}  // namespace

bool Earlier::is_unchanged_in(const app::ProjectState& now) const {
  return handoff == now.source.text &&
         expectation.value_or("") == now.policy.expectation_source().text;
}

std::optional<Handoff> Earlier::read_handoff() const {
  Result<Handoff> parsed = parse_handoff(handoff, Stage::unsealed);
  return parsed ? std::optional(*std::move(parsed)) : std::nullopt;
}

std::optional<Expectation> Earlier::read_expectation() const {
  const Result<json::Value> document = json::parse(expectation.value_or("null"));
  Result<Expectation> parsed = document ? babelci::read_expectation(*document) : document.error();
  return parsed ? std::optional(*std::move(parsed)) : std::nullopt;
}

std::optional<Earlier> files_in_commit(const os::Project& project, const std::string& revision) {
  Result<app::Versions> versions = app::Versions::open(project, app::Versions::Depth::any);
  const std::optional<std::string> commit =
      versions ? versions->git().commit(revision) : std::nullopt;
  if (!commit) return std::nullopt;
  const auto handoff = versions->file_at(*commit, app::handoff_file);
  if (!handoff || !*handoff) return std::nullopt;
  Earlier files{commit->substr(0, 12), (*handoff)->text, {}};
  if (const auto pins = versions->file_at(*commit, app::expectation_file); pins && *pins)
    files.expectation = (*pins)->text;
  return files;
}

std::optional<Earlier> Baseline::load() const {
  const std::string path = store_.file(handoff_suffix);
  std::optional<std::string> handoff = bytes_if_any(path);
  // A power cut can leave it empty.
  if (!handoff || handoff->empty()) return std::nullopt;
  return Earlier{path, *std::move(handoff), bytes_if_any(store_.file(expectation_suffix))};
}

Status Baseline::keep(const std::optional<Earlier>& files) const {
  Session session = store_.load();
  // Its record is what gives these files an age.
  if (session.updated_ms == 0) TRY(store_.save(session));
  TRY(files && files->expectation ? store_.write(expectation_suffix, *files->expectation)
                                  : os::remove_file(store_.file(expectation_suffix)));
  TRY(files ? store_.write(handoff_suffix, files->handoff)
            : os::remove_file(store_.file(handoff_suffix)));
  const std::optional<os::Checkout> checkout = os::find_checkout(project_.root);
  const os::Head head = checkout ? os::head_of(*checkout) : os::Head();
  return store_.write(start_suffix, json::pretty(json::Object{{"began", os::now_seconds()},
                                                              {"commit", head.commit},
                                                              {"branch", head.branch}}));
}

Status Baseline::take() const { return keep(files_of(app::read_project(project_))); }

Status Baseline::ensure() const {
  if (os::regular_file_size(store_.file(handoff_suffix), os::Links::stop).value_or(0) != 0)
    return {};
  const app::ProjectState now = app::read_project(project_);
  if (os::exists(store_.file(start_suffix)))
    return now.sound_handoff() != nullptr ? keep(files_of(now)) : Status();
  const std::optional<Earlier> committed = files_in_commit(project_, "HEAD");
  return keep(committed && has_lost_since(*committed, now) ? committed : files_of(now));
}

Status Baseline::inherit(const SessionStore& predecessor) const {
  const SessionStore source = predecessor.in(project_);
  for (const std::string_view suffix : {expectation_suffix, handoff_suffix, start_suffix}) {
    if (const auto bytes = bytes_if_any(source.file(suffix))) TRY(store_.write(suffix, *bytes));
  }
  return {};
}

Result<bool> Baseline::follow_new_task(const app::ProjectState& now) const {
  const std::optional<Earlier> earlier = load();
  if (!earlier || now.sound_handoff() == nullptr || earlier->handoff == now.source.text)
    return false;
  const std::optional<Handoff> before = earlier->read_handoff();
  // Another branch's task is only being looked at.
  if (!before ||
      !history::starts_new_task(*before, now.reading->handoff, now.policy.expectation()) ||
      has_left_its_line())
    return false;
  TRY(keep(files_of(now)));
  return true;
}

json::Value Baseline::start() const {
  const Result<json::Value> parsed =
      json::parse(bytes_if_any(store_.file(start_suffix)).value_or("{}"));
  return parsed ? *parsed : json::Value();
}

bool Baseline::has_left_its_line() const {
  const json::Value then = start();
  const std::optional<os::Checkout> checkout = os::find_checkout(project_.root);
  if (!checkout || then["commit"].text().empty()) return false;
  // Two detached heads are two lines for all that their names tell.
  const std::string branch = os::head_of(*checkout).branch;
  if (branch == then["branch"].text() && branch != "HEAD") return false;
  return !os::Git(project_.root).is_ancestor(text_of(then["commit"]), "HEAD");
}

std::optional<Earlier> Baseline::on_present_line() const {
  const json::Value then = start();
  const os::Git git(project_.root);
  // A commit from the very second of the start may already be the agent's.
  std::optional<std::string> commit =
      git.ask({"rev-list", "-1", "--first-parent",
               text::format("--min-age={}", integer_of(then["began"]) - 1), "HEAD", "--"});
  if (!commit || commit->empty()) commit = git.ask({"merge-base", text_of(then["commit"]), "HEAD"});
  return commit ? files_in_commit(project_, *commit) : std::nullopt;
}

}  // namespace babelci::hooks
