#include "front/cli/rulings.hpp"

#include "core/text/text.hpp"
#include "guard/store/project_guard.hpp"

namespace babelci::app {
namespace {

/// Whether the character may be part of a file's name, as opposed to a mark of the shell's.
bool is_name_character(char c) {
  return std::string_view("/\"'` \t\n;&|<>()=:,").find(c) == std::string_view::npos;
}

/// Only where a path starts with the whole folder: `/app` is neither in `src/app` nor in `/apple`.
std::string with_folder_moved(std::string_view text, std::string_view from, std::string_view to) {
  std::string moved;
  std::size_t copied = 0;
  for (std::size_t at = text.find(from); at != std::string_view::npos;
       at = text.find(from, at + from.size())) {
    const std::size_t end = at + from.size();
    if (at > 0 && is_name_character(text[at - 1])) continue;
    if (end < text.size() && is_name_character(text[end])) continue;
    moved.append(text.substr(copied, at - copied)).append(to);
    copied = end;
  }
  moved += text.substr(copied);
  return moved;
}

json::Value moved_value(const json::Value& value, std::string_view from, std::string_view to) {
  if (value.string() != nullptr) return with_folder_moved(value.text(), from, to);
  if (value.array() != nullptr) {
    json::Array items;
    for (const json::Value& item : value.items()) items.push_back(moved_value(item, from, to));
    return items;
  }
  if (value.object() == nullptr) return value;
  json::Object members;
  for (const auto& [key, member] : *value.object())
    members.append(key, moved_value(member, from, to));
  return members;
}

/// A session from another machine is taken to have begun at this project's root.
void move_into_project(transcript::PastCall& call, const shell::Surroundings& surroundings) {
  const std::string& origin = call.session_folder;
  if (origin.size() <= 1 || surroundings.in_project(origin) ||
      shell::inside(origin, surroundings.root))
    return;
  call.folder = with_folder_moved(call.folder, origin, surroundings.root);
  call.input = moved_value(call.input, origin, surroundings.root);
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
