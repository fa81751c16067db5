#include "front/check/project.hpp"

#include <algorithm>

#include "core/json/path.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "front/check/broken_rules.hpp"
#include "front/check/policy_files.hpp"
#include "front/setup/drift.hpp"
#include "guard/rules/loosening.hpp"
#include "handoff/history/rules.hpp"
#include "handoff/store/attesting.hpp"
#include "handoff/store/policy.hpp"
#include "handoff/store/versions.hpp"
#include "handoff/verify/positions.hpp"

namespace babelci::app {
namespace {

constexpr const char* contract_path = ".babel/intent.json";

/// One end of the change, and the files that messages may have to point into.
struct End {
  history::Snapshot snapshot;
  std::optional<Source> handoff{};
  std::optional<Source> expectation{};
  std::optional<Source> receipt{};
};

Result<End> read_end(Versions& versions, const std::string& commit) {
  End end{{commit, TRY(versions.version_at(commit))}};
  if (end.snapshot.version.handoff || commit == history::working_tree)
    end.handoff = TRY(versions.file_at(commit, handoff_file));
  end.expectation = TRY(versions.file_at(commit, expectation_file));
  end.receipt = TRY(versions.file_at(commit, receipt_file));
  if (end.expectation) end.snapshot.expectation = end.expectation->parse_as(read_expectation);
  end.snapshot.has_receipt = end.receipt.has_value();
  for (const std::string_view name : policy_file_names()) {
    const Result<std::optional<Source>> source = versions.file_at(commit, name);
    // The working tree's own are judged when they are validated.
    if (!source && commit != history::working_tree) return source.error();
    if (!source || !*source) continue;
    if (Result<json::Value> value = (*source)->parse())
      end.snapshot.policy_files[os::join(".babel", name)] = *std::move(value);
  }
  return end;
}

bool has_same_documents(const End& a, const End& b) {
  const auto text_of = [](const std::optional<Source>& source) {
    return source ? std::string_view(source->text) : "";
  };
  return text_of(a.handoff) == text_of(b.handoff) &&
         text_of(a.expectation) == text_of(b.expectation);
}

Result<std::vector<std::string>> last_rejections(Versions& versions, const std::string& base,
                                                 Policy policy) {
  const std::string written_in = TRY(versions.git().run(
      {"rev-list", "-1", base + "..HEAD", "--",
       text::format(":(top,literal){}/{}", versions.places().front(), receipt_file)}));
  // That commit removed the receipt, unless only the working tree has.
  const std::string latest(text::trim(written_in));
  std::optional<Source> last = TRY(versions.file_at(latest.empty() ? base : latest, receipt_file));
  if (const auto parent =
          !last && !latest.empty() ? versions.git().commit(latest + "^") : std::nullopt)
    last = TRY(versions.file_at(*parent, receipt_file));
  if (!last || !policy.set_receipt(*last)) return std::vector<std::string>();
  return policy.options().attestation->findings;
}

class ProjectCheck {
 public:
  ProjectCheck(const os::Project& project, CheckRun& run, Versions& versions)
      : project_(project), run_(run), versions_(versions) {}

  Result<std::optional<report::Gate>> check() && {
    TRY(read_ends());
    if (!tip_.handoff && (gate_.first_handoff || has_moved_away())) {
      TRY(review_without_handoff());
      if (gate_.checked_alone.empty()) return std::optional<report::Gate>();
    } else {
      TRY(review());
    }
    run_.places_seen.insert(run_.places_seen.end(), end_places_.begin(), end_places_.end());
    gate_.verdict =
        history::verdict_of(gate_.verified ? &*gate_.verified->result : nullptr, gate_.events);
    for (history::Event& event : faulty_policy_files(project_))
      add_event(gate_, project_, std::move(event));
    if (const auto contract = tip_.snapshot.policy_files.find(contract_path);
        contract != tip_.snapshot.policy_files.end() && run_.base.commit) {
      for (history::Event& event :
           broken_rules(project_, contract->second, *run_.base.commit, base_place_))
        add_event(gate_, project_, std::move(event));
    }
    for (history::Event& event : setup::drift_events(project_))
      add_event(gate_, project_, std::move(event));
    for (const std::string& place : maybe_moved_from_) {
      add_event(gate_, project_,
                {history::of_whole_handoff(history::gate_rule("project-removed"),
                                           place + " is gone, and may have become this one")});
    }
    return std::optional(std::move(gate_));
  }

 private:
  Status read_ends() {
    const Base& base = run_.base;
    gate_ = {.folder = project_.from_here,
             .base_name = base.name,
             .base_commit = base.commit,
             .base_is_head = base.commit && base.commit == base.head};
    facts_.base_name = base.name;
    facts_.judges = {{contract_path, guard::loosens}};
    facts_.compares_nothing = gate_.base_is_head && !base.was_named;
    {
      const os::Descriptor lock = TRY(os::lock_for_reading(project_));
      tip_ = TRY(read_end(versions_, history::working_tree));
    }
    facts_.tip = tip_.snapshot;
    if (base.commit) {
      maybe_moved_from_ = TRY(versions_.follow_move_since(*base.commit));
      base_place_ = versions_.place_in(*base.commit);
      base_ = TRY(read_end(versions_, *base.commit));
      facts_.base = base_.snapshot;
    }
    end_places_ = versions_.places();
    gate_.first_handoff = base_.snapshot.version.absent();
    if (!base.commit || gate_.base_is_head || !base.head) return {};
    const End committed = TRY(read_end(versions_, *base.head));
    if (!has_same_documents(committed, tip_)) facts_.committed = committed.snapshot;
    return {};
  }

  bool has_moved_away() const {
    return std::find(run_.places_seen.begin(), run_.places_seen.end(),
                     versions_.places().front()) != run_.places_seen.end();
  }

  Status review_without_handoff() {
    gate_.first_handoff = false;
    for (const std::string_view name : policy_file_names()) {
      if (!os::exists(project_.file(name))) continue;
      const std::string path = os::join(".babel", name);
      if (!base_.snapshot.policy_files.contains(path)) TRY(versions_.refuse_ignored(name));
      gate_.checked_alone.push_back(path);
    }
    if (gate_.checked_alone.empty()) return {};
    for (history::Event& event : TRY(history::review_without_handoff(facts_, versions_)))
      add_event(gate_, project_, std::move(event));
    return {};
  }

  Status verify_handoff(const history::Requirements& required) {
    const Source& source = *tip_.handoff;
    if (tip_.expectation && !*facts_.tip.expectation) return facts_.tip.expectation->error();
    const HandoffReading reading = TRY(source.place(read_handoff(source.text)));
    if (!reading.violations.empty())
      facts_.tip.version = {nullptr, Error{reading.violations[0].detail}};

    Policy policy;
    const std::optional<Source>& deciding =
        base_.expectation ? base_.expectation : tip_.expectation;
    if (deciding) policy.set_expectation(required.expectation, *deciding);
    TRY(policy.enforce_layers(run_.arguments));
    if (run_.arguments.has("--attest") && reading.violations.empty()) {
      const receipt::Receipt fresh =
          TRY(compare_with_world(project_.root, reading.handoff, policy, run_.console));
      policy.set_attestation(fresh.attestation(Attestation::Trust::this_run));
      facts_.tip.has_receipt = true;
    } else if (tip_.receipt) {
      TRY(policy.set_receipt(*tip_.receipt));
    } else if (gate_.base_commit) {
      facts_.last_rejections = TRY(last_rejections(versions_, *gate_.base_commit, policy));
    }
    Verification verification = verify(reading, policy.options());
    add_positions(verification, source.text);
    gate_.verified = {source.name, std::move(verification), false, deciding.has_value()};
    return {};
  }

  Status review() {
    const history::Requirements required = history::requirements_of(facts_);
    if (tip_.handoff) TRY(verify_handoff(required));
    history::ChangeReview review = TRY(history::review_change(facts_, required, versions_));
    gate_.events = std::move(review.events);
    gate_.commits = review.commits;

    std::vector<std::string> paths;
    paths.reserve(gate_.events.size());
    for (const history::Event& event : gate_.events)
      paths.push_back(event.file.ends_with(handoff_file) ? event.change.new_where : "");
    const std::vector<Position> positions =
        json::locate(tip_.handoff ? tip_.handoff->text : "", paths);
    for (std::size_t i = 0; i < paths.size(); ++i)
      gate_.places.emplace_back(project_.path(gate_.events[i].file),
                                positions[i].line != 0 ? positions[i] : Position{1, 0});
    return {};
  }

  const os::Project& project_;
  CheckRun& run_;
  Versions& versions_;
  report::Gate gate_;
  history::GateFacts facts_;
  End base_;
  End tip_;
  std::string base_place_;
  std::vector<std::string> maybe_moved_from_;
  /// Without those that the project only passed through, where another may have ended.
  std::vector<std::string> end_places_;
};

}  // namespace

Result<std::optional<report::Gate>> check_project(const os::Project& project, CheckRun& run) {
  Versions versions = TRY(Versions::open(project, Versions::Depth::full, run.known_moves));
  return ProjectCheck(project, run, versions).check();
}

void add_event(report::Gate& gate, const os::Project& project, history::Event event) {
  gate.places.emplace_back(project.path(event.file),
                           event.position.line != 0 ? event.position : Position{1, 0});
  gate.verdict = std::max(gate.verdict, history::verdict_of(nullptr, {event}));
  gate.events.push_back(std::move(event));
}

}  // namespace babelci::app
