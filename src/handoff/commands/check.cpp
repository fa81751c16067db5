#include <algorithm>
#include <iterator>
#include <map>

#include "core/command/output.hpp"
#include "handoff/commands/commands.hpp"
#include "handoff/commands/log.hpp"
#include "handoff/diff/comparison.hpp"
#include "handoff/history/gate.hpp"
#include "handoff/history/rules.hpp"
#include "handoff/store/attesting.hpp"
#include "handoff/store/versions.hpp"

#include "core/json/path.hpp"
#include "core/os/signing_key.hpp"
#include "core/os/system.hpp"
#include "handoff/report/history.hpp"
#include "handoff/verify/positions.hpp"
#include "handoff/world/world.hpp"

namespace babelci::app {
namespace {

Result<std::string> usual_base(const os::Git& git) {
  if (const auto target = os::environment("GITHUB_BASE_REF")) return "origin/" + *target;
  for (const char* const name : {"origin/HEAD", "origin/main", "main", "origin/master", "master"}) {
    if (git.commit(name)) return std::string(name);
  }
  return Error{"there is no main or master branch to compare with",
               "Name the branch that this one will merge into, with --base."};
}

class Checker {
 public:
  Checker(const os::Project& project, Versions& versions, const Arguments& arguments,
          os::Console& console)
      : project_(project), versions_(versions), arguments_(arguments), console_(console) {}

  Result<report::Gate> check() && {
    TRY(read_base());
    const std::optional<Source> source = TRY(load_if_present(project_, handoff_file));
    if (source) {
      TRY(check_handoff(*source));
    } else if (gate_.first_handoff) {
      return load_project_handoff(project_).error();
    } else {
      add({{{history::gate_rule("handoff-removed"), "handoff",
             "deleted since " + gate_.base_name + "; `babelci log` names the commit", nullptr,
             nullptr}}});
    }
    for (const char* const name : {"intent.json", "boxes.json"}) TRY(check_policy_file(name));
    place_events(source ? source->text : "");
    return std::move(gate_);
  }

 private:
  void add(std::vector<history::Event> events) {
    std::move(events.begin(), events.end(), std::back_inserter(gate_.events));
  }

  Result<std::optional<Source>> base_file(std::string_view name) {
    return gate_.base_commit ? versions_.file_at(*gate_.base_commit, name)
                             : std::optional<Source>();
  }

  Status read_base() {
    const os::Git& git = versions_.git();
    gate_.first_handoff = true;
    if (arguments_.value("--base").value_or("HEAD") == "HEAD" && !git.commit("HEAD")) return {};
    gate_.base_name = arguments_.has("--base") ? arguments_["--base"] : TRY(usual_base(git));
    gate_.base_commit = TRY(git.merge_base(gate_.base_name));
    base_ = TRY(versions_.version_at(*gate_.base_commit));
    gate_.first_handoff = !base_.handoff && !base_.damage;
    if (base_.damage) {
      // Nothing shows what the base held, so a person has to look.
      add({{{history::gate_rule("base-unreadable"), "handoff", describe(*base_.damage), nullptr,
             nullptr}}});
    }
    return {};
  }

  Result<history::Bar> set_bar(const Handoff& head, Source& deciding) {
    const std::optional<Source> own = TRY(load_if_present(project_, expectation_file));
    if (own) own_expectation_ = TRY(own->parse_as(read_expectation));
    const std::optional<Source> bases = TRY(base_file(expectation_file));
    deciding = bases.value_or(own.value_or(Source()));
    std::optional<Expectation> base_expectation;
    if (bases) {
      Result<Expectation> read = bases->parse_as(read_expectation);
      if (read) {
        base_expectation = std::move(*read);
      } else {
        // Refusing to check would also refuse the change that repairs it.
        add({{{history::gate_rule("base-unreadable"), "expectation", describe(read.error()),
               nullptr, nullptr}}});
        base_expectation.emplace();
      }
    }
    return history::set_bar(base_expectation ? &*base_expectation : nullptr, own_expectation_,
                            base_.handoff ? base_.handoff->task.task_id : "", head.task.task_id);
  }

  Status check_handoff(const Source& source) {
    const HandoffReading reading = TRY(source.place(read_handoff(source.text)));
    const Handoff& head = reading.handoff;
    const bool sound = reading.violations.empty();
    Source deciding;
    const history::Bar bar = TRY(set_bar(head, deciding));
    const bool has_expectation = !deciding.name.empty();
    Policy policy;
    if (has_expectation) policy.set_expectation(bar.expectation, std::move(deciding));
    TRY(policy.enforce_layers(arguments_));
    const std::optional<Source> receipt = TRY(load_if_present(project_, receipt_file));
    const bool attests = arguments_.has("--attest") && sound;
    if (attests) {
      const receipt::Receipt fresh = TRY(compare_with_world(project_.root, head, policy, console_));
      policy.set_attestation(fresh.attestation(Attestation::Trust::this_run));
    } else if (receipt) {
      TRY(policy.set_receipt(*receipt));
    }
    Verification verification = verify(reading, policy.options());
    add_positions(verification, source.text);
    gate_.verified = {source.name, std::move(verification), false, has_expectation};
    add(bar.events);
    if (!sound) return {};

    history::Repository repository = TRY(versions_.repository(gate_.base_commit));
    repository.sanction_for = [&](const history::Commit& commit, const Handoff&,
                                  const Handoff& after) {
      if (commit.parents.size() < 2) return bar.sanction();
      // A merge also brings in what the owner retired or started on the base.
      return history::Sanction{&own_expectation_, own_expectation_.task_id == after.task.task_id,
                               &bar.base_pins};
    };
    gate_.commits = repository.commits.size() - 1;
    add(TRY(history::judge_range(repository, base_.handoff.get(), head, bar.sanction())));
    if (!attests && !receipt) TRY(check_lost_receipt(head, policy));
    return excuse_repairs();
  }

  /// Going back to how an item was before it broke, earlier than the base, is no new loss.
  Status excuse_repairs() {
    const auto is_rewording = [](const history::Event& event) {
      return event.change.rule->id == "must-constraint-modified" ||
             event.change.rule->id == "decision-reversed";
    };
    if (!base_.handoff || std::none_of(gate_.events.begin(), gate_.events.end(), is_rewording))
      return {};
    const history::Log earlier = TRY(project_log(project_, std::nullopt, gate_.base_commit));
    std::map<std::string, json::Value> whole;
    for (const history::ItemLog& item : earlier.items) {
      if (const history::Entry* const loss = item.blamed())
        whole[item.subject] = loss->event.change.before;
    }
    for (history::Event& event : gate_.events) {
      if (is_rewording(event) && whole[event.change.subject] == event.change.after) {
        event.change.rule = history::gate_rule("earlier-loss-repaired");
      }
    }
    return {};
  }

  /// For a change that ends with no receipt: what did the last one say?
  Status check_lost_receipt(const Handoff& head, Policy policy) {
    if (!gate_.base_commit) return {};
    const std::string written_in =
        versions_.git()
            .ask({"log", "-1", "--format=%H", "--no-patch", "--no-show-signature",
                  "--diff-filter=AM", *gate_.base_commit + "..HEAD", "--", ".babel/receipt.json"})
            .value_or("");
    const std::optional<Source> last =
        TRY(versions_.file_at(written_in.empty() ? *gate_.base_commit : written_in, receipt_file));
    if (last && policy.set_receipt(*last) && !policy.options().attestation->findings.empty()) {
      add({{.change = {&diffing::rule_named("external-rejection-dropped"), "receipt",
                       "`babelci attest` shows whether it still holds",
                       policy.options().attestation->findings, nullptr}}});
    } else if (base_.handoff && TRY(base_file(receipt_file))) {
      const bool same = world::handoff_digest(*base_.handoff) == world::handoff_digest(head);
      add({{.change = {
                history::gate_rule(same ? "receipt-removed" : "external-acceptance-outdated"),
                "receipt", "the base has one, and this change has none", nullptr, nullptr}}});
    }
    return {};
  }

  Status check_policy_file(const std::string& name) {
    const auto value_of = [](const Result<std::optional<Source>>& source) {
      const Result<json::Value> value = source && *source ? (*source)->parse() : json::Value();
      return value ? *value : json::Value();
    };
    const json::Value before = value_of(base_file(name));
    if (before.is_null()) return {};
    add(history::policy_changes(".babel/" + name, before,
                                value_of(load_if_present(project_, name))));
    return {};
  }

  void place_events(std::string_view handoff_text) {
    std::vector<std::string> paths;
    for (const history::Event& event : gate_.events) {
      paths.push_back(event.file.ends_with(handoff_file) ? event.change.new_where : "");
    }
    const std::vector<Position> positions = json::locate(handoff_text, paths);
    for (std::size_t i = 0; i < paths.size(); ++i) {
      gate_.places.emplace_back(project_.path(gate_.events[i].file),
                                positions[i].line != 0 ? positions[i] : Position{1, 0});
    }
  }

  const os::Project& project_;
  Versions& versions_;
  const Arguments& arguments_;
  os::Console& console_;
  report::Gate gate_;
  history::Version base_;
  Expectation own_expectation_;
};

Result<Exit> run_check(const Arguments& arguments, os::Console& console) {
  os::take_signing_key();
  // A change that deletes .babel/ must fail the gate, not escape it.
  const os::Project project = TRY(os::project_or_here());
  Versions versions = TRY(Versions::open(project));
  const report::Gate gate = TRY(Checker(project, versions, arguments, console).check());
  const auto detail = detail_of(arguments);
  TRY(show({[&](const report::Style& style) { return gate_text(gate, detail, style); },
            [&] { return gate_json(gate); }, [&] { return gate_sections(gate); }},
           arguments, console));
  return gate.verdict() == "FAIL" ? Exit::fail : exit_of(gate.diff_verdict(), arguments);
}

constexpr Parameter check_parameters[] = {
    {"--base", "The branch that this change merges into; by default the main one", "REF"},
    {"--attest", "Also compare the handoff with the files, and run the base's probes"},
    require_option,
    strict_flag,
    verbose_flag,
    json_flag,
    format_option,
    report_option,
};

}  // namespace

constinit const Command check_command{
    "check",
    "The CI gate: verify, and diff along every commit since the base",
    "The expectation is read from the merge base, so a change cannot lower its own bar. A loss "
    "cannot hide behind later handoffs, and one that is restored by the end is a note. A "
    "retirement "
    "or a new task is REVIEW, for the owner to approve.",
    check_parameters,
    "babelci check\n"
    "babelci check --base origin/main --strict --format github\n"
    "babelci check --attest --report sarif=babelci.sarif",
    run_check};

}  // namespace babelci::app
