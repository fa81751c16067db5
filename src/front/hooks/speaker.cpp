#include "front/hooks/speaker.hpp"

#include "core/base/try.hpp"
#include "core/crypto/sha256.hpp"
#include "core/os/file.hpp"
#include "core/os/memory.hpp"
#include "core/text/text.hpp"
#include "front/hooks/directives.hpp"

namespace babelci::hooks {
namespace {

/// A digest on each line. A timer may outlive its session, so the list is the worktree's.
constexpr std::string_view agents_prompts = "agents-prompts";

std::string line_for(std::string_view prompt) {
  return crypto::sha256(text::trim(prompt)).hex().substr(0, 32) + "\n";
}

bool is_noted(const os::Memory& memory, std::string_view prompt) {
  const Result<std::string> lines = os::read_file(memory.local(agents_prompts));
  return lines && lines->find(line_for(prompt)) != std::string::npos;
}

/// Some hosts send the reason for a blocked stop back as a prompt. A user may also paste one of
/// our messages, but only they start a line with must: after it.
bool is_our_own(std::string_view prompt) {
  return prompt.starts_with("babelci: ") && read_prompt(prompt).directives.empty();
}

}  // namespace

std::optional<Prompt> users_prompt(const Occasion& occasion) {
  Prompt prompt = occasion.host.prompt(occasion.event);
  const bool is_empty = prompt.users.empty() && !occasion.event.prompt().empty();
  if (is_empty || is_our_own(text::trim(occasion.event.prompt()))) return std::nullopt;
  if (!occasion.projects.empty() && is_noted(os::Memory(occasion.projects.back()), prompt.users))
    return std::nullopt;
  return prompt;
}

Status note_agents_prompt(const Occasion& occasion, std::string_view prompt) {
  if (occasion.projects.empty() || read_prompt(prompt).directives.empty()) return {};
  const os::Memory memory(occasion.projects.back());
  if (is_noted(memory, prompt)) return {};
  TRY(memory.create());
  return os::append_line(memory.local(agents_prompts), line_for(prompt));
}

}  // namespace babelci::hooks
