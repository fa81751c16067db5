// The guard before each tool call, and the outcome after it.

#include <algorithm>

#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "front/hooks/moments.hpp"
#include "front/hooks/recording.hpp"
#include "guard/report/decision.hpp"
#include "guard/store/overview.hpp"

namespace babelci::hooks {
namespace {

app::ToolCall call_of(const Occasion& occasion) {
  const json::Value& fields = occasion.event.fields;
  const json::Value& input = fields["tool_input"];
  const std::string folder = os::join(occasion.project.root, occasion.event.folder());
  return {{std::string(fields["tool_name"].text()), input.is_null() ? json::Object() : input},
          folder == occasion.project.root ? folder : os::resolve(folder),
          std::string(fields["tool_use_id"].text()),
          occasion.project.root};
}

std::string question_text(const guard::Decision& decision) {
  std::string question = "babelci guard: this needs your approval.";
  for (const guard::Reason& reason : decision.reasons)
    question += text::format("\n  rule {}: {}", text::excerpt(reason.rule), reason.message);
  return question;
}

bool announces_compaction(const Host& host) {
  return std::any_of(host.subscriptions.begin(), host.subscriptions.end(),
                     [](const Subscription& one) { return one.moment == Moment::compaction; });
}

}  // namespace

Reply cannot_decide(const Error& error) {
  return {Reply::Ruling::deny,
          "babelci guard: denied, because the call could not be checked: " + with_cure(error) +
              "\nStop and tell the user. `babelci hook doctor`, run in their own terminal, shows "
              "what to repair."};
}

Reply before_tool(const Occasion& occasion) {
  if (!app::has_contract(occasion.project)) return {};
  const app::ToolCall call = call_of(occasion);
  if (call.action.tool.empty()) return cannot_decide({"the event has no \"tool_name\""});
  Result<app::CallGuard> guard = app::CallGuard::open(call);
  const Result<guard::Decision> decision = guard ? guard->claim() : guard.error();
  if (!decision) return cannot_decide(decision.error());
  if (decision->allows()) return {};
  if (decision->needs_only_approval() && occasion.host.can_ask &&
      !occasion.event.rules_out_asking())
    return {Reply::Ruling::ask, question_text(*decision)};
  return {Reply::Ruling::deny,
          text::format("babelci guard: {}", text::trim(report::decision_text(*decision)))};
}

Reply after_tool(const Occasion& occasion) {
  Reply reply;
  if (announces_compaction(occasion.host)) reply.context = brief_after_compaction(occasion);
  if (!app::has_contract(occasion.project)) return reply;
  const Status recorded =
      app::record_outcome(call_of(occasion), [&] { return occasion.host.outcome(occasion.event); });
  if (!recorded)
    reply.notice = "babelci could not record a call's outcome: " + with_cure(recorded.error());
  return reply;
}

}  // namespace babelci::hooks
