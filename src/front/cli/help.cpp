#include "front/cli/help.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace babelci::cli {
namespace {

using app::Command;
using app::Parameter;

constexpr std::size_t page_width = 96;
constexpr std::size_t name_width = 12;

struct Row {
  std::string label;
  std::string help;
};

std::string table(const std::vector<Row>& rows, std::size_t width = 0) {
  for (const Row& row : rows) width = std::max(width, row.label.size());
  const std::string indent(width + 4, ' ');
  std::string out;
  for (const Row& row : rows) {
    out += text::wrap(row.help, indent, page_width).replace(2, row.label.size(), row.label);
  }
  return out;
}

std::vector<Row> command_rows(app::Commands commands) {
  std::vector<Row> rows;
  for (const Command* const command : commands) {
    rows.push_back({std::string(command->name), std::string(command->summary)});
  }
  return rows;
}

/// A family takes two rows, so that the overview stays near one screen.
std::vector<Row> overview_rows(const Group& group) {
  std::vector<Row> rows;
  for (const Entry& entry : entries({&group, 1})) {
    if (!entry.is_family()) {
      rows.push_back({std::string(entry.word), std::string(entry.summary)});
      continue;
    }
    std::vector<std::string_view> members(entry.commands.size());
    std::transform(entry.commands.begin(), entry.commands.end(), members.begin(), last_word);
    rows.push_back({text::format("{} ...", entry.word), text::format("{}:", entry.summary)});
    rows.push_back({"", text::join(members, ", ")});
  }
  return rows;
}

std::string overview(const std::string& sections, const report::Style& style) {
  return "babelci checks what passes between AI agents.\n\n" + style.strong("Usage:") +
         " babelci COMMAND [options]\n" + sections +
         "\nExit codes: 0 pass, 1 fail, 2 could not check, 3 review.\n"
         "New here? Run `babelci demo`. Each command has --help, with examples.\n";
}

}  // namespace

std::string label_of(const Parameter& parameter) {
  std::string label = text::join(text::split(parameter.name, ','), ", ");
  if (!parameter.value.empty()) label.append(" ").append(parameter.value);
  return parameter.is_operand() && parameter.repeats() ? label + "..." : label;
}

std::string help_of(const Parameter& parameter) {
  std::string help(parameter.help);
  if (!parameter.allowed().empty()) {
    help += ": " + text::join(parameter.allowed(), ", ");
  }
  return !parameter.is_operand() && parameter.repeats() ? help + " (repeatable)" : help;
}

std::string usage_line(const Command& command) {
  std::string required_options;
  std::string operands;
  bool has_options = false;
  for (const Parameter& parameter : command.parameters) {
    const std::string label = label_of(parameter);
    if (parameter.is_operand()) {
      // A command line to run is set off, so that its options stay its own.
      if (parameter.name == "COMMAND" || parameter.name == "SERVER") operands += " --";
      operands += parameter.is_required() ? " " + label : " [" + label + "]";
    } else if (parameter.is_required()) {
      required_options += " " + label;
    } else {
      has_options = true;
    }
  }
  return text::format("babelci {}{}{}{}", command.name, required_options,
                      has_options ? " [options]" : "", operands);
}

std::string short_help(std::span<const Group> groups, const report::Style& style) {
  std::string out;
  std::vector<std::string_view> others;
  for (const Group& group : groups) {
    std::vector<Row> rows;
    for (const Entry& entry : entries({&group, 1})) {
      if (is_everyday(entry)) {
        rows.push_back({std::string(entry.word) + (entry.is_family() ? " ..." : ""),
                        std::string(entry.summary)});
      } else {
        others.push_back(entry.word);
      }
    }
    if (!rows.empty()) out += "\n" + style.strong(group.heading) + "\n" + table(rows, name_width);
  }
  out += "\n" + style.strong("More commands, which `babelci --help --all` describes") + "\n" +
         text::wrap(text::join(others, ", "), "  ", page_width);
  return overview(out, style);
}

std::string full_help(std::span<const Group> groups, const report::Style& style) {
  std::string out;
  for (const Group& group : groups) {
    out += "\n" + style.strong(group.heading) + "\n" + table(overview_rows(group), name_width);
  }
  return overview(out, style);
}

std::string family_help(app::Commands family, const report::Style& style) {
  const std::string_view word = first_word(family.front());
  return text::format("{} babelci {} COMMAND [options]\n\n{}\nEach has --help, with examples.\n",
                      style.strong("Usage:"), word, table(command_rows(family)));
}

std::string command_help(const Command& command, const report::Style& style) {
  std::string out =
      text::format("{}.\n\n{} {}\n", command.summary, style.strong("Usage:"), usage_line(command));
  for (const std::string_view paragraph : text::split(command.details, '\n')) {
    if (!paragraph.empty()) out += "\n" + text::wrap(paragraph, "", page_width);
  }
  std::vector<Row> rows;
  for (const Parameter& parameter : command.parameters) {
    rows.push_back({label_of(parameter), help_of(parameter)});
  }
  if (!rows.empty()) out += "\n" + table(rows);
  out += "\n" + style.strong("Examples:") + "\n";
  for (const std::string_view example : text::split(command.examples, '\n')) {
    out += text::format("  {}\n", example);
  }
  return out;
}

}  // namespace babelci::cli
