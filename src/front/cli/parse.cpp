// The one file that includes CLI11.

#include "front/cli/parse.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "core/base/try.hpp"
#include "core/command/values.hpp"
#include "core/json/reader.hpp"
#include "core/text/text.hpp"

namespace babelci::cli {
namespace {

using app::Command;
using app::Parameter;
using Strings = std::vector<std::string>;

Error usage_error(const Command& command, std::string message, const std::string& hint = {}) {
  return {std::move(message), text::format("{}{}See `babelci {} --help`.", hint,
                                           hint.empty() ? "" : " ", command.name)};
}

/// A negative number or a sentence that starts with a dash is an operand.
bool looks_like_option(std::string_view word) {
  const std::string_view name = word.substr(0, word.find('='));
  return name.size() > 1 && name[0] == '-' && (name[1] < '0' || name[1] > '9') &&
         name.find(' ') == std::string_view::npos;
}

Error unknown_option(const Command& command, const std::string& word) {
  std::vector<std::string_view> known;
  for (const Parameter& parameter : command.parameters) {
    if (!parameter.is_operand()) known.push_back(parameter.key());
  }
  const std::string name = word.substr(0, word.find('='));
  const auto meant = text::nearest(name, known);
  return usage_error(command, text::format("{} has no option {}", command.name, name),
                     meant ? text::format("Did you mean {}?", *meant) : "");
}

Status check_values(const Command& command, const Parameter& parameter, const Strings& values) {
  if (parameter.is_required() && values.empty()) {
    return usage_error(command, text::format("{} needs {}", command.name, parameter.key()));
  }
  if (!parameter.repeats() && !parameter.is_flag() && values.size() > 1) {
    return usage_error(command, text::format("{} was given more than once", parameter.key()));
  }
  const std::vector<std::string_view> choices = parameter.allowed();
  if (choices.empty()) return {};
  for (const std::string& value : values) {
    if (std::find(choices.begin(), choices.end(), value) != choices.end()) continue;
    return app::refusal(parameter.key(), value, json::suggestion(value, choices));
  }
  return {};
}

bool takes_value(const Command& command, std::string_view word) {
  return std::any_of(command.parameters.begin(), command.parameters.end(), [&](const auto& one) {
    const bool is_named = word == one.key() || word == one.name.substr(0, one.name.find(','));
    return is_named && !one.is_operand() && !one.is_flag();
  });
}

/// After `--expect=`, as an unset variable leaves it, CLI11 would take the next word for the value.
Strings with_empty_values_apart(const Command& command, const Strings& words) {
  Strings apart;
  bool is_value = false;
  for (const std::string& word : words) {
    const std::string name = word.substr(0, word.find('='));
    if (!is_value && word == name + "=" && takes_value(command, name)) {
      apart.insert(apart.end(), {name, ""});
    } else {
      apart.push_back(word);
    }
    is_value = !is_value && takes_value(command, word);
  }
  return apart;
}

/// CLI11's own words for the two usual mistakes are hard to read.
std::string reworded(std::string_view reason) {
  const std::string_view name = reason.substr(0, reason.find_first_of(": "));
  if (reason.find("required") != std::string_view::npos)
    return text::format("{} needs a value", name);
  if (reason.ends_with("flag override")) return text::format("--{} takes no value", name);
  return std::string(reason);
}

/// CLI11 reads the options, and what it leaves are the operands. Operands stay out of its hands
/// because it would split a text such as `[a,b]` into a list.
Result<Strings> read_options(const Command& command, Strings words, std::vector<Strings>& values) {
  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  std::vector<CLI::Option*> options;
  for (const Parameter& parameter : command.parameters) {
    const std::string name(parameter.name);
    if (parameter.is_operand()) {
      options.push_back(nullptr);
    } else if (parameter.is_flag()) {
      options.push_back(parser.add_flag(name)->disable_flag_override());
    } else {
      options.push_back(parser.add_option(name)->expected(1)->allow_extra_args(false)->take_all());
    }
  }
  std::reverse(words.begin(), words.end());
  try {
    parser.parse(words);
  } catch (const CLI::ArgumentMismatch& mismatch) {
    return usage_error(command, reworded(mismatch.what()));
  } catch (const CLI::Error& error) {
    return usage_error(command, error.what());
  }
  for (const CLI::Option* const option : options) {
    values.push_back(option != nullptr ? option->results() : Strings());
  }
  return parser.remaining();
}

}  // namespace

Result<app::Arguments> parse(const Command& command, std::span<const std::string> words) {
  const auto separator = std::find(words.begin(), words.end(), "--");
  Strings operands(words.begin(), separator);
  std::vector<Strings> values;
  const auto has_dash = [](const std::string& word) { return word.starts_with('-'); };
  if (std::any_of(operands.begin(), operands.end(), has_dash)) {
    operands = TRY(read_options(command, with_empty_values_apart(command, operands), values));
  }
  values.resize(command.parameters.size());
  for (const std::string& word : operands) {
    if (looks_like_option(word)) return unknown_option(command, word);
  }
  if (separator != words.end()) operands.insert(operands.end(), separator + 1, words.end());

  app::Arguments arguments;
  std::size_t taken = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Parameter& parameter = command.parameters[i];
    while (parameter.is_operand() && taken < operands.size() &&
           (values[i].empty() || parameter.repeats())) {
      values[i].push_back(operands[taken++]);
    }
    TRY(check_values(command, parameter, values[i]));
    arguments.set(parameter.key(), std::move(values[i]));
  }
  if (taken < operands.size()) {
    return usage_error(command, text::format("unexpected '{}'", text::excerpt(operands[taken])),
                       "Put quotes round a text that has spaces.");
  }
  return arguments;
}

}  // namespace babelci::cli
