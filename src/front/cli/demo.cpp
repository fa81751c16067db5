#include "core/base/embedded.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "front/cli/commands.hpp"
#include "front/cli/rulings.hpp"
#include "handoff/lab/files.hpp"
#include "handoff/report/receipt.hpp"
#include "handoff/report/verification.hpp"
#include "handoff/store/attesting.hpp"
#include "transcript/report/lab.hpp"

namespace babelci::app {
namespace {

class Demo {
 public:
  explicit Demo(os::Console& console) : console_(console), style_(console.style()) {}

  void act(std::string_view title, std::string_view story) {
    console_.out(text::format("{}\n{}\n", style_.strong(title), text::wrap(story, "")));
  }

  /// Prints a verification, and notes whether it came out as the story says.
  void verify_and_show(const char* name, const Handoff& handoff, const Policy& policy,
                       bool should_pass) {
    const report::Verified verified{name, verify(handoff, policy.options()), false, true};
    as_told_ = as_told_ && verified.result->passed() == should_pass;
    console_.out(verification_text(verified, report::Detail::usual, style_) + "\n");
  }

  /// Lays the scenario's files out in a scratch folder, and attests the handoff against them.
  Status attest(const Handoff& handoff, Policy& policy) {
    const json::Value tree = TRY(json::parse(embedded::file("lab/tree.json")));
    const os::ScratchFolder scratch = TRY(os::ScratchFolder::create());
    for (const json::Member& file : *tree["files"].object()) {
      const std::string path = os::join(scratch.path(), file.key);
      TRY(os::make_folders(os::parent_of(path)));
      TRY(os::write_atomically(path, file.value.text()));
    }
    Expectation expectation = *policy.expectation();
    expectation.probes = TRY(read_expectation(json::Object{{"probes", tree["probes"]}})).probes;
    policy.set_expectation(std::move(expectation), {});
    const receipt::Receipt receipt =
        TRY(compare_with_world(scratch.path(), handoff, policy, console_));
    console_.out(report::receipt_text(receipt, "common-mode-handoff.json", style_) + "\n");
    policy.set_attestation(receipt.attestation(Attestation::Trust::this_run));
    return {};
  }

  void audit_and_show(std::string_view name) {
    const transcript::lab::SessionResult result =
        run_session_case(*transcript::lab::session_case_named(name));
    as_told_ = as_told_ && result.as_expected();
    console_.out(report::session_lab_story(result, style_) + "\n");
  }

  bool as_told() const { return as_told_; }

 private:
  os::Console& console_;
  report::Style style_;
  bool as_told_ = true;
};

Result<Exit> run_demo(const Arguments& /*arguments*/, os::Console& console) {
  const auto trial = [](std::string_view name) { return lab::prepare(*lab::case_named(name)); };
  Demo demo(console);
  Policy policy;
  policy.set_expectation(TRY(read_expectation(trial("clean").expectation)), {});

  demo.act("1. A clean handoff",
           "A planner hands the move of a library's search index to a builder. The owner has "
           "pinned two rules.");
  demo.verify_and_show("clean-handoff.json", trial("clean").handoff, policy, true);

  demo.act("2. A rule is lost",
           "The builder's context is compacted, and one rule is not in what it hands on. The file "
           "is well formed and sealed in good faith.");
  demo.verify_and_show("corrupted-handoff.json", trial("constraint-dropped").handoff, policy,
                       false);

  demo.act("3. Consistent, and still wrong",
           "This time the builder scanned the wrong branch. Everything in its handoff agrees with "
           "everything else, so seven layers pass.");
  Handoff wrong = trial("common-mode").handoff;
  wrong.external_receipt.reset();
  demo.verify_and_show("common-mode-handoff.json", wrong, policy, true);
  console.out("Now `babelci attest` looks at the real files, in a scratch folder.\n\n");
  TRY(demo.attest(wrong, policy));
  demo.verify_and_show("common-mode-handoff.json", wrong, policy, false);

  demo.act("4. The handoff that nobody wrote",
           "Most handoffs are a host's summary of a long session, and the agent's last message. "
           "`babelci audit` compares both with the transcript.");
  demo.audit_and_show("session-astray");

  console.out(
      "Next: `babelci audit` does this for your own sessions, and `babelci lab` shows more ways to "
      "fail.\n");
  return demo.as_told() ? Exit::pass : Exit::fail;
}

}  // namespace

constinit const Command demo_command{
    "demo",
    "See what goes wrong in a handoff and in a session",
    "Every result is computed as you watch. It leaves no file behind.",
    {},
    "babelci demo",
    run_demo};

}  // namespace babelci::app
