#include "front/cli/completion.hpp"

#include "core/base/embedded.hpp"
#include "core/text/text.hpp"

namespace babelci::cli {
namespace {

using app::Command;
using app::Parameter;

/// The shell's script under assets/, with the generated lines in place of its marker.
std::string fill_script(std::string_view asset, std::string_view lines) {
  constexpr std::string_view marker = "# @commands@\n";
  std::string script(embedded::file(text::format("src/front/cli/assets/{}", asset)));
  const std::size_t at = script.find(marker);
  const std::size_t line_start = script.rfind('\n', at) + 1;
  return script.replace(line_start, at + marker.size() - line_start, lines);
}

std::string backslashed(std::string_view text, std::string_view special) {
  std::string out;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) out += '\\';
    out += c;
  }
  return out;
}

std::string spaced_choices(const Parameter& parameter) {
  return text::join(parameter.allowed(), " ");
}

std::string bash_offer(std::string_view key, std::string_view words) {
  return text::format("    '{}') offer='{}' ;;\n", key, text::trim(words));
}

std::string bash_offers(const Command& command) {
  std::string out;
  std::string operands;
  std::string options = "--help";
  for (const Parameter& parameter : command.parameters) {
    if (parameter.is_operand()) {
      operands += " " + spaced_choices(parameter);
      continue;
    }
    for (const std::string_view name : text::split(parameter.name, ',')) {
      options.append(" ").append(name);
      if (parameter.is_flag()) continue;
      out += bash_offer(text::format("{} {}", command.name, name), spaced_choices(parameter));
    }
  }
  return out + bash_offer(text::format("{} ", command.name), operands) +
         bash_offer(text::format("{} -", command.name), options);
}

std::string zsh_described(std::string_view word, std::string_view summary) {
  return " \\\n      " + text::shell_word(text::format("{}:{}", word, summary));
}

/// A specification for zsh's `_arguments`.
std::string zsh_argument(const Parameter& parameter, std::string_view name) {
  const std::string action =
      parameter.allowed().empty() ? "_files" : "(" + spaced_choices(parameter) + ")";
  const std::string_view repeat = parameter.repeats() ? "*" : "";
  if (parameter.is_operand())
    return text::format("{}:{}:{}", repeat, backslashed(name, ":"), action);
  const std::string help = backslashed(parameter.help, "\\[]:");
  if (parameter.is_flag()) return text::format("{}[{}]", name, help);
  return text::format("{}{}{}[{}]:{}:{}", repeat, name, name.starts_with("--") ? "=" : "+", help,
                      backslashed(parameter.value, ":"), action);
}

std::string zsh_case(const Command& command) {
  std::string out =
      text::format("    '{}') _arguments -S '--help[Show help, with examples]'", command.name);
  for (const Parameter& parameter : command.parameters) {
    for (const std::string_view name : text::split(parameter.name, ',')) {
      out += " \\\n      " + text::shell_word(zsh_argument(parameter, name));
    }
  }
  return out + " ;;\n";
}

std::string fish_description(std::string_view help) {
  return text::format(" -d '{}'\n", backslashed(help, "\\'"));
}

std::string fish_word(std::string_view after, std::string_view word, std::string_view summary) {
  return text::format("complete -c babelci -n '__babelci_after {}' -f -a {}", after, word) +
         fish_description(summary);
}

std::string fish_parameter(const Command& command, const Parameter& parameter) {
  if (parameter.is_operand() && parameter.allowed().empty()) return "";
  std::string out = text::format("complete -c babelci -n '__babelci_within {}'", command.name);
  if (!parameter.is_operand()) {
    for (const std::string_view name : text::split(parameter.name, ',')) {
      out += name.starts_with("--") ? text::format(" -l {}", name.substr(2))
                                    : text::format(" -s {}", name.substr(1));
    }
    if (!parameter.is_flag()) out += " -r";
  }
  if (!parameter.allowed().empty()) out += text::format(" -f -a '{}'", spaced_choices(parameter));
  return out + fish_description(parameter.help);
}

}  // namespace

std::string bash_completion(std::span<const Entry> entries) {
  std::string lines;
  std::string words;
  for (const Entry& entry : entries) {
    words.append(" ").append(entry.word);
    std::string members;
    for (const Command* const command : entry.commands) {
      members.append(" ").append(last_word(command));
      lines += bash_offers(*command);
    }
    if (entry.is_family()) lines += bash_offer(text::format("{} ", entry.word), members);
  }
  return fill_script("completion.bash", bash_offer("", words) + lines);
}

std::string zsh_completion(std::span<const Entry> entries) {
  std::string words = "    '') _babelci_offer";
  std::string lines;
  for (const Entry& entry : entries) {
    words += zsh_described(entry.word, entry.summary);
    std::string members;
    for (const Command* const command : entry.commands) {
      members += zsh_described(last_word(command), command->summary);
      lines += zsh_case(*command);
    }
    if (entry.is_family())
      lines += text::format("    '{}') _babelci_offer{} ;;\n", entry.word, members);
  }
  return fill_script("completion.zsh", words + " ;;\n" + lines);
}

std::string fish_completion(std::span<const Entry> entries) {
  std::string lines;
  for (const Entry& entry : entries) {
    lines += fish_word("", entry.word, entry.summary);
    for (const Command* const command : entry.commands) {
      if (entry.is_family()) lines += fish_word(entry.word, last_word(command), command->summary);
      for (const Parameter& parameter : command->parameters)
        lines += fish_parameter(*command, parameter);
    }
  }
  return fill_script("completion.fish", lines);
}

}  // namespace babelci::cli
