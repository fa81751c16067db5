#include "transcript/readers/claude_queue.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "transcript/model/strings.hpp"
#include "transcript/readers/content.hpp"

namespace babelci::transcript {
namespace {

constexpr std::size_t longest_queue = 32;

}  // namespace

void ClaudeQueue::read_operation(std::string_view operation, std::string_view text,
                                 std::size_t line) {
  text = text::trim(text);
  if (operation == "enqueue" && !text.empty() && !text.starts_with('/')) {
    if (waiting_.size() == longest_queue) waiting_.pop_front();
    waiting_.push_back({line, std::string(text)});
  } else if (operation == "popAll") {
    waiting_.clear();
  } else if (operation == "remove") {
    for (Queued& queued : std::exchange(waiting_, {})) {
      if (!text.empty() && queued.text != text) {
        waiting_.push_back(std::move(queued));
        continue;
      }
      tell_prompt(listener_, queued.line, queued.text);
      if (removed_.size() == longest_queue) removed_.pop_front();
      removed_.push_back(std::move(queued.text));
    }
  }
}

void ClaudeQueue::read_attachment(std::string_view text, std::size_t line, std::string_view id) {
  const auto told = std::find(removed_.begin(), removed_.end(), text::trim(text));
  if (told != removed_.end()) {
    removed_.erase(told);
    return;
  }
  see_recorded(text);
  tell_prompt(listener_, line, text, id);
}

void ClaudeQueue::see_recorded(std::string_view prompt) {
  std::erase_if(waiting_, [&](const Queued& queued) { return contains(prompt, queued.text); });
}

void ClaudeQueue::show_waiting() const {
  for (const Queued& queued : waiting_)
    listener_.on_message({Speaker::injected, queued.line, queued.text});
}

}  // namespace babelci::transcript
