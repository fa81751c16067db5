#include "front/setup/replay.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "guard/rules/matching.hpp"
#include "guard/rules/packs.hpp"
#include "guard/store/disk.hpp"
#include "transcript/store/sessions.hpp"

namespace babelci::setup {
namespace {

constexpr std::size_t most_calls = 20'000;
constexpr std::size_t most_bytes = std::size_t{512} << 20U;

struct Candidate {
  std::string name;
  std::vector<guard::Rule> rules;
  const guard::Pack* pack = nullptr;
};

std::vector<Candidate> candidates_among(std::span<const notes::Change> changes) {
  notes::Revision exempted{{}, json::Object{{"babel_intent", guard::contract_version}}};
  std::copy_if(changes.begin(), changes.end(), std::back_inserter(exempted.changes),
               [](const notes::Change& change) {
                 return change.kind == notes::Change::Kind::rule ||
                        change.kind == notes::Change::Kind::pack ||
                        change.kind == notes::Change::Kind::exemption;
               });
  const guard::Contract contract = *guard::read_contract(notes::revised(exempted));
  std::vector<Candidate> candidates;
  candidates.reserve(contract.rules.size() + contract.packs.size());
  for (const guard::Rule& rule : contract.rules) candidates.push_back({rule.id, {rule}});
  for (const guard::Pack* const pack : contract.packs) {
    candidates.push_back({std::string(pack->name), guard::rules_in_force(*pack, contract), pack});
    std::erase_if(candidates.back().rules,
                  [](const guard::Rule& rule) { return rule.effect != guard::Effect::block; });
  }
  return candidates;
}

/// The working tree that a call ran in, so that paths are read as they were then.
std::string root_for(const transcript::PastCall& call, const std::vector<std::string>& roots,
                     const os::Project* project) {
  if (project == nullptr) return call.session_folder;
  std::string longest;
  for (const std::string& root : roots) {
    if (shell::inside(root, call.folder) && root.size() > longest.size()) longest = root;
  }
  // A project below the top of its repository is known in this working tree alone.
  const bool is_top = std::find(roots.begin(), roots.end(), project->root) != roots.end();
  return is_top && !longest.empty() ? longest : project->root;
}

void judge(const transcript::PastCall& call, const std::string& root,
           std::span<const Candidate> candidates, Replay& replay) {
  const app::RealDisk disk;
  const shell::Surroundings around{call.folder.starts_with('/') ? call.folder : root, root,
                                   os::environment("HOME").value_or(""), disk};
  const guard::Action action{call.tool, call.input};
  guard::Subject subject(action, around);
  ++replay.calls;
  for (const Candidate& candidate : candidates) {
    if (candidate.pack != nullptr && !candidate.pack->concerns(subject.reading, disk)) continue;
    for (const guard::Rule& rule : candidate.rules) {
      const std::vector<guard::Hit> hits = subject.hits(rule);
      if (hits.empty()) continue;
      Tally& tally = replay.tallies[candidate.name];
      if (tally.calls++ == 0) tally.example = text::excerpt(subject.summary(hits.front().step), 60);
      break;
    }
  }
}

}  // namespace

Replay replay(const os::Project* project, std::span<const notes::Change> changes,
              os::Console& console) {
  const std::vector<Candidate> candidates = candidates_among(changes);
  if (candidates.empty()) return {};
  const std::vector<std::string> roots =
      project != nullptr ? transcript::project_roots(project->root) : std::vector<std::string>();
  const std::vector<transcript::Session> sessions = transcript::find_sessions(roots).sessions;
  Replay result;
  std::size_t bytes = 0;
  for (const transcript::Session& session : sessions) {
    result.is_partial = result.calls >= most_calls || bytes >= most_bytes;
    if (result.is_partial) break;
    console.progress(
        text::format("replaying past sessions: {} of {}", result.sessions, sessions.size()));
    bytes += session.bytes;
    const Status read = transcript::for_each_call(session, [&](const transcript::PastCall& call) {
      const std::string root = root_for(call, roots, project);
      if (root.starts_with('/')) judge(call, root, candidates, result);
    });
    if (read && !session.is_incidental) ++result.sessions;
  }
  return result;
}

}  // namespace babelci::setup
