#include "transcript/readers/codex_script.hpp"

#include "core/text/text.hpp"
#include "transcript/model/strings.hpp"
#include "transcript/readers/content.hpp"
#include "transcript/readers/tools.hpp"

namespace babelci::transcript {
namespace {

/// Takes a string's content from `text`, up to the closing quote.
std::string take_literal(std::string_view& text, char quote) {
  std::string value;
  std::size_t at = 0;
  for (; at < text.size() && text[at] != quote; ++at) {
    const bool is_escape = text[at] == '\\' && at + 1 < text.size();
    if (is_escape) ++at;
    value += is_escape && text[at] == 'n' ? '\n' : is_escape && text[at] == 't' ? '\t' : text[at];
  }
  text.remove_prefix(at);
  return value;
}

/// The literal values of a key in the program's objects.
std::vector<std::string> values_of_key(std::string_view program, std::string_view key) {
  std::vector<std::string> values;
  for (std::string_view rest = text_after(program, key); !rest.empty();
       rest = text_after(rest, key)) {
    if (rest.starts_with('"')) rest.remove_prefix(1);
    if (!rest.starts_with(':')) continue;
    rest = text::trim(rest.substr(1));
    if (rest.empty() || !contains("\"'`", rest.substr(0, 1))) continue;
    const char quote = rest.front();
    rest.remove_prefix(1);
    values.push_back(take_literal(rest, quote));
  }
  return values;
}

}  // namespace

void tell_script(Listener& listener, Call call) {
  const std::string_view program = call.input.text();
  const std::string command = text::join(values_of_key(program, "cmd"), "\n");
  const std::vector<std::string> folders = values_of_key(program, "workdir");
  std::string patch;
  if (std::string_view rest = text_after(program, "*** Begin Patch");
      !rest.empty() && command.empty()) {
    patch = "*** Begin Patch" + take_literal(rest, rest.starts_with('\n') ? '`' : '"');
  }
  const json::Token patch_token{patch.data(), static_cast<std::uint32_t>(patch.size()), 1,
                                json::Token::Type::string};
  if (!command.empty()) {
    call.kind = ToolKind::shell;
    call.command = command;
    if (!folders.empty()) call.folder = folders.front();
  } else if (!patch.empty()) {
    call.kind = ToolKind::edit;
    call.tool = "apply_patch";
    call.input = json::View(&patch_token);
    add_patched_files(patch, call.files);
  } else if (contains(program, "write_stdin")) {
    call.kind = ToolKind::poll;
  }
  listener.on_call(call);
}

ScriptOutput unwrap_script_output(std::string_view output) {
  ScriptOutput unwrapped;
  json::Document document;
  while (!output.empty()) {
    const std::string_view line = take_line(output);
    const json::View result = line.starts_with("{\"") ? document.parse(line) : json::View();
    const bool is_result = result["output"].is_string();
    unwrapped.text.append(is_result ? result["output"].text() : line).push_back('\n');
    if (is_result && result["session_id"].exists()) unwrapped.is_running = true;
  }
  return unwrapped;
}

}  // namespace babelci::transcript
