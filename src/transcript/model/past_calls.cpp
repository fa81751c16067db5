#include "transcript/model/past_calls.hpp"

#include <algorithm>

namespace babelci::transcript {

void CallPairer::on_call(const Call& call) {
  PastCall past{call.line, std::string(call.tool), {}, session_folder_, session_folder_};
  if (call.folder.starts_with('/') || past.folder.empty()) {
    past.folder = call.folder;
  } else if (!call.folder.empty()) {
    past.folder.append("/").append(call.folder);
  }
  if (call.kind == ToolKind::shell) {
    past.tool = call.tool == "PowerShell" || call.tool == "powershell" ? "PowerShell" : "Bash";
    past.input = json::Object{{"command", call.command}};
  } else if (call.tool == "apply_patch" && call.input.is_string()) {
    past.input = json::Object{{"command", call.input.text()}};
  } else {
    past.input = call.input.to_value();
  }
  if (waiting_.size() == most_waiting_calls) waiting_.pop_front();
  waiting_.push_back({std::string(call.id), std::move(past)});
}

void CallPairer::on_result(const CallResult& result) {
  const auto found = std::find_if(waiting_.begin(), waiting_.end(),
                                  [&](const Waiting& one) { return one.id == result.id; });
  if (found == waiting_.end()) return;
  if (result.ending != Ending::refused) visit_(found->call);
  waiting_.erase(found);
}

}  // namespace babelci::transcript
