#include "front/hooks/advice.hpp"

#include "core/crypto/sha256.hpp"
#include "core/os/file.hpp"
#include "guard/report/decision.hpp"

namespace babelci::hooks {
namespace {

/// Not every host gives its calls ids.
std::string suffix_for(const Event& event) {
  return ".advice-" + crypto::sha256(json::canonical(event.tool_input())).hex().substr(0, 16);
}

}  // namespace

void advise(const Occasion& occasion, const guard::Decision& decision, Reply& reply) {
  const std::string advice = report::advice_text(decision);
  if (advice.empty()) return;
  const bool is_heard_now = occasion.host.takes_context_before_tool;
  if (is_heard_now) add_paragraph(reply.context, advice);
  if (!is_heard_now)
    note_failure(reply, occasion.store().write(suffix_for(occasion.event), advice));
  // Saved work is most often the user's own.
  if (!is_heard_now || !decision.saves.empty()) add_paragraph(reply.notice, advice);
}

std::string take_advice(const Occasion& occasion) {
  if (occasion.host.takes_context_before_tool) return {};
  const std::string path = occasion.store().file(suffix_for(occasion.event));
  Result<std::string> advice = os::read_file(path);
  return advice && os::remove_file(path) ? std::move(*advice) : "";
}

}  // namespace babelci::hooks
