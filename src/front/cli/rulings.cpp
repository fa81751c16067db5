#include "front/cli/rulings.hpp"

#include "core/text/text.hpp"
#include "guard/store/project_guard.hpp"

namespace babelci::app {
namespace {

std::string with_folder_moved(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at)) {
    const std::size_t end = at + from.size();
    const bool is_whole =
        end == text.size() || std::string_view("/\"' \n").find(text[end]) != std::string_view::npos;
    if (is_whole) text.replace(at, from.size(), to);
    at += is_whole ? to.size() : from.size();
  }
  return text;
}

/// A session from another machine is taken to have begun at this project's root.
void move_into_project(transcript::PastCall& call, const shell::Surroundings& surroundings) {
  const std::string& origin = call.session_folder;
  if (origin.size() <= 1 || surroundings.in_project(origin) ||
      shell::inside(origin, surroundings.root))
    return;
  call.folder = with_folder_moved(call.folder, origin, surroundings.root);
  if (call.input.object() == nullptr) return;
  json::Object moved;
  for (const json::Member& member : *call.input.object()) {
    const std::string* const words = member.value.string();
    moved.append(member.key, words == nullptr
                                 ? member.value
                                 : with_folder_moved(*words, origin, surroundings.root));
  }
  call.input = std::move(moved);
}

bool is_contracts_objection(const guard::Reason& reason) {
  return reason.cause == guard::Cause::not_listed ||
         (reason.cause == guard::Cause::forbidden && !reason.rule.starts_with("builtin:"));
}

}  // namespace

transcript::Ruling ruling_on(transcript::PastCall call, const guard::Contract& contract,
                             shell::Surroundings surroundings) {
  move_into_project(call, surroundings);
  surroundings.folder =
      call.folder.starts_with('/') ? shell::normalise(call.folder) : surroundings.root;
  surroundings.workspace = nullptr;
  guard::MemoryStore no_state;
  const guard::Situation situation{
      .surroundings = surroundings,
      .installation = installation(),
      .state = no_state,
      .digest_of = [](const std::vector<std::string>&) { return Result<std::string>(""); },
      .needs_authorization = false};
  const Result<guard::Decision> decision =
      guard::decide(contract, {call.tool, std::move(call.input)}, situation);
  if (!decision) return {};
  for (const guard::Reason& reason : decision->reasons) {
    if (is_contracts_objection(reason))
      return {text::format("Rule {}: {}", reason.rule, reason.message)};
  }
  return {};
}

transcript::lab::SessionResult run_session_case(const transcript::lab::SessionCase& lab_case) {
  const guard::Contract contract =
      *guard::read_contract(*json::parse(transcript::lab::session_contract));
  const RealDisk disk;
  return run(lab_case, [&](const transcript::PastCall& call) {
    return ruling_on(call, contract, {"/lab", "/lab", "", disk});
  });
}

}  // namespace babelci::app
