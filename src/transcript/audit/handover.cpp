#include "transcript/audit/handover.hpp"

#include <algorithm>

#include "transcript/model/past_calls.hpp"

namespace babelci::transcript {

void Handover::on_message(const Message& message) {
  if (message.speaker == Speaker::agent) last_reply = message.text;
  if (message.speaker == Speaker::endorsed && first_prompt.empty()) first_prompt = message.text;
  if (message.speaker == Speaker::user)
    (first_prompt.empty() ? first_prompt : last_prompt) = message.text;
}

void Handover::on_call(const Call& call) {
  if (call.kind != ToolKind::edit) return;
  if (waiting_.size() == most_waiting_calls) waiting_.pop_front();
  waiting_.push_back({std::string(call.id), {call.files.begin(), call.files.end()}});
}

void Handover::on_result(const CallResult& result) {
  const auto found = std::find_if(waiting_.begin(), waiting_.end(),
                                  [&](const Edit& edit) { return edit.id == result.id; });
  if (found == waiting_.end()) return;
  if (result.ending == Ending::succeeded) {
    for (const std::string& file : found->files) {
      const bool is_inside = !folder_.empty() && file.starts_with(folder_ + "/");
      changed_files.insert(is_inside ? file.substr(folder_.size() + 1) : file);
    }
  }
  waiting_.erase(found);
}

void Handover::on_compaction(const Compaction& compaction) {
  summary = compaction.summary;
  summary_line = compaction.line;
}

}  // namespace babelci::transcript
